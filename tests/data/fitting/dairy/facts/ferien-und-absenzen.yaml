entities:
- key: cond.service-1
  type: Condition
  name: Weniger als 5 Dienstjahre
  less_than: 5
  source: docs/hr/ferien-und-absenzen.md
  quote: In der Schweiz haben Mitarbeitende mit weniger als 5 Dienstjahren 25 Ferientage.
  labels:
    en: less than 5 years of service
- key: cond.service-2
  type: Condition
  name: 5 bis unter 15 Dienstjahre
  at_least: 5
  less_than: 15
  source: docs/hr/ferien-und-absenzen.md
  quote: Ab 5 und bis unter 15 Dienstjahren sind es in der Schweiz 27 Ferientage.
  labels:
    en: 5 to under 15 years of service
- key: cond.service-3
  type: Condition
  name: Ab 15 Dienstjahren
  at_least: 15
  source: docs/hr/ferien-und-absenzen.md
  quote: Ab 15 Dienstjahren sind es in der Schweiz 30 Ferientage.
  labels:
    en: 15 or more years of service
- key: cond.service-2y
  type: Condition
  name: Mindestens 2 Dienstjahre
  at_least: 2
  source: docs/hr/ferien-und-absenzen.md
  quote: Unbefristet Angestellte mit mindestens 2 Dienstjahren dürfen mit Bewilligung
    der Personalabteilung unbezahlten Urlaub beziehen.
- key: cond.carry-1
  type: Condition
  name: Übertrag bis 5 Tage
  at_most: 5
  source: docs/hr/ferien-und-absenzen.md
  quote: Bis zu 5 Ferientage dürfen ohne Rückfrage ins Folgejahr übertragen werden.
- key: cond.carry-2
  type: Condition
  name: Übertrag über 5 bis 10 Tage
  more_than: 5
  at_most: 10
  source: docs/hr/ferien-und-absenzen.md
  quote: Ein Übertrag von mehr als 5 und höchstens 10 Tagen braucht die Zustimmung
    der vorgesetzten Person.
- key: cond.sick-ch
  type: Condition
  name: Mehr als 3 Krankheitstage
  more_than: 3
  source: docs/hr/ferien-und-absenzen.md
  quote: In der Schweiz ist bei mehr als 3 Krankheitstagen ein Arztzeugnis einzureichen.
- key: cond.sick-de
  type: Condition
  name: Ab 2 Krankheitstagen
  at_least: 2
  source: docs/hr/ferien-und-absenzen.md
  quote: In Deutschland ist ab 2 Krankheitstagen ein Arztzeugnis einzureichen.
- key: rule.vac-1
  type: Rule
  name: Ferien Schweiz, Stufe 1
  effect: set
  value: 25
  source: docs/hr/ferien-und-absenzen.md
  quote: In der Schweiz haben Mitarbeitende mit weniger als 5 Dienstjahren 25 Ferientage.
- key: rule.vac-2
  type: Rule
  name: Ferien Schweiz, Stufe 2
  effect: set
  value: 27
  source: docs/hr/ferien-und-absenzen.md
  quote: Ab 5 und bis unter 15 Dienstjahren sind es in der Schweiz 27 Ferientage.
- key: rule.vac-3
  type: Rule
  name: Ferien Schweiz, Stufe 3
  effect: set
  value: 30
  source: docs/hr/ferien-und-absenzen.md
  quote: Ab 15 Dienstjahren sind es in der Schweiz 30 Ferientage.
- key: rule.vac-de
  type: Rule
  name: Ferien Deutschland
  effect: set
  value: 29
  source: docs/hr/ferien-und-absenzen.md
  quote: In Deutschland beträgt der Anspruch unabhängig von den Dienstjahren 29 Tage.
- key: rule.vac-apprentice
  type: Rule
  name: Ferien der Lernenden
  effect: set
  value: 32
  source: docs/hr/ferien-und-absenzen.md
  quote: Lernende erhalten an allen Standorten 32 Ferientage.
- key: rule.carry-1
  type: Rule
  name: Kleiner Ferienübertrag
  effect: permit
  source: docs/hr/ferien-und-absenzen.md
  quote: Bis zu 5 Ferientage dürfen ohne Rückfrage ins Folgejahr übertragen werden.
