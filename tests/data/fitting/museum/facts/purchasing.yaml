entities:
- key: cond.order-small
  type: Condition
  name: Bestellwert bis CHF 800
  labels:
    de: Bestellwert bis CHF 800
    fr: commande jusqu'à CHF 800
    it: ordine fino a CHF 800
    en: order up to CHF 800
  at_most: 800
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- key: cond.order-mid
  type: Condition
  name: Bestellwert über CHF 800 bis 6000
  labels:
    de: Bestellwert über CHF 800 bis 6000
    fr: commande de plus de CHF 800 à 6000
    it: ordine oltre CHF 800 fino a 6000
    en: order over CHF 800 up to 6000
  more_than: 800
  at_most: 6000
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- key: cond.order-large
  type: Condition
  name: Bestellwert über CHF 6000 bis 40000
  labels:
    de: Bestellwert über CHF 6000 bis 40000
    fr: commande de plus de CHF 6000 à 40000
    it: ordine oltre CHF 6000 fino a 40000
    en: order over CHF 6000 up to 40000
  more_than: 6000
  at_most: 40000
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- key: cond.order-director
  type: Condition
  name: Genehmigung der Standortleitung
  labels:
    de: Genehmigung der Standortleitung
    fr: accord de la direction du site
    it: approvazione della direzione di sede
    en: approval of the site director
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- key: cond.order-finance
  type: Condition
  name: Genehmigung der Finanzabteilung
  labels:
    de: Genehmigung der Finanzabteilung
    fr: accord du service des finances
    it: approvazione del servizio finanze
    en: approval of Finance
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- key: rule.order-small
  type: Rule
  name: Kleine Bestellungen
  labels:
    de: Kleine Bestellungen
    fr: Petites commandes
    it: Piccoli ordini
    en: Small orders
  effect: permit
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- key: rule.order-mid
  type: Rule
  name: Mittlere Bestellungen
  labels:
    de: Mittlere Bestellungen
    fr: Commandes moyennes
    it: Ordini medi
    en: Medium orders
  effect: permit
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- key: rule.order-large
  type: Rule
  name: Grosse Bestellungen
  labels:
    de: Grosse Bestellungen
    fr: Grandes commandes
    it: Grandi ordini
    en: Large orders
  effect: permit
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- key: rule.order-trainee
  type: Rule
  name: Keine Bestellungen im Praktikum
  labels:
    de: Keine Bestellungen im Praktikum
    fr: Pas de commandes par les stagiaires
    it: Nessun ordine da parte degli stagisti
    en: No orders by trainees
  effect: forbid
  source: docs/finanzen/beschaffung-2026.md
  quote: Praktikantinnen und Praktikanten dürfen keine Bestellungen aufgeben; sie melden ihren Bedarf der Finanzabteilung.
- key: cond.quotes-from
  type: Condition
  name: Bestellwert ab CHF 3000
  labels:
    de: Bestellwert ab CHF 3000
    fr: commande dès CHF 3000
    it: ordine da CHF 3000
    en: order of CHF 3000 or more
  at_least: 3000
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- key: cond.sole-supplier
  type: Condition
  name: nur ein einziger Anbieter
  labels:
    de: nur ein einziger Anbieter
    fr: fournisseur unique
    it: fornitore unico
    en: sole supplier
  source: docs/finanzen/beschaffung-2026.md
  quote: Die Pflicht entfällt, wenn es nur einen einzigen Anbieter gibt.
- key: rule.quotes
  type: Rule
  name: Offertenpflicht
  labels:
    de: Offertenpflicht
    fr: Offres comparatives obligatoires
    it: Obbligo di offerte comparative
    en: Competing quotes required
  effect: require
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- key: exc.quotes-sole
  type: Exception
  name: Keine Offerten bei Alleinanbieter
  labels:
    de: Keine Offerten bei Alleinanbieter
    fr: Dispense pour fournisseur unique
    it: Esonero per fornitore unico
    en: Sole supplier waiver
  effect: waive
  source: docs/finanzen/beschaffung-2026.md
  quote: Die Pflicht entfällt, wenn es nur einen einzigen Anbieter gibt.
