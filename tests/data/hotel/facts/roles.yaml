entities:
- key: role.staff
  type: Role
  name: Crew
  aliases:
  - Mitarbeitende
- key: role.rec
  type: Role
  name: Réceptionist
  aliases:
  - Réception
  labels:
    fr: réceptionniste
    it: ricezionista
    en: receptionist
- key: role.night
  type: Role
  name: Nachtportier
  labels:
    fr: veilleur de nuit
    it: portiere di notte
    en: night porter
- key: role.mgr
  type: Role
  name: Duty Manager
- key: role.hk
  type: Role
  name: Etagenpersonal
  aliases:
  - Housekeeping
  labels:
    fr: personnel d'étage
    it: personale ai piani
- key: role.service
  type: Role
  name: Servicepersonal
  aliases:
  - Kellner
  labels:
    fr: serveur
    it: personale di sala
    en: waiter
- key: role.app
  type: Role
  name: Lernende
  aliases:
  - Lehrling
  labels:
    fr: apprenti
    it: apprendista
    en: apprentice
relations:
- from: role.rec
  type: INHERITS
  to: role.staff
  source: docs/haus/wer-ist-wer.md
- from: role.mgr
  type: INHERITS
  to: role.staff
  source: docs/haus/wer-ist-wer.md
- from: role.hk
  type: INHERITS
  to: role.staff
  source: docs/haus/wer-ist-wer.md
- from: role.service
  type: INHERITS
  to: role.staff
  source: docs/haus/wer-ist-wer.md
- from: role.night
  type: INHERITS
  to: role.rec
  source: docs/haus/wer-ist-wer.md
- from: role.app
  type: INHERITS
  to: role.service
  source: docs/haus/wer-ist-wer.md
