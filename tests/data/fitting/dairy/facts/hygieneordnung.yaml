entities:
- key: cond.symptom-free
  type: Condition
  name: Seit mindestens 48 Stunden beschwerdefrei
  at_least: 48
  source: docs/production/hygieneordnung.md
  quote: Nach Durchfall oder Erbrechen darf die Arbeit erst wieder aufnehmen, wer
    seit mindestens 48 Stunden beschwerdefrei ist. Fragen beantwortet die Qualitätssicherung.
- key: cond.ring
  type: Condition
  name: Glatter Ehering ohne Stein
  labels:
    en: plain wedding ring
    fr: alliance lisse
    it: fede liscia
  source: docs/production/hygieneordnung.md
  quote: Ein glatter Ehering ohne Stein ist erlaubt.
- key: rule.jewellery
  type: Rule
  name: Schmuckverbot
  effect: forbid
  source: docs/production/hygieneordnung.md
  quote: In der Produktion ist das Tragen von Schmuck verboten.
- key: exc.jewellery-ring
  type: Exception
  name: Ehering erlaubt
  effect: permit
  source: docs/production/hygieneordnung.md
  quote: Ein glatter Ehering ohne Stein ist erlaubt.
- key: exc.jewellery-highcare
  type: Exception
  name: Kein Ehering in der Hochhygienezone
  effect: forbid
  source: docs/production/hygieneordnung.md
  quote: In der Hochhygienezone ist auch der Ehering verboten.
- key: rule.hairnet
  type: Rule
  name: Haarnetzpflicht
  effect: require
  source: docs/production/hygieneordnung.md
  quote: In der Produktion müssen alle ein Haarnetz tragen.
- key: exc.hairnet-store
  type: Exception
  name: Kein Haarnetz im Lager nötig
  effect: waive
  source: docs/production/hygieneordnung.md
  quote: Im Lager entfällt die Pflicht zum Haarnetz.
- key: rule.phone
  type: Rule
  name: Telefonverbot in der Produktion
  effect: forbid
  source: docs/production/hygieneordnung.md
  quote: Mobiltelefone dürfen in der Produktion nicht benutzt werden.
- key: rule.gastro
  type: Rule
  name: Rückkehr nach Magen-Darm-Erkrankung
  effect: permit
  source: docs/production/hygieneordnung.md
  quote: Nach Durchfall oder Erbrechen darf die Arbeit erst wieder aufnehmen, wer
    seit mindestens 48 Stunden beschwerdefrei ist. Fragen beantwortet die Qualitätssicherung.
- key: rule.visitors
  type: Rule
  name: Besuch mit Bewilligung
  effect: permit
  source: docs/production/hygieneordnung.md
  quote: Besucher dürfen nur mit Bewilligung der Qualitätssicherung in die Produktion
    geführt werden.
relations:
- from: rule.jewellery
  type: GOVERNS
  to: action.jewellery
  source: docs/production/hygieneordnung.md
- from: rule.jewellery
  type: APPLIES_TO
  to: role.employee
  source: docs/production/hygieneordnung.md
- from: exc.jewellery-ring
  type: OVERRIDES
  to: rule.jewellery
  source: docs/production/hygieneordnung.md
- from: exc.jewellery-ring
  type: REQUIRES
  to: cond.ring
  source: docs/production/hygieneordnung.md
- from: exc.jewellery-highcare
  type: OVERRIDES
  to: exc.jewellery-ring
  source: docs/production/hygieneordnung.md
- from: exc.jewellery-highcare
  type: LIMITED_TO
  to: zone.high-care
  source: docs/production/hygieneordnung.md
- from: rule.hairnet
  type: GOVERNS
  to: action.hairnet
  source: docs/production/hygieneordnung.md
- from: rule.hairnet
  type: APPLIES_TO
  to: role.employee
  source: docs/production/hygieneordnung.md
- from: exc.hairnet-store
  type: OVERRIDES
  to: rule.hairnet
  source: docs/production/hygieneordnung.md
- from: exc.hairnet-store
  type: LIMITED_TO
  to: zone.store
  source: docs/production/hygieneordnung.md
- from: rule.phone
  type: GOVERNS
  to: action.phone
  source: docs/production/hygieneordnung.md
- from: rule.phone
  type: APPLIES_TO
  to: role.employee
  source: docs/production/hygieneordnung.md
- from: rule.gastro
  type: GOVERNS
  to: action.return
  source: docs/production/hygieneordnung.md
- from: rule.gastro
  type: APPLIES_TO
  to: role.employee
  source: docs/production/hygieneordnung.md
- from: rule.gastro
  type: REQUIRES
  to: cond.symptom-free
  source: docs/production/hygieneordnung.md
- from: rule.gastro
  type: REFERS_TO
  to: team.quality
  source: docs/production/hygieneordnung.md
- from: rule.visitors
  type: GOVERNS
  to: action.visitors
  source: docs/production/hygieneordnung.md
- from: rule.visitors
  type: APPLIES_TO
  to: role.employee
  source: docs/production/hygieneordnung.md
- from: rule.visitors
  type: REQUIRES
  to: cond.ok-quality
  source: docs/production/hygieneordnung.md
- from: cond.symptom-free
  type: MEASURES
  to: qty.symptom-free
  source: docs/production/hygieneordnung.md
