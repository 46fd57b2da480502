entities:
- key: cond.refund-small
  type: Condition
  name: Betrag unter CHF 120
  labels:
    de: Betrag unter CHF 120
    fr: montant inférieur à CHF 120
    it: importo inferiore a CHF 120
    en: amount under CHF 120
  less_than: 120
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- key: cond.refund-large
  type: Condition
  name: Betrag ab CHF 120
  labels:
    de: Betrag ab CHF 120
    fr: montant dès CHF 120
    it: importo da CHF 120
    en: amount of CHF 120 or more
  at_least: 120
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- key: cond.refund-director
  type: Condition
  name: Genehmigung der Standortleitung
  labels:
    de: Genehmigung der Standortleitung
    fr: accord de la direction du site
    it: approvazione della direzione di sede
    en: approval of the site director
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- key: rule.refund-small
  type: Rule
  name: Kleine Erstattungen
  labels:
    de: Kleine Erstattungen
    fr: Petits remboursements
    it: Piccoli rimborsi
    en: Small refunds
  effect: permit
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- key: rule.refund-large
  type: Rule
  name: Grosse Erstattungen
  labels:
    de: Grosse Erstattungen
    fr: Grands remboursements
    it: Grandi rimborsi
    en: Large refunds
  effect: permit
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- key: rule.refund-others
  type: Rule
  name: Erstattung nur durch den Besucherdienst
  labels:
    de: Erstattung nur durch den Besucherdienst
    fr: Remboursement réservé à l'accueil
    it: Rimborsi riservati all'accoglienza
    en: Refunds by visitor services only
  effect: forbid
  source: docs/accueil/billetterie.md
  quote: Les autres membres du personnel ne peuvent pas rembourser de billets et s'adressent au service des finances.
- key: rule.tickets
  type: Rule
  name: Freikartenkontingent
  labels:
    de: Freikartenkontingent
    fr: Contingent de billets gratuits
    it: Contingente di biglietti omaggio
    en: Free ticket allocation
  effect: set
  value: 6
  source: docs/accueil/billetterie.md
  quote: Chaque membre du personnel reçoit 6 billets gratuits par an pour ses proches.
- key: exc.tickets-lugano
  type: Exception
  name: Freikarten in Lugano
  labels:
    de: Freikarten in Lugano
    fr: Billets gratuits à Lugano
    it: Biglietti omaggio a Lugano
    en: Free tickets in Lugano
  effect: set
  value: 10
  source: docs/lugano/regolamento-sede.md
  quote: Grazie alla convenzione con la Città, a Lugano il personale riceve 10 biglietti omaggio all'anno.
relations:
- from: cond.refund-small
  type: MEASURES
  to: qty.refund
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- from: cond.refund-large
  type: MEASURES
  to: qty.refund
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: cond.refund-director
  type: APPROVED_BY
  to: role.site-director
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: rule.refund-small
  type: GOVERNS
  to: action.refund
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- from: rule.refund-small
  type: APPLIES_TO
  to: role.visitor-services
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- from: rule.refund-small
  type: REQUIRES
  to: cond.refund-small
  source: docs/accueil/billetterie.md
  quote: Le personnel d'accueil peut rembourser des billets pour un montant inférieur à CHF 120.
- from: rule.refund-large
  type: GOVERNS
  to: action.refund
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: rule.refund-large
  type: APPLIES_TO
  to: role.visitor-services
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: rule.refund-large
  type: REQUIRES
  to: cond.refund-large
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: rule.refund-large
  type: REQUIRES
  to: cond.refund-director
  source: docs/accueil/billetterie.md
  quote: À partir de CHF 120, le personnel d'accueil peut rembourser des billets avec l'accord de la direction du site.
- from: rule.refund-others
  type: GOVERNS
  to: action.refund
  source: docs/accueil/billetterie.md
  quote: Les autres membres du personnel ne peuvent pas rembourser de billets et s'adressent au service des finances.
- from: rule.refund-others
  type: APPLIES_TO
  to: role.staff
  source: docs/accueil/billetterie.md
  quote: Les autres membres du personnel ne peuvent pas rembourser de billets et s'adressent au service des finances.
- from: rule.refund-others
  type: REFERS_TO
  to: team.finance
  source: docs/accueil/billetterie.md
  quote: Les autres membres du personnel ne peuvent pas rembourser de billets et s'adressent au service des finances.
- from: rule.tickets
  type: GOVERNS
  to: qty.tickets
  source: docs/accueil/billetterie.md
  quote: Chaque membre du personnel reçoit 6 billets gratuits par an pour ses proches.
- from: rule.tickets
  type: APPLIES_TO
  to: role.staff
  source: docs/accueil/billetterie.md
  quote: Chaque membre du personnel reçoit 6 billets gratuits par an pour ses proches.
- from: exc.tickets-lugano
  type: OVERRIDES
  to: rule.tickets
  source: docs/lugano/regolamento-sede.md
  quote: Grazie alla convenzione con la Città, a Lugano il personale riceve 10 biglietti omaggio all'anno.
- from: exc.tickets-lugano
  type: LIMITED_TO
  to: site.lugano
  source: docs/lugano/regolamento-sede.md
  quote: Grazie alla convenzione con la Città, a Lugano il personale riceve 10 biglietti omaggio all'anno.
