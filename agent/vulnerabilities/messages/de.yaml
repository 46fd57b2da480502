exposure_affected: "Von {name} betroffen:"
exposure_product_level: "Möglicherweise von {name} betroffen und nicht mitgezählt: Das Produkt stimmt, doch die Versionen lassen sich nicht vergleichen."
exposure_several: diesen Schwachstellen
column_application: Anwendung
column_criticality: Kritikalität
column_team: Team
column_version: Eingesetzte Version
column_precision: Treffer
column_cve: CVE
precision_version-exact: genaue Version (version-exact)
precision_version-range: im Versionsbereich (version-range)
precision_product-level: nur das Produkt (product-level)
precision_conditional: "{precision}, nur in bestimmten Konfigurationen"
version_unknown: (ohne Version)
score_is: "{name} hat den CVSS-Wert {score} {tag}."
score_not_primary: "{name} hat laut {scorer} den CVSS-Wert {score}; die NVD nennt keinen primären Wert {tag}."
score_none: "Der Eintrag zu {name} nennt keinen CVSS-Wert {tag}."
score_severity: Schweregrad {severity}
score_version: CVSS-Version {version}
severity_none: keiner/NONE
severity_low: niedrig/LOW
severity_medium: mittel/MEDIUM
severity_high: hoch/HIGH
severity_critical: kritisch/CRITICAL
cve_rejected: "{name} wurde zurückgewiesen (rejected) und ist kein gültiger Schwachstelleneintrag {tag}."
