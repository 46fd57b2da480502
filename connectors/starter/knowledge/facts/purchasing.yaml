# Tiers: one rule for each range of an amount, with the approval that it takes.
entities:
  - {key: act.order, type: Action, name: Place an order}
  - {key: qty.order, type: Quantity, name: Order value, unit: EUR}
  - {key: team.finance, type: Team, name: Finance}
  - {key: cond.small, type: Condition, name: Up to EUR 500, at_most: 500}
  - {key: cond.medium, type: Condition, name: Over EUR 500 and up to EUR 5000, more_than: 500, at_most: 5000}
  - {key: cond.large, type: Condition, name: Over EUR 5000, more_than: 5000}
  - {key: cond.by-manager, type: Condition, name: Manager's approval}
  - {key: cond.by-finance, type: Condition, name: Approval of Finance}

  - key: rule.small
    type: Rule
    name: Small orders
    effect: permit
    source: docs/purchasing.md
    quote: Employees may place an order of up to EUR 500 on their own.
  - key: rule.medium
    type: Rule
    name: Medium orders
    effect: permit
    source: docs/purchasing.md
    quote: An order of more than EUR 500 and up to EUR 5000 needs a manager's approval.
  - key: rule.large
    type: Rule
    name: Large orders
    effect: permit
    source: docs/purchasing.md
    quote: An order of more than EUR 5000 needs the approval of Finance.

relations:
  - {from: cond.small, type: MEASURES, to: qty.order, source: docs/purchasing.md}
  - {from: cond.medium, type: MEASURES, to: qty.order, source: docs/purchasing.md}
  - {from: cond.large, type: MEASURES, to: qty.order, source: docs/purchasing.md}
  - {from: cond.by-manager, type: APPROVED_BY, to: role.manager, source: docs/purchasing.md}
  - {from: cond.by-finance, type: APPROVED_BY, to: team.finance, source: docs/purchasing.md}

  - {from: rule.small, type: GOVERNS, to: act.order, source: docs/purchasing.md}
  - {from: rule.small, type: APPLIES_TO, to: role.employee, source: docs/purchasing.md}
  - {from: rule.small, type: REQUIRES, to: cond.small, source: docs/purchasing.md}

  - {from: rule.medium, type: GOVERNS, to: act.order, source: docs/purchasing.md}
  - {from: rule.medium, type: APPLIES_TO, to: role.employee, source: docs/purchasing.md}
  - {from: rule.medium, type: REQUIRES, to: cond.medium, source: docs/purchasing.md}
  - {from: rule.medium, type: REQUIRES, to: cond.by-manager, source: docs/purchasing.md}

  - {from: rule.large, type: GOVERNS, to: act.order, source: docs/purchasing.md}
  - {from: rule.large, type: APPLIES_TO, to: role.employee, source: docs/purchasing.md}
  - {from: rule.large, type: REQUIRES, to: cond.large, source: docs/purchasing.md}
  - {from: rule.large, type: REQUIRES, to: cond.by-finance, source: docs/purchasing.md}
