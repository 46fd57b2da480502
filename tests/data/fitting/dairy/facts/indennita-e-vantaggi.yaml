entities:
- key: cond.course-1
  type: Condition
  name: Corso fino a CHF 2'000
  at_most: 2000
  source: docs/hr/indennita-e-vantaggi.md
  quote: Ci si può iscrivere a un corso a spese dell'azienda fino a CHF 2'000 con
    l'approvazione del superiore diretto.
- key: cond.course-2
  type: Condition
  name: Corso oltre CHF 2'000
  more_than: 2000
  source: docs/hr/indennita-e-vantaggi.md
  quote: Per corsi oltre CHF 2'000 servono le approvazioni del superiore diretto e
    delle Risorse umane.
- key: rule.shift-late
  type: Rule
  name: Supplemento serale
  effect: set
  value: 10
  source: docs/hr/indennita-e-vantaggi.md
  quote: Per il turno serale il supplemento è del 10 per cento.
- key: rule.shift-night
  type: Rule
  name: Supplemento notturno
  effect: set
  value: 25
  source: docs/hr/indennita-e-vantaggi.md
  quote: Per il turno di notte il supplemento è del 25 per cento.
- key: rule.shift-sunday
  type: Rule
  name: Supplemento domenicale
  effect: set
  value: 55
  source: docs/hr/indennita-e-vantaggi.md
  quote: Per il turno domenicale il supplemento è del 55 per cento.
- key: rule.shop
  type: Rule
  name: Sconto del personale
  effect: set
  value: 20
  source: docs/hr/indennita-e-vantaggi.md
  quote: Allo spaccio aziendale il personale ha uno sconto del 20 per cento.
- key: exc.shop-holidays
  type: Exception
  name: Sconto delle feste
  effect: set
  value: 35
  valid_from: 2026-12-01
  valid_until: 2027-01-06
  source: docs/hr/indennita-e-vantaggi.md
  quote: Dal 1° dicembre 2026 al 6 gennaio 2027 lo sconto allo spaccio sale al 35
    per cento.
- key: rule.halffare
  type: Rule
  name: Metà-prezzo in Svizzera
  effect: permit
  source: docs/hr/indennita-e-vantaggi.md
  quote: Chi lavora in Svizzera con un contratto a tempo indeterminato può richiedere
    l'abbonamento metà-prezzo a spese dell'azienda.
- key: rule.bike
  type: Rule
  name: Bicicletta in Germania
  effect: permit
  source: docs/hr/indennita-e-vantaggi.md
  quote: Il leasing di una bicicletta aziendale è riservato a chi lavora in Germania.
- key: rule.course-1
  type: Rule
  name: Corsi brevi
  effect: permit
  source: docs/hr/indennita-e-vantaggi.md
  quote: Ci si può iscrivere a un corso a spese dell'azienda fino a CHF 2'000 con
    l'approvazione del superiore diretto.
- key: rule.course-2
  type: Rule
  name: Corsi costosi
  effect: permit
  source: docs/hr/indennita-e-vantaggi.md
  quote: Per corsi oltre CHF 2'000 servono le approvazioni del superiore diretto e
    delle Risorse umane.
relations:
- from: rule.shift-late
  type: GOVERNS
  to: qty.shift
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-late
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-late
  type: LIMITED_TO
  to: shift.late
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-night
  type: GOVERNS
  to: qty.shift
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-night
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-night
  type: LIMITED_TO
  to: shift.night
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-sunday
  type: GOVERNS
  to: qty.shift
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-sunday
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shift-sunday
  type: LIMITED_TO
  to: shift.sunday
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shop
  type: GOVERNS
  to: qty.shop
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.shop
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: exc.shop-holidays
  type: OVERRIDES
  to: rule.shop
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.halffare
  type: GOVERNS
  to: action.halffare
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.halffare
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.halffare
  type: LIMITED_TO
  to: site.ch
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.halffare
  type: LIMITED_TO
  to: contract.permanent
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.bike
  type: GOVERNS
  to: action.bike
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.bike
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.bike
  type: LIMITED_TO
  to: site.de
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-1
  type: GOVERNS
  to: action.course
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-1
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-1
  type: REQUIRES
  to: cond.course-1
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-1
  type: REQUIRES
  to: cond.ok-line
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-2
  type: GOVERNS
  to: action.course
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-2
  type: APPLIES_TO
  to: role.employee
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-2
  type: REQUIRES
  to: cond.course-2
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-2
  type: REQUIRES
  to: cond.ok-line
  source: docs/hr/indennita-e-vantaggi.md
- from: rule.course-2
  type: REQUIRES
  to: cond.ok-hr
  source: docs/hr/indennita-e-vantaggi.md
- from: cond.course-1
  type: MEASURES
  to: qty.course
  source: docs/hr/indennita-e-vantaggi.md
- from: cond.course-2
  type: MEASURES
  to: qty.course
  source: docs/hr/indennita-e-vantaggi.md
