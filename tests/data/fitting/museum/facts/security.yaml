entities:
- key: action.vault
  type: Action
  name: Tresorraum betreten
  labels:
    de: Tresorraum betreten
    fr: entrer dans la chambre forte
    it: entrare nel caveau
    en: enter the vault
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- key: cond.escort
  type: Condition
  name: in Begleitung des Sicherheitsdienstes
  labels:
    de: in Begleitung des Sicherheitsdienstes
    fr: accompagné d'un agent de sécurité
    it: accompagnato da un agente di sicurezza
    en: accompanied by a security officer
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- key: rule.vault
  type: Rule
  name: Zutritt zum Tresorraum
  labels:
    de: Zutritt zum Tresorraum
    fr: Accès à la chambre forte
    it: Accesso al caveau
    en: Vault access
  effect: permit
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- key: cond.steinbock
  type: Condition
  name: Steinbock-Nacht
  labels:
    de: Steinbock-Nacht
    fr: nuit Steinbock
    it: notte Steinbock
    en: Steinbock night
  source: docs/security/vault-and-transports.md
  quote: Museum technicians may not stay in the building after closing on a Steinbock night.
- key: exc.late-steinbock
  type: Exception
  name: Sperre in Steinbock-Nächten
  labels:
    de: Sperre in Steinbock-Nächten
    fr: Interdiction les nuits Steinbock
    it: Divieto nelle notti Steinbock
    en: Lockout on Steinbock nights
  effect: forbid
  source: docs/security/vault-and-transports.md
  quote: Museum technicians may not stay in the building after closing on a Steinbock night.
relations:
- from: rule.vault
  type: GOVERNS
  to: action.vault
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- from: rule.vault
  type: APPLIES_TO
  to: role.registrar
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- from: rule.vault
  type: REQUIRES
  to: cond.escort
  source: docs/security/vault-and-transports.md
  quote: Registrars may enter the vault when accompanied by a security officer.
- from: exc.late-steinbock
  type: OVERRIDES
  to: rule.late
  source: docs/security/vault-and-transports.md
  quote: Museum technicians may not stay in the building after closing on a Steinbock night.
- from: exc.late-steinbock
  type: APPLIES_TO
  to: role.technician
  source: docs/security/vault-and-transports.md
  quote: Museum technicians may not stay in the building after closing on a Steinbock night.
- from: exc.late-steinbock
  type: REQUIRES
  to: cond.steinbock
  source: docs/security/vault-and-transports.md
  quote: Museum technicians may not stay in the building after closing on a Steinbock night.
