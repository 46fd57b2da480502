entities:
- key: cond.loan-small
  type: Condition
  name: Versicherungswert unter CHF 100000
  labels:
    de: Versicherungswert unter CHF 100000
    fr: valeur inférieure à CHF 100000
    it: valore inferiore a CHF 100000
    en: insured value under CHF 100000
  less_than: 100000
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- key: cond.loan-large
  type: Condition
  name: Versicherungswert ab CHF 100000
  labels:
    de: Versicherungswert ab CHF 100000
    fr: valeur dès CHF 100000
    it: valore da CHF 100000
    en: insured value of CHF 100000 or more
  at_least: 100000
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- key: cond.loan-board
  type: Condition
  name: Genehmigung der Sammlungskommission
  labels:
    de: Genehmigung der Sammlungskommission
    fr: accord de la commission des collections
    it: approvazione della commissione delle collezioni
    en: approval of the Collections Board
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- key: cond.fragile
  type: Condition
  name: Werk auf der Liste fragiler Werke
  labels:
    de: Werk auf der Liste fragiler Werke
    fr: œuvre sur la liste des œuvres fragiles
    it: opera nella lista delle opere fragili
    en: work on the fragile list
  source: docs/collections/loans.md
  quote: A work on the fragile list may not be lent, whatever its value.
- key: rule.loan-small
  type: Rule
  name: Leihgaben von geringerem Wert
  labels:
    de: Leihgaben von geringerem Wert
    fr: Prêts de moindre valeur
    it: Prestiti di valore minore
    en: Lower-value loans
  effect: permit
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- key: rule.loan-large
  type: Rule
  name: Leihgaben von hohem Wert
  labels:
    de: Leihgaben von hohem Wert
    fr: Prêts de grande valeur
    it: Prestiti di valore elevato
    en: High-value loans
  effect: permit
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- key: rule.loan-others
  type: Rule
  name: Leihzusagen nur durch Kuratorinnen
  labels:
    de: Leihzusagen nur durch Kuratorinnen
    fr: Prêts réservés aux commissaires
    it: Prestiti riservati ai curatori
    en: Loans by curators only
  effect: forbid
  source: docs/collections/loans.md
  quote: Other staff may not lend works and pass any request to the Loans Office.
- key: exc.loan-fragile
  type: Exception
  name: Fragile Werke reisen nicht
  labels:
    de: Fragile Werke reisen nicht
    fr: Les œuvres fragiles ne voyagent pas
    it: Le opere fragili non viaggiano
    en: Fragile works do not travel
  effect: forbid
  source: docs/collections/loans.md
  quote: A work on the fragile list may not be lent, whatever its value.
- key: cond.conservator-present
  type: Condition
  name: in Anwesenheit eines Restaurators
  labels:
    de: in Anwesenheit eines Restaurators
    fr: en présence d'un restaurateur
    it: in presenza di un restauratore
    en: with a conservator present
  source: docs/collections/movimentazione.md
  quote: I tecnici museali possono spostare le opere in presenza di un restauratore.
- key: cond.handling-course
  type: Condition
  name: Handling-Kurs bestanden
  labels:
    de: Handling-Kurs bestanden
    fr: cours de manipulation réussi
    it: corso di movimentazione superato
    en: handling course passed
  source: docs/collections/movimentazione.md
  quote: I curatori possono spostare le opere se hanno superato il corso di movimentazione.
- key: cond.same-room
  type: Condition
  name: Werk bleibt im selben Saal
  labels:
    de: Werk bleibt im selben Saal
    fr: l'œuvre reste dans la même salle
    it: l'opera resta nella stessa sala
    en: the work stays in the same room
  source: docs/collections/movimentazione.md
  quote: La scheda non è necessaria se l'opera resta nella stessa sala.
- key: rule.move-staff
  type: Rule
  name: Werke bleiben am Platz
  labels:
    de: Werke bleiben am Platz
    fr: Ne pas déplacer les œuvres
    it: Divieto di spostare le opere
    en: No moving of artworks
  effect: forbid
  source: docs/collections/movimentazione.md
  quote: In linea di principio il personale non può spostare le opere e si rivolge al laboratorio di restauro.
- key: rule.move-conservator
  type: Rule
  name: Bewegen durch Restauratoren
  labels:
    de: Bewegen durch Restauratoren
    fr: Déplacement par les restaurateurs
    it: Spostamento da parte dei restauratori
    en: Handling by conservators
  effect: permit
  source: docs/collections/movimentazione.md
  quote: I restauratori possono spostare le opere.
- key: rule.move-technician
  type: Rule
  name: Bewegen durch Techniker
  labels:
    de: Bewegen durch Techniker
    fr: Déplacement par les techniciens
    it: Spostamento da parte dei tecnici
    en: Handling by technicians
  effect: permit
  source: docs/collections/movimentazione.md
  quote: I tecnici museali possono spostare le opere in presenza di un restauratore.
- key: rule.move-curator
  type: Rule
  name: Bewegen durch Kuratorinnen
  labels:
    de: Bewegen durch Kuratorinnen
    fr: Déplacement par les commissaires
    it: Spostamento da parte dei curatori
    en: Handling by curators
  effect: permit
  source: docs/collections/movimentazione.md
  quote: I curatori possono spostare le opere se hanno superato il corso di movimentazione.
- key: rule.report
  type: Rule
  name: Protokollpflicht
  labels:
    de: Protokollpflicht
    fr: Constat obligatoire
    it: Scheda obbligatoria
    en: Condition report required
  effect: require
  source: docs/collections/movimentazione.md
  quote: I restauratori devono compilare una scheda di conservazione a ogni spostamento.