- key: rule.carry-2
  type: Rule
  name: Ferienübertrag mit Zustimmung
  effect: permit
  source: docs/hr/ferien-und-absenzen.md
  quote: Ein Übertrag von mehr als 5 und höchstens 10 Tagen braucht die Zustimmung
    der vorgesetzten Person.
- key: rule.sick-ch
  type: Rule
  name: Arztzeugnis Schweiz
  effect: require
  source: docs/hr/ferien-und-absenzen.md
  quote: In der Schweiz ist bei mehr als 3 Krankheitstagen ein Arztzeugnis einzureichen.
- key: rule.sick-de
  type: Rule
  name: Arztzeugnis Deutschland
  effect: require
  source: docs/hr/ferien-und-absenzen.md
  quote: In Deutschland ist ab 2 Krankheitstagen ein Arztzeugnis einzureichen.
- key: rule.unpaid
  type: Rule
  name: Unbezahlter Urlaub
  effect: permit
  source: docs/hr/ferien-und-absenzen.md
  quote: Unbefristet Angestellte mit mindestens 2 Dienstjahren dürfen mit Bewilligung
    der Personalabteilung unbezahlten Urlaub beziehen.
relations:
- from: rule.vac-1
  type: GOVERNS
  to: qty.vacation
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-1
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-1
  type: REQUIRES
  to: cond.service-1
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-1
  type: LIMITED_TO
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-2
  type: GOVERNS
  to: qty.vacation
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-2
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-2
  type: REQUIRES
  to: cond.service-2
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-2
  type: LIMITED_TO
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-3
  type: GOVERNS
  to: qty.vacation
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-3
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-3
  type: REQUIRES
  to: cond.service-3
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-3
  type: LIMITED_TO
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-de
  type: GOVERNS
  to: qty.vacation
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-de
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-de
  type: LIMITED_TO
  to: site.de
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-apprentice
  type: GOVERNS
  to: qty.vacation
  source: docs/hr/ferien-und-absenzen.md
- from: rule.vac-apprentice
  type: APPLIES_TO
  to: role.apprentice
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-1
  type: GOVERNS
  to: action.carry
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-1
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-1
  type: REQUIRES
  to: cond.carry-1
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-2
  type: GOVERNS
  to: action.carry
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-2
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-2
  type: REQUIRES
  to: cond.carry-2
  source: docs/hr/ferien-und-absenzen.md
- from: rule.carry-2
  type: REQUIRES
  to: cond.ok-line
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-ch
  type: GOVERNS
  to: action.sick-note
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-ch
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-ch
  type: REQUIRES
  to: cond.sick-ch
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-ch
  type: LIMITED_TO
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-de
  type: GOVERNS
  to: action.sick-note
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-de
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-de
  type: REQUIRES
  to: cond.sick-de
  source: docs/hr/ferien-und-absenzen.md
- from: rule.sick-de
  type: LIMITED_TO
  to: site.de
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: GOVERNS
  to: action.unpaid
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: REQUIRES
  to: cond.service-2y
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: REQUIRES
  to: cond.ok-hr
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: LIMITED_TO
  to: contract.permanent
  source: docs/hr/ferien-und-absenzen.md
- from: rule.unpaid
  type: REFERS_TO
  to: team.hr
  source: docs/hr/ferien-und-absenzen.md
- from: cond.service-1
  type: MEASURES
  to: qty.service
  source: docs/hr/ferien-und-absenzen.md
- from: cond.service-2
  type: MEASURES
  to: qty.service
  source: docs/hr/ferien-und-absenzen.md
- from: cond.service-3
  type: MEASURES
  to: qty.service
  source: docs/hr/ferien-und-absenzen.md
- from: cond.service-2y
  type: MEASURES
  to: qty.service
  source: docs/hr/ferien-und-absenzen.md
- from: cond.carry-1
  type: MEASURES
  to: qty.carry
  source: docs/hr/ferien-und-absenzen.md
- from: cond.carry-2
  type: MEASURES
  to: qty.carry
  source: docs/hr/ferien-und-absenzen.md
- from: cond.sick-ch
  type: MEASURES
  to: qty.sick
  source: docs/hr/ferien-und-absenzen.md
- from: cond.sick-de
  type: MEASURES
  to: qty.sick
  source: docs/hr/ferien-und-absenzen.md
