exposure_affected: "Applicazioni colpite da {name}:"
exposure_product_level: "Applicazioni forse colpite da {name}, non conteggiate: il prodotto corrisponde, ma le versioni non si possono confrontare."
exposure_several: queste vulnerabilità
column_application: Applicazione
column_criticality: Criticità
column_team: Team
column_version: Versione in uso
column_precision: Corrispondenza
column_cve: CVE
precision_version-exact: versione esatta (version-exact)
precision_version-range: intervallo di versioni (version-range)
precision_product-level: solo il prodotto (product-level)
precision_conditional: "{precision}, solo in certe configurazioni"
version_unknown: (senza versione)
score_is: "{name} ha un punteggio CVSS di {score} {tag}."
score_not_primary: "Secondo {scorer}, {name} ha un punteggio CVSS di {score}; la NVD non indica un punteggio primario {tag}."
score_none: "La scheda di {name} non indica alcun punteggio CVSS {tag}."
score_severity: gravità {severity}
score_version: versione CVSS {version}
severity_none: nulla/NONE
severity_low: bassa/LOW
severity_medium: media/MEDIUM
severity_high: alta/HIGH
severity_critical: critica/CRITICAL
cve_rejected: "{name} è stata respinta (rejected) e non è una scheda di vulnerabilità valida {tag}."
