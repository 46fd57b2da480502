exposure_affected: "Applications affectées par {name} :"
exposure_product_level: "Applications peut-être affectées par {name}, non comptées : le produit correspond, mais les versions ne peuvent pas être comparées."
exposure_several: ces vulnérabilités
column_application: Application
column_criticality: Criticité
column_team: Équipe
column_version: Version utilisée
column_precision: Correspondance
column_cve: CVE
precision_version-exact: version exacte (version-exact)
precision_version-range: plage de versions (version-range)
precision_product-level: produit seulement (product-level)
precision_conditional: "{precision}, seulement dans certaines configurations"
version_unknown: (sans version)
score_is: "{name} a un score CVSS de {score} {tag}."
score_not_primary: "Selon {scorer}, {name} a un score CVSS de {score} ; la NVD ne donne pas de score primaire {tag}."
score_none: "La fiche de {name} ne donne aucun score CVSS {tag}."
score_severity: gravité {severity}
score_version: version CVSS {version}
severity_none: nulle/NONE
severity_low: faible/LOW
severity_medium: moyenne/MEDIUM
severity_high: élevée/HIGH
severity_critical: critique/CRITICAL
cve_rejected: "{name} a été rejetée (rejected) et n'est pas une fiche de vulnérabilité valable {tag}."
