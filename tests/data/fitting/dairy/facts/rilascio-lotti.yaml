entities:
- key: cond.scrap-1
  type: Condition
  name: Merce fino a CHF 1'000
  at_most: 1000
  source: docs/quality/rilascio-lotti.md
  quote: Il personale di produzione e i tecnici di laboratorio possono distruggere
    merce non conforme fino a un valore di CHF 1'000.
- key: cond.scrap-2
  type: Condition
  name: Merce oltre CHF 1'000
  more_than: 1000
  source: docs/quality/rilascio-lotti.md
  quote: Oltre CHF 1'000 la distruzione richiede l'approvazione dell'Assicurazione
    qualità e della direzione di stabilimento.
- key: cond.micro
  type: Condition
  name: Analisi microbiologiche conformi
  source: docs/quality/rilascio-lotti.md
  quote: I tecnici di laboratorio possono rilasciare un lotto solo se le analisi microbiologiche
    sono conformi.
- key: cond.trial
  type: Condition
  name: Lotto di prova non destinato alla vendita
  source: docs/quality/rilascio-lotti.md
  quote: L'obbligo non vale per i lotti di prova non destinati alla vendita.
- key: rule.release-lab
  type: Rule
  name: Rilascio da parte del laboratorio
  effect: permit
  source: docs/quality/rilascio-lotti.md
  quote: I tecnici di laboratorio possono rilasciare un lotto solo se le analisi microbiologiche
    sono conformi.
- key: rule.release-others
  type: Rule
  name: Divieto di rilascio per gli altri
  effect: forbid
  source: docs/quality/rilascio-lotti.md
  quote: Agli altri collaboratori è vietato rilasciare lotti; essi si rivolgono all'Assicurazione
    qualità.
- key: rule.sample
  type: Rule
  name: Obbligo di controcampione
  effect: require
  source: docs/quality/rilascio-lotti.md
  quote: Il personale di produzione e i tecnici di laboratorio devono prelevare un
    controcampione da ogni lotto.
- key: exc.sample-trial
  type: Exception
  name: Nessun controcampione per i lotti di prova
  effect: waive
  source: docs/quality/rilascio-lotti.md
  quote: L'obbligo non vale per i lotti di prova non destinati alla vendita.
- key: rule.scrap-1
  type: Rule
  name: Distruzione di piccolo valore
  effect: permit
  source: docs/quality/rilascio-lotti.md
  quote: Il personale di produzione e i tecnici di laboratorio possono distruggere
    merce non conforme fino a un valore di CHF 1'000.
- key: rule.scrap-2
  type: Rule
  name: Distruzione con approvazione
  effect: permit
  source: docs/quality/rilascio-lotti.md
  quote: Oltre CHF 1'000 la distruzione richiede l'approvazione dell'Assicurazione
    qualità e della direzione di stabilimento.
relations:
- from: rule.release-lab
  type: GOVERNS
  to: action.release
  source: docs/quality/rilascio-lotti.md
- from: rule.release-lab
  type: APPLIES_TO
  to: role.lab
  source: docs/quality/rilascio-lotti.md
- from: rule.release-lab
  type: REQUIRES
  to: cond.micro
  source: docs/quality/rilascio-lotti.md
- from: rule.release-others
  type: GOVERNS
  to: action.release
  source: docs/quality/rilascio-lotti.md
- from: rule.release-others
  type: APPLIES_TO
  to: role.employee
  source: docs/quality/rilascio-lotti.md
- from: rule.release-others
  type: REFERS_TO
  to: team.quality
  source: docs/quality/rilascio-lotti.md
- from: rule.sample
  type: GOVERNS
  to: action.sample
  source: docs/quality/rilascio-lotti.md
- from: rule.sample
  type: APPLIES_TO
  to: role.production
  source: docs/quality/rilascio-lotti.md
- from: rule.sample
  type: APPLIES_TO
  to: role.lab
  source: docs/quality/rilascio-lotti.md
- from: exc.sample-trial
  type: OVERRIDES
  to: rule.sample
  source: docs/quality/rilascio-lotti.md
- from: exc.sample-trial
  type: REQUIRES
  to: cond.trial
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-1
  type: GOVERNS
  to: action.scrap
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-1
  type: APPLIES_TO
  to: role.production
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-1
  type: APPLIES_TO
  to: role.lab
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-1
  type: REQUIRES
  to: cond.scrap-1
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: GOVERNS
  to: action.scrap
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: APPLIES_TO
  to: role.production
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: APPLIES_TO
  to: role.lab
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: REQUIRES
  to: cond.scrap-2
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: REQUIRES
  to: cond.ok-quality
  source: docs/quality/rilascio-lotti.md
- from: rule.scrap-2
  type: REQUIRES
  to: cond.ok-plant
  source: docs/quality/rilascio-lotti.md
- from: cond.scrap-1
  type: MEASURES
  to: qty.scrap
  source: docs/quality/rilascio-lotti.md
- from: cond.scrap-2
  type: MEASURES
  to: qty.scrap
  source: docs/quality/rilascio-lotti.md