- key: exc.report-room
  type: Exception
  name: Kein Protokoll im selben Saal
  labels:
    de: Kein Protokoll im selben Saal
    fr: Pas de constat dans la même salle
    it: Nessuna scheda nella stessa sala
    en: No report within one room
  effect: waive
  source: docs/collections/movimentazione.md
  quote: La scheda non è necessaria se l'opera resta nella stessa sala.
relations:
- from: cond.loan-small
  type: MEASURES
  to: qty.insured
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- from: cond.loan-large
  type: MEASURES
  to: qty.insured
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: cond.loan-board
  type: APPROVED_BY
  to: team.board
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: rule.loan-small
  type: GOVERNS
  to: action.lend
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- from: rule.loan-small
  type: APPLIES_TO
  to: role.curator
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- from: rule.loan-small
  type: REQUIRES
  to: cond.loan-small
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of less than CHF 100,000 on their own authority.
- from: rule.loan-large
  type: GOVERNS
  to: action.lend
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: rule.loan-large
  type: APPLIES_TO
  to: role.curator
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: rule.loan-large
  type: REQUIRES
  to: cond.loan-large
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: rule.loan-large
  type: REQUIRES
  to: cond.loan-board
  source: docs/collections/loans.md
  quote: Curators may lend a work with an insured value of CHF 100,000 or more with the approval of the Collections Board.
- from: rule.loan-others
  type: GOVERNS
  to: action.lend
  source: docs/collections/loans.md
  quote: Other staff may not lend works and pass any request to the Loans Office.
- from: rule.loan-others
  type: APPLIES_TO
  to: role.staff
  source: docs/collections/loans.md
  quote: Other staff may not lend works and pass any request to the Loans Office.
- from: rule.loan-others
  type: REFERS_TO
  to: team.loans
  source: docs/collections/loans.md
  quote: Other staff may not lend works and pass any request to the Loans Office.
- from: exc.loan-fragile
  type: OVERRIDES
  to: rule.loan-small
  source: docs/collections/loans.md
  quote: A work on the fragile list may not be lent, whatever its value.
- from: exc.loan-fragile
  type: OVERRIDES
  to: rule.loan-large
  source: docs/collections/loans.md
  quote: A work on the fragile list may not be lent, whatever its value.
- from: exc.loan-fragile
  type: REQUIRES
  to: cond.fragile
  source: docs/collections/loans.md
  quote: A work on the fragile list may not be lent, whatever its value.
- from: rule.move-staff
  type: GOVERNS
  to: action.move
  source: docs/collections/movimentazione.md
  quote: In linea di principio il personale non può spostare le opere e si rivolge al laboratorio di restauro.
- from: rule.move-staff
  type: APPLIES_TO
  to: role.staff
  source: docs/collections/movimentazione.md
  quote: In linea di principio il personale non può spostare le opere e si rivolge al laboratorio di restauro.
- from: rule.move-staff
  type: REFERS_TO
  to: team.studio
  source: docs/collections/movimentazione.md
  quote: In linea di principio il personale non può spostare le opere e si rivolge al laboratorio di restauro.
- from: rule.move-conservator
  type: GOVERNS
  to: action.move
  source: docs/collections/movimentazione.md
  quote: I restauratori possono spostare le opere.
- from: rule.move-conservator
  type: APPLIES_TO
  to: role.conservator
  source: docs/collections/movimentazione.md
  quote: I restauratori possono spostare le opere.
- from: rule.move-technician
  type: GOVERNS
  to: action.move
  source: docs/collections/movimentazione.md
  quote: I tecnici museali possono spostare le opere in presenza di un restauratore.
- from: rule.move-technician
  type: APPLIES_TO
  to: role.technician
  source: docs/collections/movimentazione.md
  quote: I tecnici museali possono spostare le opere in presenza di un restauratore.
- from: rule.move-technician
  type: REQUIRES
  to: cond.conservator-present
  source: docs/collections/movimentazione.md
  quote: I tecnici museali possono spostare le opere in presenza di un restauratore.
- from: rule.move-curator
  type: GOVERNS
  to: action.move
  source: docs/collections/movimentazione.md
  quote: I curatori possono spostare le opere se hanno superato il corso di movimentazione.
- from: rule.move-curator
  type: APPLIES_TO
  to: role.curator
  source: docs/collections/movimentazione.md
  quote: I curatori possono spostare le opere se hanno superato il corso di movimentazione.
- from: rule.move-curator
  type: REQUIRES
  to: cond.handling-course
  source: docs/collections/movimentazione.md
  quote: I curatori possono spostare le opere se hanno superato il corso di movimentazione.
- from: rule.report
  type: GOVERNS
  to: action.report
  source: docs/collections/movimentazione.md
  quote: I restauratori devono compilare una scheda di conservazione a ogni spostamento.
- from: rule.report
  type: APPLIES_TO
  to: role.conservator
  source: docs/collections/movimentazione.md
  quote: I restauratori devono compilare una scheda di conservazione a ogni spostamento.
- from: exc.report-room
  type: OVERRIDES
  to: rule.report
  source: docs/collections/movimentazione.md
  quote: La scheda non è necessaria se l'opera resta nella stessa sala.
- from: exc.report-room
  type: REQUIRES
  to: cond.same-room
  source: docs/collections/movimentazione.md
  quote: La scheda non è necessaria se l'opera resta nella stessa sala.
