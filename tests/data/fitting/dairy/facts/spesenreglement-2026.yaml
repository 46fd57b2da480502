entities:
- key: cond.hotel-1
  type: Condition
  name: Bis CHF 180 pro Nacht
  at_most: 180
  source: docs/finance/spesenreglement-2026.md
  quote: Hotels bis und mit CHF 180 pro Nacht dürfen selbst gebucht werden.
- key: cond.hotel-2
  type: Condition
  name: Über CHF 180 bis CHF 260 pro Nacht
  more_than: 180
  at_most: 260
  source: docs/finance/spesenreglement-2026.md
  quote: Über CHF 180 und bis CHF 260 pro Nacht ist die Zustimmung der vorgesetzten
    Person nötig.
- key: cond.ride
  type: Condition
  name: Einfache Fahrt über 2 Stunden
  more_than: 2
  source: docs/finance/spesenreglement-2026.md
  quote: Dauert die einfache Fahrt mehr als 2 Stunden, ist die 1. Klasse erlaubt.
- key: cond.absence-1
  type: Condition
  name: Abwesenheit unter 10 Stunden
  less_than: 10
  source: docs/finance/spesenreglement-2026.md
  quote: Bei einer Abwesenheit von weniger als 10 Stunden beträgt die Verpflegungspauschale
    CHF 18.
- key: cond.absence-2
  type: Condition
  name: Abwesenheit ab 10 Stunden
  at_least: 10
  source: docs/finance/spesenreglement-2026.md
  quote: Ab 10 Stunden Abwesenheit beträgt die Verpflegungspauschale CHF 42.
- key: rule.first
  type: Rule
  name: Keine 1. Klasse
  effect: forbid
  source: docs/finance/spesenreglement-2026.md
  quote: Fahrten in der 1. Klasse sind auf Dienstreisen nicht gestattet.
- key: exc.first-long
  type: Exception
  name: 1. Klasse auf langen Fahrten
  effect: permit
  source: docs/finance/spesenreglement-2026.md
  quote: Dauert die einfache Fahrt mehr als 2 Stunden, ist die 1. Klasse erlaubt.
- key: rule.km
  type: Rule
  name: Kilometeransatz 2026
  effect: set
  value: 0.75
  source: docs/finance/spesenreglement-2026.md
  quote: Für Dienstfahrten mit dem Privatauto werden CHF 0.75 pro Kilometer vergütet.
- key: rule.hotel-1
  type: Rule
  name: Hotel ohne Zustimmung
  effect: permit
  source: docs/finance/spesenreglement-2026.md
  quote: Hotels bis und mit CHF 180 pro Nacht dürfen selbst gebucht werden.
- key: rule.hotel-2
  type: Rule
  name: Hotel mit Zustimmung
  effect: permit
  source: docs/finance/spesenreglement-2026.md
  quote: Über CHF 180 und bis CHF 260 pro Nacht ist die Zustimmung der vorgesetzten
    Person nötig.
- key: rule.meal-1
  type: Rule
  name: Kleine Verpflegungspauschale
  effect: set
  value: 18
  source: docs/finance/spesenreglement-2026.md
  quote: Bei einer Abwesenheit von weniger als 10 Stunden beträgt die Verpflegungspauschale
    CHF 18.
- key: rule.meal-2
  type: Rule
  name: Grosse Verpflegungspauschale
  effect: set
  value: 42
  source: docs/finance/spesenreglement-2026.md
  quote: Ab 10 Stunden Abwesenheit beträgt die Verpflegungspauschale CHF 42.
relations:
- from: rule.first
  type: GOVERNS
  to: action.first-class
  source: docs/finance/spesenreglement-2026.md
- from: rule.first
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: exc.first-long
  type: OVERRIDES
  to: rule.first
  source: docs/finance/spesenreglement-2026.md
- from: exc.first-long
  type: REQUIRES
  to: cond.ride
  source: docs/finance/spesenreglement-2026.md
- from: rule.km
  type: GOVERNS
  to: qty.km
  source: docs/finance/spesenreglement-2026.md
- from: rule.km
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-1
  type: GOVERNS
  to: action.hotel
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-1
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-1
  type: REQUIRES
  to: cond.hotel-1
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-2
  type: GOVERNS
  to: action.hotel
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-2
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-2
  type: REQUIRES
  to: cond.hotel-2
  source: docs/finance/spesenreglement-2026.md
- from: rule.hotel-2
  type: REQUIRES
  to: cond.ok-line
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-1
  type: GOVERNS
  to: qty.meal
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-1
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-1
  type: REQUIRES
  to: cond.absence-1
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-2
  type: GOVERNS
  to: qty.meal
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-2
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/spesenreglement-2026.md
- from: rule.meal-2
  type: REQUIRES
  to: cond.absence-2
  source: docs/finance/spesenreglement-2026.md
- from: cond.hotel-1
  type: MEASURES
  to: qty.hotel
  source: docs/finance/spesenreglement-2026.md
- from: cond.hotel-2
  type: MEASURES
  to: qty.hotel
  source: docs/finance/spesenreglement-2026.md
- from: cond.ride
  type: MEASURES
  to: qty.ride
  source: docs/finance/spesenreglement-2026.md
- from: cond.absence-1
  type: MEASURES
  to: qty.absence
  source: docs/finance/spesenreglement-2026.md
- from: cond.absence-2
  type: MEASURES
  to: qty.absence
  source: docs/finance/spesenreglement-2026.md
