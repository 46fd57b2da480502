entities:
- key: cond.order-1
  type: Condition
  name: Order up to CHF 300
  at_most: 300
  source: docs/finance/procurement-policy.md
  quote: Employees may place orders of up to and including CHF 300 without approval.
  labels:
    de: Bestellung bis CHF 300
- key: cond.order-2
  type: Condition
  name: Order above CHF 300 up to CHF 5,000
  more_than: 300
  at_most: 5000
  source: docs/finance/procurement-policy.md
  quote: Orders above CHF 300 and up to CHF 5,000 need the approval of the line manager.
  labels:
    de: Bestellung über CHF 300 bis CHF 5000
- key: cond.order-3
  type: Condition
  name: Order above CHF 5,000 and below CHF 40,000
  more_than: 5000
  less_than: 40000
  source: docs/finance/procurement-policy.md
  quote: Orders above CHF 5,000 and below CHF 40,000 need the approval of the plant
    manager.
  labels:
    de: Bestellung über CHF 5000 und unter CHF 40000
- key: cond.order-4
  type: Condition
  name: Order of CHF 40,000 or more
  at_least: 40000
  source: docs/finance/procurement-policy.md
  quote: Orders of CHF 40,000 or more need the approval of both the plant manager
    and the CFO.
  labels:
    de: Bestellung ab CHF 40000
- key: cond.order-quotes
  type: Condition
  name: Order of CHF 10,000 or more
  at_least: 10000
  source: docs/finance/procurement-policy.md
  quote: Three written quotes must be obtained for every order of CHF 10,000 or more.
- key: cond.framework
  type: Condition
  name: Supplier has a framework agreement
  labels:
    de: Lieferant mit Rahmenvertrag
    fr: fournisseur avec contrat-cadre
    it: fornitore con contratto quadro
  source: docs/finance/procurement-policy.md
  quote: No quotes are required if the supplier has a framework agreement with us.
- key: rule.buy-1
  type: Rule
  name: Small orders
  effect: permit
  source: docs/finance/procurement-policy.md
  quote: Employees may place orders of up to and including CHF 300 without approval.
- key: rule.buy-2
  type: Rule
  name: Medium orders
  effect: permit
  source: docs/finance/procurement-policy.md
  quote: Orders above CHF 300 and up to CHF 5,000 need the approval of the line manager.
- key: rule.buy-3
  type: Rule
  name: Large orders
  effect: permit
  source: docs/finance/procurement-policy.md
  quote: Orders above CHF 5,000 and below CHF 40,000 need the approval of the plant
    manager.
- key: rule.buy-4
  type: Rule
  name: Major orders
  effect: permit
  source: docs/finance/procurement-policy.md
  quote: Orders of CHF 40,000 or more need the approval of both the plant manager
    and the CFO.
- key: rule.buy-apprentice
  type: Rule
  name: No orders by apprentices
  effect: forbid
  source: docs/finance/procurement-policy.md
  quote: Apprentices may not place orders of any value.
- key: rule.quotes
  type: Rule
  name: Three quotes for large orders
  effect: require
  source: docs/finance/procurement-policy.md
  quote: Three written quotes must be obtained for every order of CHF 10,000 or more.
- key: exc.quotes-framework
  type: Exception
  name: No quotes under a framework agreement
  effect: waive
  source: docs/finance/procurement-policy.md
  quote: No quotes are required if the supplier has a framework agreement with us.
relations:
- from: rule.buy-1
  type: GOVERNS
  to: action.order
  source: docs/finance/procurement-policy.md
- from: rule.buy-1
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/procurement-policy.md
- from: rule.buy-1
  type: REQUIRES
  to: cond.order-1
  source: docs/finance/procurement-policy.md
- from: rule.buy-2
  type: GOVERNS
  to: action.order
  source: docs/finance/procurement-policy.md
- from: rule.buy-2
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/procurement-policy.md
- from: rule.buy-2
  type: REQUIRES
  to: cond.order-2
  source: docs/finance/procurement-policy.md
- from: rule.buy-2
  type: REQUIRES
  to: cond.ok-line
  source: docs/finance/procurement-policy.md
- from: rule.buy-3
  type: GOVERNS
  to: action.order
  source: docs/finance/procurement-policy.md
- from: rule.buy-3
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/procurement-policy.md
- from: rule.buy-3
  type: REQUIRES
  to: cond.order-3
  source: docs/finance/procurement-policy.md
- from: rule.buy-3
  type: REQUIRES
  to: cond.ok-plant
  source: docs/finance/procurement-policy.md
- from: rule.buy-4
  type: GOVERNS
  to: action.order
  source: docs/finance/procurement-policy.md
- from: rule.buy-4
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/procurement-policy.md
- from: rule.buy-4
  type: REQUIRES
  to: cond.order-4
  source: docs/finance/procurement-policy.md
- from: rule.buy-4
  type: REQUIRES
  to: cond.ok-plant
  source: docs/finance/procurement-policy.md
- from: rule.buy-4
  type: REQUIRES
  to: cond.ok-cfo
  source: docs/finance/procurement-policy.md
- from: rule.buy-apprentice
  type: GOVERNS
  to: action.order
  source: docs/finance/procurement-policy.md
- from: rule.buy-apprentice
  type: APPLIES_TO
  to: role.apprentice
  source: docs/finance/procurement-policy.md
- from: rule.quotes
  type: GOVERNS
  to: action.quotes
  source: docs/finance/procurement-policy.md
- from: rule.quotes
  type: APPLIES_TO
  to: role.employee
  source: docs/finance/procurement-policy.md
- from: rule.quotes
  type: REQUIRES
  to: cond.order-quotes
  source: docs/finance/procurement-policy.md
- from: exc.quotes-framework
  type: OVERRIDES
  to: rule.quotes
  source: docs/finance/procurement-policy.md
- from: exc.quotes-framework
  type: REQUIRES
  to: cond.framework
  source: docs/finance/procurement-policy.md
- from: cond.order-1
  type: MEASURES
  to: qty.order
  source: docs/finance/procurement-policy.md
- from: cond.order-2
  type: MEASURES
  to: qty.order
  source: docs/finance/procurement-policy.md
- from: cond.order-3
  type: MEASURES
  to: qty.order
  source: docs/finance/procurement-policy.md
- from: cond.order-4
  type: MEASURES
  to: qty.order
  source: docs/finance/procurement-policy.md
- from: cond.order-quotes
  type: MEASURES
  to: qty.order
  source: docs/finance/procurement-policy.md
