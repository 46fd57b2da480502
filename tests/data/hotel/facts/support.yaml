entities:
- key: team.haustechnik
  type: Team
  name: Team Haustechnik
  source: docs/technik/first-aid.md
- key: team.treasury
  type: Team
  name: Team Treasury
  source: docs/technik/first-aid.md
- key: team.digital
  type: Team
  name: Team Digital
  source: docs/technik/first-aid.md
- key: err.2104
  type: ErrorCode
  name: E-2104
  source: docs/technik/portiera-meldungen.html
- key: state.encoder
  type: SystemState
  name: Kartencodierer offline
  source: docs/technik/portiera-meldungen.html
- key: proc.encoder
  type: Procedure
  name: Re-pair the encoder
  source: docs/technik/first-aid.md
- key: err.3307
  type: ErrorCode
  name: E-3307
  source: docs/technik/portiera-meldungen.html
- key: state.terminal
  type: SystemState
  name: Zahlterminal gesperrt
  source: docs/technik/portiera-meldungen.html
- key: proc.terminal
  type: Procedure
  name: Unlock the terminal
  source: docs/technik/first-aid.md
- key: err.3350
  type: ErrorCode
  name: E-3350
  source: docs/technik/portiera-meldungen.html
- key: state.tables
  type: SystemState
  name: Offene Tischrechnungen
  source: docs/technik/portiera-meldungen.html
- key: proc.tables
  type: Procedure
  name: Settle open tables
  source: docs/technik/first-aid.md
- key: err.6012
  type: ErrorCode
  name: E-6012
  source: docs/technik/portiera-meldungen.html
- key: state.plan
  type: SystemState
  name: Zimmerplan eingefroren
  source: docs/technik/portiera-meldungen.html
- key: proc.plan
  type: Procedure
  name: Reload the room plan
  source: docs/technik/first-aid.md
relations:
- from: err.2104
  type: INDICATES
  to: state.encoder
  source: docs/technik/portiera-meldungen.html
- from: state.encoder
  type: RESOLVED_BY
  to: proc.encoder
  source: docs/technik/first-aid.md
- from: team.haustechnik
  type: OWNS
  to: proc.encoder
  source: docs/technik/first-aid.md
- from: state.encoder
  type: BLOCKS
  to: act.key
  source: docs/technik/portiera-meldungen.html
- from: err.3307
  type: INDICATES
  to: state.terminal
  source: docs/technik/portiera-meldungen.html
- from: state.terminal
  type: RESOLVED_BY
  to: proc.terminal
  source: docs/technik/first-aid.md
- from: team.treasury
  type: OWNS
  to: proc.terminal
  source: docs/technik/first-aid.md
- from: state.terminal
  type: BLOCKS
  to: act.refund
  source: docs/technik/portiera-meldungen.html
- from: state.terminal
  type: BLOCKS
  to: act.till
  source: docs/technik/portiera-meldungen.html
- from: err.3350
  type: INDICATES
  to: state.tables
  source: docs/technik/portiera-meldungen.html
- from: state.tables
  type: RESOLVED_BY
  to: proc.tables
  source: docs/technik/first-aid.md
- from: team.treasury
  type: OWNS
  to: proc.tables
  source: docs/technik/first-aid.md
- from: state.tables
  type: BLOCKS
  to: act.till
  source: docs/technik/portiera-meldungen.html
- from: err.6012
  type: INDICATES
  to: state.plan
  source: docs/technik/portiera-meldungen.html
- from: state.plan
  type: RESOLVED_BY
  to: proc.plan
  source: docs/technik/first-aid.md
- from: team.digital
  type: OWNS
  to: proc.plan
  source: docs/technik/first-aid.md
- from: state.plan
  type: BLOCKS
  to: act.upgrade
  source: docs/technik/portiera-meldungen.html
- from: state.plan
  type: BLOCKS
  to: act.late
  source: docs/technik/portiera-meldungen.html
