entities:
- key: cond.wfh
  type: Condition
  name: Au maximum 2 jours par semaine
  at_most: 2
  source: docs/hr/teletravail-2027.md
  quote: Le personnel de bureau peut télétravailler au maximum 2 jours par semaine.
- key: rule.wfh-office
  type: Rule
  name: Télétravail du personnel de bureau
  effect: permit
  source: docs/hr/teletravail-2027.md
  quote: Le personnel de bureau peut télétravailler au maximum 2 jours par semaine.
- key: rule.wfh-production
  type: Rule
  name: Pas de télétravail en production
  effect: forbid
  source: docs/hr/teletravail-2027.md
  quote: Le télétravail est exclu pour le personnel de production.
- key: rule.wfh-allowance
  type: Rule
  name: Forfait mensuel de télétravail
  effect: set
  value: 37
  source: docs/hr/teletravail-2027.md
  quote: Le personnel de bureau reçoit un forfait de télétravail de CHF 37 par mois.
relations:
- from: rule.wfh-office
  type: GOVERNS
  to: action.wfh
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-office
  type: APPLIES_TO
  to: role.office
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-office
  type: REQUIRES
  to: cond.wfh
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-production
  type: GOVERNS
  to: action.wfh
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-production
  type: APPLIES_TO
  to: role.production
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-allowance
  type: GOVERNS
  to: qty.wfh-allowance
  source: docs/hr/teletravail-2027.md
- from: rule.wfh-allowance
  type: APPLIES_TO
  to: role.office
  source: docs/hr/teletravail-2027.md
- from: cond.wfh
  type: MEASURES
  to: qty.wfh-days
  source: docs/hr/teletravail-2027.md
