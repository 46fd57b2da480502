# A rule and its exception, which stand in different documents. Each quote must be in its source word for word.
entities:
  # Without a source, a name is visible to everyone.
  - {key: role.employee, type: Role, name: Employee}
  - {key: role.manager, type: Role, name: Manager}
  - {key: act.business-class, type: Action, name: Book business class, aliases: [Fly business class]}
  - {key: cond.long-haul, type: Condition, name: Long-haul flight}
  - {key: cond.approval, type: Condition, name: Written approval}

  - key: rule.economy
    type: Rule
    name: No business class
    effect: forbid
    source: docs/travel.md
    quote: Employees must not book business class.
  - key: exc.long-haul
    type: Exception
    name: Approved long trips
    effect: permit
    source: docs/long-trips.md
    quote: On a long-haul flight, business class is allowed with written approval.

relations:
  - {from: role.manager, type: INHERITS, to: role.employee, source: docs/travel.md}
  - {from: rule.economy, type: GOVERNS, to: act.business-class, source: docs/travel.md}
  - {from: rule.economy, type: APPLIES_TO, to: role.employee, source: docs/travel.md}
  - {from: exc.long-haul, type: OVERRIDES, to: rule.economy, source: docs/long-trips.md}
  - {from: exc.long-haul, type: REQUIRES, to: cond.long-haul, source: docs/long-trips.md}
  - {from: exc.long-haul, type: REQUIRES, to: cond.approval, source: docs/long-trips.md}
