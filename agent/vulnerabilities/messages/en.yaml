exposure_affected: "Affected by {name}:"
exposure_product_level: "Possibly affected by {name}, and not counted: the product matches, but the versions cannot be compared."
exposure_several: these vulnerabilities
column_application: Application
column_criticality: Criticality
column_team: Team
column_version: Pinned version
column_precision: Match
column_cve: CVE
precision_version-exact: version-exact
precision_version-range: version-range
precision_product-level: product-level
precision_conditional: "{precision}, only in certain configurations"
version_unknown: (no version)
score_is: "{name} has a CVSS score of {score} {tag}."
score_not_primary: "{name} has a CVSS score of {score} according to {scorer}; NVD gives no primary score {tag}."
score_none: "The record of {name} gives no CVSS score {tag}."
score_severity: severity {severity}
score_version: CVSS version {version}
severity_none: none
severity_low: low
severity_medium: medium
severity_high: high
severity_critical: critical
cve_rejected: "{name} has been rejected and is no valid vulnerability record {tag}."
