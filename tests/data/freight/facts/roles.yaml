entities:
  - {key: role.employee, type: Role, name: Employee, labels: {de: Mitarbeitende}}
  - {key: role.warehouse, type: Role, name: Warehouse operative, aliases: [Lagerist], labels: {de: Lagermitarbeitende}}
  - {key: role.shift-lead, type: Role, name: Shift leader, labels: {de: Schichtleiter, it: capoturno}}
  - {key: role.temp, type: Role, name: Agency temp, aliases: [temp], labels: {de: Temporäre, it: interinale}}
  - {key: role.driver, type: Role, name: Driver, aliases: [Fahrer], labels: {de: Chauffeur}}
  - {key: role.dispatcher, type: Role, name: Dispatcher, labels: {de: Disponent}}
  - {key: role.declarant, type: Role, name: Customs declarant, labels: {de: Zolldeklarant}}
  - {key: role.claims, type: Role, name: Claims handler}
relations:
  - {from: role.warehouse, type: INHERITS, to: role.employee, source: docs/company/who-does-what.md}
  - {from: role.shift-lead, type: INHERITS, to: role.warehouse, source: docs/company/who-does-what.md}
  - {from: role.temp, type: INHERITS, to: role.warehouse, source: docs/company/who-does-what.md}
  - {from: role.driver, type: INHERITS, to: role.employee, source: docs/company/who-does-what.md}
  - {from: role.dispatcher, type: INHERITS, to: role.employee, source: docs/company/who-does-what.md}
  - {from: role.declarant, type: INHERITS, to: role.employee, source: docs/company/who-does-what.md}
  - {from: role.claims, type: INHERITS, to: role.employee, source: docs/company/who-does-what.md}
