entities:
- key: rule.dog
  type: Rule
  name: Keine Hunde
  labels:
    de: Keine Hunde
    fr: Pas de chiens
    it: Niente cani
    en: No dogs
  effect: forbid
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen keine Hunde zur Arbeit mitbringen.
- key: cond.dog-director
  type: Condition
  name: Genehmigung der Standortleitung
  labels:
    de: Genehmigung der Standortleitung
    fr: accord de la direction du site
    it: approvazione della direzione di sede
    en: approval of the site director
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- key: exc.dog-konstanz
  type: Exception
  name: Hunde in Konstanz
  labels:
    de: Hunde in Konstanz
    fr: Chiens à Constance
    it: Cani a Costanza
    en: Dogs in Konstanz
  effect: permit
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- key: rule.park
  type: Rule
  name: Parkverbot im Hof
  labels:
    de: Parkverbot im Hof
    fr: Stationnement interdit dans la cour
    it: Divieto di parcheggio nel cortile
    en: No parking in the courtyard
  effect: forbid
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nicht im Museumshof parkieren; bei Fragen hilft der Hausdienst.
- key: rule.late
  type: Rule
  name: Aufenthalt nach Schliessung
  labels:
    de: Aufenthalt nach Schliessung
    fr: Présence après la fermeture
    it: Presenza dopo la chiusura
    en: Staying after closing
  effect: permit
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nach der Schliessung im Gebäude bleiben.
- key: exc.park-lugano
  type: Exception
  name: Hofparkplatz Lugano
  labels:
    de: Hofparkplatz Lugano
    fr: Cour de Lugano
    it: Cortile di Lugano
    en: Lugano courtyard
  effect: permit
  source: docs/lugano/regolamento-sede.md
  quote: A Lugano il personale può parcheggiare nel cortile del museo.
- key: cond.vernissage
  type: Condition
  name: Tag einer Vernissage
  labels:
    de: Tag einer Vernissage
    fr: jour de vernissage
    it: giorno di vernissage
    en: day of an exhibition opening
  source: docs/lugano/regolamento-sede.md
  quote: Nei giorni di vernissage il parcheggio nel cortile resta tuttavia vietato.
- key: exc.park-vernissage
  type: Exception
  name: Parkverbot bei Vernissagen
  labels:
    de: Parkverbot bei Vernissagen
    fr: Cour fermée lors des vernissages
    it: Cortile chiuso nei giorni di vernissage
    en: No parking on opening days
  effect: forbid
  source: docs/lugano/regolamento-sede.md
  quote: Nei giorni di vernissage il parcheggio nel cortile resta tuttavia vietato.
relations:
- from: rule.dog
  type: GOVERNS
  to: action.dog
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen keine Hunde zur Arbeit mitbringen.
- from: rule.dog
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen keine Hunde zur Arbeit mitbringen.
- from: cond.dog-director
  type: APPROVED_BY
  to: role.site-director
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- from: exc.dog-konstanz
  type: OVERRIDES
  to: rule.dog
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- from: exc.dog-konstanz
  type: REQUIRES
  to: cond.dog-director
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- from: exc.dog-konstanz
  type: LIMITED_TO
  to: site.konstanz
  source: docs/allgemein/organisation.md
  quote: In Konstanz, wo die Büros in einem eigenen Gebäude liegen, ist das Mitbringen eines Hundes mit Genehmigung der Standortleitung erlaubt.
- from: rule.park
  type: GOVERNS
  to: action.park
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nicht im Museumshof parkieren; bei Fragen hilft der Hausdienst.
- from: rule.park
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nicht im Museumshof parkieren; bei Fragen hilft der Hausdienst.
- from: rule.park
  type: REFERS_TO
  to: team.facilities
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nicht im Museumshof parkieren; bei Fragen hilft der Hausdienst.
- from: rule.late
  type: GOVERNS
  to: action.late
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nach der Schliessung im Gebäude bleiben.
- from: rule.late
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Mitarbeitende dürfen nach der Schliessung im Gebäude bleiben.
- from: exc.park-lugano
  type: OVERRIDES
  to: rule.park
  source: docs/lugano/regolamento-sede.md
  quote: A Lugano il personale può parcheggiare nel cortile del museo.
- from: exc.park-lugano
  type: LIMITED_TO
  to: site.lugano
  source: docs/lugano/regolamento-sede.md
  quote: A Lugano il personale può parcheggiare nel cortile del museo.
- from: exc.park-vernissage
  type: OVERRIDES
  to: exc.park-lugano
  source: docs/lugano/regolamento-sede.md
  quote: Nei giorni di vernissage il parcheggio nel cortile resta tuttavia vietato.
- from: exc.park-vernissage
  type: REQUIRES
  to: cond.vernissage
  source: docs/lugano/regolamento-sede.md
  quote: Nei giorni di vernissage il parcheggio nel cortile resta tuttavia vietato.