- key: cond.old-small
  type: Condition
  name: Bestellwert bis CHF 350
  labels:
    de: Bestellwert bis CHF 350
    fr: commande jusqu'à CHF 350
    it: ordine fino a CHF 350
    en: order up to CHF 350
  at_most: 350
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- key: cond.old-large
  type: Condition
  name: Bestellwert über CHF 350
  labels:
    de: Bestellwert über CHF 350
    fr: commande de plus de CHF 350
    it: ordine oltre CHF 350
    en: order over CHF 350
  more_than: 350
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- key: cond.old-finance
  type: Condition
  name: Genehmigung der Finanzabteilung
  labels:
    de: Genehmigung der Finanzabteilung
    fr: accord du service des finances
    it: approvazione del servizio finanze
    en: approval of Finance
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- key: rule.old-small
  type: Rule
  name: Kleine Bestellungen (2023)
  labels:
    de: Kleine Bestellungen (2023)
    fr: Petites commandes (2023)
    it: Piccoli ordini (2023)
    en: Small orders (2023)
  effect: permit
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- key: rule.old-large
  type: Rule
  name: Übrige Bestellungen (2023)
  labels:
    de: Übrige Bestellungen (2023)
    fr: Autres commandes (2023)
    it: Altri ordini (2023)
    en: Other orders (2023)
  effect: permit
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
relations:
- from: cond.order-small
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: cond.order-mid
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: cond.order-large
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: cond.order-director
  type: APPROVED_BY
  to: role.site-director
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: cond.order-finance
  type: APPROVED_BY
  to: team.finance
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-small
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.order-small
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.order-small
  type: REQUIRES
  to: cond.order-small
  source: docs/finanzen/beschaffung-2026.md
  quote: Bis und mit CHF 800 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.order-mid
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: rule.order-mid
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: rule.order-mid
  type: REQUIRES
  to: cond.order-mid
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: rule.order-mid
  type: REQUIRES
  to: cond.order-director
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 800 bis und mit CHF 6'000 sind mit Genehmigung der Standortleitung zulässig.
- from: rule.order-large
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-large
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-large
  type: REQUIRES
  to: cond.order-large
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-large
  type: REQUIRES
  to: cond.order-director
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-large
  type: REQUIRES
  to: cond.order-finance
  source: docs/finanzen/beschaffung-2026.md
  quote: Bestellungen über CHF 6'000 bis und mit CHF 40'000 sind zulässig, wenn sowohl die Standortleitung als auch die Finanzabteilung sie genehmigen.
- from: rule.order-trainee
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Praktikantinnen und Praktikanten dürfen keine Bestellungen aufgeben; sie melden ihren Bedarf der Finanzabteilung.
- from: rule.order-trainee
  type: APPLIES_TO
  to: role.trainee
  source: docs/finanzen/beschaffung-2026.md
  quote: Praktikantinnen und Praktikanten dürfen keine Bestellungen aufgeben; sie melden ihren Bedarf der Finanzabteilung.
- from: rule.order-trainee
  type: REFERS_TO
  to: team.finance
  source: docs/finanzen/beschaffung-2026.md
  quote: Praktikantinnen und Praktikanten dürfen keine Bestellungen aufgeben; sie melden ihren Bedarf der Finanzabteilung.
- from: cond.quotes-from
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- from: rule.quotes
  type: GOVERNS
  to: action.quotes
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- from: rule.quotes
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- from: rule.quotes
  type: REQUIRES
  to: cond.quotes-from
  source: docs/finanzen/beschaffung-2026.md
  quote: Ab einem Bestellwert von CHF 3'000 müssen Mitarbeitende Vergleichsofferten einholen.
- from: exc.quotes-sole
  type: OVERRIDES
  to: rule.quotes
  source: docs/finanzen/beschaffung-2026.md
  quote: Die Pflicht entfällt, wenn es nur einen einzigen Anbieter gibt.
- from: exc.quotes-sole
  type: REQUIRES
  to: cond.sole-supplier
  source: docs/finanzen/beschaffung-2026.md
  quote: Die Pflicht entfällt, wenn es nur einen einzigen Anbieter gibt.
- from: cond.old-small
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: cond.old-large
  type: MEASURES
  to: qty.order
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- from: cond.old-finance
  type: APPROVED_BY
  to: team.finance
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- from: rule.old-small
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.old-small
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.old-small
  type: REQUIRES
  to: cond.old-small
  source: docs/finanzen/beschaffung-2023.md
  quote: Bis und mit CHF 350 dürfen Mitarbeitende ohne Genehmigung bestellen.
- from: rule.old-large
  type: GOVERNS
  to: action.order
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- from: rule.old-large
  type: APPLIES_TO
  to: role.staff
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- from: rule.old-large
  type: REQUIRES
  to: cond.old-large
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
- from: rule.old-large
  type: REQUIRES
  to: cond.old-finance
  source: docs/finanzen/beschaffung-2023.md
  quote: Bestellungen über CHF 350 sind mit Genehmigung der Finanzabteilung zulässig.
