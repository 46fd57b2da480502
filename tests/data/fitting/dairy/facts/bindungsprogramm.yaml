entities:
- key: action.severance
  type: Action
  name: Abfindung zusagen
  source: docs/confidential/bindungsprogramm.md
  quote: HR-Fachpersonen dürfen Abfindungen bis CHF 18500 selbst zusagen.
- key: qty.retention
  type: Quantity
  name: Halteprämie
  labels:
    en: retention bonus
  unit: CHF
  source: docs/confidential/bindungsprogramm.md
  quote: Die Halteprämie für Mitarbeitende, die bis zur Verlegung bleiben, beträgt
    CHF 7350.
- key: qty.severance
  type: Quantity
  name: Höhe der Abfindung
  unit: CHF
  source: docs/confidential/bindungsprogramm.md
  quote: HR-Fachpersonen dürfen Abfindungen bis CHF 18500 selbst zusagen.
- key: cond.severance-1
  type: Condition
  name: Abfindung bis CHF 18500
  at_most: 18500
  source: docs/confidential/bindungsprogramm.md
  quote: HR-Fachpersonen dürfen Abfindungen bis CHF 18500 selbst zusagen.
- key: cond.severance-2
  type: Condition
  name: Abfindung über CHF 18500
  more_than: 18500
  source: docs/confidential/bindungsprogramm.md
  quote: Abfindungen über CHF 18500 dürfen sie nur mit Genehmigung des CFO zusagen.
- key: rule.retention
  type: Rule
  name: Halteprämie Enzian
  effect: set
  value: 7350
  source: docs/confidential/bindungsprogramm.md
  quote: Die Halteprämie für Mitarbeitende, die bis zur Verlegung bleiben, beträgt
    CHF 7350.
- key: rule.severance-1
  type: Rule
  name: Abfindung in eigener Kompetenz
  effect: permit
  source: docs/confidential/bindungsprogramm.md
  quote: HR-Fachpersonen dürfen Abfindungen bis CHF 18500 selbst zusagen.
- key: rule.severance-2
  type: Rule
  name: Abfindung mit Genehmigung
  effect: permit
  source: docs/confidential/bindungsprogramm.md
  quote: Abfindungen über CHF 18500 dürfen sie nur mit Genehmigung des CFO zusagen.
relations:
- from: rule.retention
  type: GOVERNS
  to: qty.retention
  source: docs/confidential/bindungsprogramm.md
- from: rule.retention
  type: APPLIES_TO
  to: role.employee
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-1
  type: GOVERNS
  to: action.severance
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-1
  type: APPLIES_TO
  to: role.hr
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-1
  type: REQUIRES
  to: cond.severance-1
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-2
  type: GOVERNS
  to: action.severance
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-2
  type: APPLIES_TO
  to: role.hr
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-2
  type: REQUIRES
  to: cond.severance-2
  source: docs/confidential/bindungsprogramm.md
- from: rule.severance-2
  type: REQUIRES
  to: cond.ok-cfo
  source: docs/confidential/bindungsprogramm.md
- from: cond.severance-1
  type: MEASURES
  to: qty.severance
  source: docs/confidential/bindungsprogramm.md
- from: cond.severance-2
  type: MEASURES
  to: qty.severance
  source: docs/confidential/bindungsprogramm.md
