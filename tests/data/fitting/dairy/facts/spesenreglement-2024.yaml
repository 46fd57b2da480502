entities:
- key: cond.hotel-2024
  type: Condition
  name: Bis CHF 140 pro Nacht
  at_most: 140
  source: docs/finance/spesenreglement-2024.md
  quote: Hotels dürfen bis höchstens CHF 140 pro Nacht gebucht werden.
- key: rule.first-2024
  type: Rule
  name: 1. Klasse für alle (2024)
  effect: permit
  source: docs/finance/spesenreglement-2024.md
  quote: Auf Dienstreisen dürfen alle Mitarbeitenden in der 1. Klasse fahren.
- key: rule.km-2024
  type: Rule
  name: Kilometeransatz 2024
  effect: set
  value: 0.6
  source: docs/finance/spesenreglement-2024.md
  quote: Für Dienstfahrten mit dem Privatauto werden CHF 0.60 pro Kilometer vergütet.
- key: rule.hotel-2024
  type: Rule
  name: Hotellimite 2024
  effect: permit
  source: docs/finance/spesenreglement-2024.md
  quote: Hotels dürfen bis höchstens CHF 140 pro Nacht gebucht werden.
relations:
- from: rule.first-2024
  type: GOVERNS
  to: action.first-class
  source: docs/finance/spesenreglement-2024.md
- from: rule.first-2024
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2024.md
- from: rule.km-2024
  type: GOVERNS
  to: qty.km
  source: docs/finance/spesenreglement-2024.md
- from: rule.km-2024
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2024.md
- from: rule.hotel-2024
  type: GOVERNS
  to: action.hotel
  source: docs/finance/spesenreglement-2024.md
- from: rule.hotel-2024
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2024.md
- from: rule.hotel-2024
  type: REQUIRES
  to: cond.hotel-2024
  source: docs/finance/spesenreglement-2024.md
- from: cond.hotel-2024
  type: MEASURES
  to: qty.hotel
  source: docs/finance/spesenreglement-2024.md
