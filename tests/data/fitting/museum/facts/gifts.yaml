entities:
- key: cond.gift-small
  type: Condition
  name: Wert bis CHF 75
  labels:
    de: Wert bis CHF 75
    fr: valeur jusqu'à CHF 75
    it: valore fino a CHF 75
    en: value up to CHF 75
  at_most: 75
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- key: cond.gift-mid
  type: Condition
  name: Wert über CHF 75 bis 300
  labels:
    de: Wert über CHF 75 bis 300
    fr: valeur de plus de CHF 75 à 300
    it: valore oltre CHF 75 fino a 300
    en: value over CHF 75 up to 300
  more_than: 75
  at_most: 300
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- key: cond.gift-compliance
  type: Condition
  name: Genehmigung der Compliance-Stelle
  labels:
    de: Genehmigung der Compliance-Stelle
    fr: accord du service de conformité
    it: approvazione dell'ufficio compliance
    en: approval of the Compliance Office
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- key: cond.gift-trade
  type: Condition
  name: Geschenk aus dem Kunsthandel
  labels:
    de: Geschenk aus dem Kunsthandel
    fr: cadeau d'un marchand d'art
    it: regalo di un mercante d'arte
    en: gift from an art dealer
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- key: cond.gift-report
  type: Condition
  name: Wert ab CHF 40
  labels:
    de: Wert ab CHF 40
    fr: valeur dès CHF 40
    it: valore da CHF 40
    en: value of CHF 40 or more
  at_least: 40
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
- key: rule.gift-small
  type: Rule
  name: Kleine Geschenke
  labels:
    de: Kleine Geschenke
    fr: Petits cadeaux
    it: Piccoli regali
    en: Small gifts
  effect: permit
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- key: rule.gift-mid
  type: Rule
  name: Grössere Geschenke
  labels:
    de: Grössere Geschenke
    fr: Cadeaux plus importants
    it: Regali di maggior valore
    en: Larger gifts
  effect: permit
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- key: exc.gift-trade
  type: Exception
  name: Keine Geschenke aus dem Kunsthandel
  labels:
    de: Keine Geschenke aus dem Kunsthandel
    fr: Pas de cadeaux du marché de l'art
    it: Nessun regalo dal mercato dell'arte
    en: No gifts from the art trade
  effect: forbid
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- key: rule.tip
  type: Rule
  name: Kein Trinkgeld
  labels:
    de: Kein Trinkgeld
    fr: Pas de pourboires
    it: Niente mance
    en: No tips
  effect: forbid
  source: docs/allgemein/geschenke.md
  quote: Mitarbeitende dürfen kein Trinkgeld annehmen.
- key: rule.gift-report
  type: Rule
  name: Meldepflicht für Geschenke
  labels:
    de: Meldepflicht für Geschenke
    fr: Déclaration des cadeaux
    it: Dichiarazione dei regali
    en: Duty to declare gifts
  effect: require
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
relations:
- from: cond.gift-small
  type: MEASURES
  to: qty.gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- from: cond.gift-mid
  type: MEASURES
  to: qty.gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: cond.gift-compliance
  type: APPROVED_BY
  to: team.compliance
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: cond.gift-report
  type: MEASURES
  to: qty.gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
- from: rule.gift-small
  type: GOVERNS
  to: action.gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- from: rule.gift-small
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- from: rule.gift-small
  type: REQUIRES
  to: cond.gift-small
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von höchstens CHF 75 dürfen Mitarbeitende annehmen.
- from: rule.gift-mid
  type: GOVERNS
  to: action.gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: rule.gift-mid
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: rule.gift-mid
  type: REQUIRES
  to: cond.gift-mid
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: rule.gift-mid
  type: REQUIRES
  to: cond.gift-compliance
  source: docs/allgemein/geschenke.md
  quote: Geschenke im Wert von über CHF 75 bis höchstens CHF 300 dürfen mit Genehmigung der Compliance-Stelle angenommen werden.
- from: exc.gift-trade
  type: OVERRIDES
  to: rule.gift-small
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- from: exc.gift-trade
  type: OVERRIDES
  to: rule.gift-mid
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- from: exc.gift-trade
  type: APPLIES_TO
  to: role.curator
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- from: exc.gift-trade
  type: REQUIRES
  to: cond.gift-trade
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- from: exc.gift-trade
  type: REFERS_TO
  to: team.compliance
  source: docs/allgemein/geschenke.md
  quote: Kuratorinnen und Kuratoren dürfen unabhängig vom Wert kein Geschenk annehmen, das aus dem Kunsthandel stammt; Auskunft gibt die Compliance-Stelle.
- from: rule.tip
  type: GOVERNS
  to: action.tip
  source: docs/allgemein/geschenke.md
  quote: Mitarbeitende dürfen kein Trinkgeld annehmen.
- from: rule.tip
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/geschenke.md
  quote: Mitarbeitende dürfen kein Trinkgeld annehmen.
- from: rule.gift-report
  type: GOVERNS
  to: action.report-gift
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
- from: rule.gift-report
  type: APPLIES_TO
  to: role.staff
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
- from: rule.gift-report
  type: REQUIRES
  to: cond.gift-report
  source: docs/allgemein/geschenke.md
  quote: Geschenke ab einem Wert von CHF 40 müssen Mitarbeitende melden.
