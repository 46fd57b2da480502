entities:
- key: cond.ok-safety
  type: Condition
  name: Autorizzazione del Servizio sicurezza
  source: docs/safety/sicurezza-e-picchetto.md
  quote: I manutentori possono entrare in un serbatoio solo con l'autorizzazione del
    Servizio sicurezza e con un sorvegliante all'esterno.
- key: cond.licence
  type: Condition
  name: Patentino valido
  labels:
    de: gültiger Staplerausweis
    en: valid forklift licence
    fr: permis de cariste valable
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Può guidare un carrello elevatore solo chi possiede un patentino valido.
- key: cond.watch
  type: Condition
  name: Sorvegliante all'esterno
  source: docs/safety/sicurezza-e-picchetto.md
  quote: I manutentori possono entrare in un serbatoio solo con l'autorizzazione del
    Servizio sicurezza e con un sorvegliante all'esterno.
- key: cond.decant
  type: Condition
  name: Travaso di soda caustica o acido
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Chi travasa soda caustica o acido deve indossare la visiera protettiva.
- key: rule.forklift
  type: Rule
  name: Carrello con patentino
  effect: permit
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Può guidare un carrello elevatore solo chi possiede un patentino valido.
- key: rule.forklift-apprentice
  type: Rule
  name: Niente carrello per gli apprendisti
  effect: forbid
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Agli apprendisti la guida dei carrelli elevatori è sempre vietata.
- key: rule.tank
  type: Rule
  name: Ingresso dei manutentori nei serbatoi
  effect: permit
  source: docs/safety/sicurezza-e-picchetto.md
  quote: I manutentori possono entrare in un serbatoio solo con l'autorizzazione del
    Servizio sicurezza e con un sorvegliante all'esterno.
- key: rule.tank-others
  type: Rule
  name: Divieto di ingresso nei serbatoi
  effect: forbid
  source: docs/safety/sicurezza-e-picchetto.md
  quote: A tutti gli altri collaboratori l'ingresso nei serbatoi è vietato.
- key: rule.visor
  type: Rule
  name: Visiera per i travasi
  effect: require
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Chi travasa soda caustica o acido deve indossare la visiera protettiva.
- key: rule.oncall
  type: Rule
  name: Picchetto in Svizzera
  effect: set
  value: 45
  source: docs/safety/sicurezza-e-picchetto.md
  quote: Negli stabilimenti svizzeri l'indennità di picchetto è di CHF 45 al giorno.
relations:
- from: rule.forklift
  type: GOVERNS
  to: action.forklift
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.forklift
  type: APPLIES_TO
  to: role.employee
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.forklift
  type: REQUIRES
  to: cond.licence
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.forklift-apprentice
  type: GOVERNS
  to: action.forklift
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.forklift-apprentice
  type: APPLIES_TO
  to: role.apprentice
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank
  type: GOVERNS
  to: action.tank
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank
  type: APPLIES_TO
  to: role.maintenance
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank
  type: REQUIRES
  to: cond.ok-safety
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank
  type: REQUIRES
  to: cond.watch
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank-others
  type: GOVERNS
  to: action.tank
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.tank-others
  type: APPLIES_TO
  to: role.employee
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.visor
  type: GOVERNS
  to: action.visor
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.visor
  type: APPLIES_TO
  to: role.employee
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.visor
  type: REQUIRES
  to: cond.decant
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.oncall
  type: GOVERNS
  to: qty.oncall
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.oncall
  type: APPLIES_TO
  to: role.employee
  source: docs/safety/sicurezza-e-picchetto.md
- from: rule.oncall
  type: LIMITED_TO
  to: site.ch
  source: docs/safety/sicurezza-e-picchetto.md
- from: cond.ok-safety
  type: APPROVED_BY
  to: team.safety
  source: docs/safety/sicurezza-e-picchetto.md
