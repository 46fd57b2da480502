entities:
- key: cond.gift-1
  type: Condition
  name: Gift worth less than CHF 80
  less_than: 80
  source: docs/compliance/business-conduct.md
  quote: Employees may accept a gift worth less than CHF 80.
- key: cond.gift-2
  type: Condition
  name: Gift worth CHF 80 to CHF 250
  at_least: 80
  at_most: 250
  source: docs/compliance/business-conduct.md
  quote: A gift worth from CHF 80 up to and including CHF 250 may be accepted only
    with the approval of Compliance.
- key: cond.discount-1
  type: Condition
  name: Discount up to 5 percent
  at_most: 5
  source: docs/compliance/business-conduct.md
  quote: Sales representatives may grant customers a discount of up to 5 percent on
    the list price.
- key: cond.discount-2
  type: Condition
  name: Discount above 5 up to 12 percent
  more_than: 5
  at_most: 12
  source: docs/compliance/business-conduct.md
  quote: A discount above 5 percent and up to 12 percent needs the approval of the
    Head of Sales.
- key: cond.discount-3
  type: Condition
  name: Discount above 12 up to 20 percent
  more_than: 12
  at_most: 20
  source: docs/compliance/business-conduct.md
  quote: A discount above 12 percent and up to 20 percent needs the approval of the
    Head of Sales and the CFO.
- key: cond.ok-compliance
  type: Condition
  name: Approval of Compliance
  source: docs/compliance/business-conduct.md
  quote: A gift worth from CHF 80 up to and including CHF 250 may be accepted only
    with the approval of Compliance.
  labels:
    de: Genehmigung von Compliance
- key: cond.ok-sales
  type: Condition
  name: Approval of the Head of Sales
  source: docs/compliance/business-conduct.md
  quote: A discount above 5 percent and up to 12 percent needs the approval of the
    Head of Sales.
- key: cond.producer
  type: Condition
  name: Gift comes from a milk producer
  labels:
    fr: cadeau d’un producteur de lait
    it: regalo di un produttore di latte
  source: docs/compliance/business-conduct.md
  quote: Drivers and laboratory technicians may not accept any gift from a milk producer,
    whatever its value.
- key: cond.volunteer
  type: Condition
  name: Unpaid voluntary work
  source: docs/compliance/business-conduct.md
  quote: Unpaid voluntary work need not be reported.
- key: rule.gift-1
  type: Rule
  name: Small gifts
  effect: permit
  source: docs/compliance/business-conduct.md
  quote: Employees may accept a gift worth less than CHF 80.
- key: rule.gift-2
  type: Rule
  name: Gifts with approval
  effect: permit
  source: docs/compliance/business-conduct.md
  quote: A gift worth from CHF 80 up to and including CHF 250 may be accepted only
    with the approval of Compliance.
- key: exc.gift-producer
  type: Exception
  name: No gifts from milk producers
  effect: forbid
  source: docs/compliance/business-conduct.md
  quote: Drivers and laboratory technicians may not accept any gift from a milk producer,
    whatever its value.
- key: rule.discount-1
  type: Rule
  name: Standard discount
  effect: permit
  source: docs/compliance/business-conduct.md
  quote: Sales representatives may grant customers a discount of up to 5 percent on
    the list price.
- key: rule.discount-2
  type: Rule
  name: Raised discount
  effect: permit
  source: docs/compliance/business-conduct.md
  quote: A discount above 5 percent and up to 12 percent needs the approval of the
    Head of Sales.
- key: rule.discount-3
  type: Rule
  name: High discount
  effect: permit
  source: docs/compliance/business-conduct.md
  quote: A discount above 12 percent and up to 20 percent needs the approval of the
    Head of Sales and the CFO.
- key: rule.sidejob
  type: Rule
  name: Second jobs are reported
  effect: require
  source: docs/compliance/business-conduct.md
  quote: Employees must report any second job to Human Resources.
- key: exc.sidejob-volunteer
  type: Exception
  name: Volunteering is not reported
  effect: waive
  source: docs/compliance/business-conduct.md
  quote: Unpaid voluntary work need not be reported.
relations:
- from: rule.gift-1
  type: GOVERNS
  to: action.gift
  source: docs/compliance/business-conduct.md
- from: rule.gift-1
  type: APPLIES_TO
  to: role.employee
  source: docs/compliance/business-conduct.md
- from: rule.gift-1
  type: REQUIRES
  to: cond.gift-1
  source: docs/compliance/business-conduct.md
- from: rule.gift-2
  type: GOVERNS
  to: action.gift
  source: docs/compliance/business-conduct.md
- from: rule.gift-2
  type: APPLIES_TO
  to: role.employee
  source: docs/compliance/business-conduct.md
- from: rule.gift-2
  type: REQUIRES
  to: cond.gift-2
  source: docs/compliance/business-conduct.md
- from: rule.gift-2
  type: REQUIRES
  to: cond.ok-compliance
  source: docs/compliance/business-conduct.md
- from: exc.gift-producer
  type: OVERRIDES
  to: rule.gift-1
  source: docs/compliance/business-conduct.md
- from: exc.gift-producer
  type: OVERRIDES
  to: rule.gift-2
  source: docs/compliance/business-conduct.md
- from: exc.gift-producer
  type: APPLIES_TO
  to: role.driver
  source: docs/compliance/business-conduct.md
- from: exc.gift-producer
  type: APPLIES_TO
  to: role.lab
  source: docs/compliance/business-conduct.md
- from: exc.gift-producer
  type: REQUIRES
  to: cond.producer
  source: docs/compliance/business-conduct.md
- from: rule.discount-1
  type: GOVERNS
  to: action.discount
  source: docs/compliance/business-conduct.md
- from: rule.discount-1
  type: APPLIES_TO
  to: role.sales
  source: docs/compliance/business-conduct.md
- from: rule.discount-1
  type: REQUIRES
  to: cond.discount-1
  source: docs/compliance/business-conduct.md
- from: rule.discount-2
  type: GOVERNS
  to: action.discount
  source: docs/compliance/business-conduct.md
- from: rule.discount-2
  type: APPLIES_TO
  to: role.sales
  source: docs/compliance/business-conduct.md
- from: rule.discount-2
  type: REQUIRES
  to: cond.discount-2
  source: docs/compliance/business-conduct.md
- from: rule.discount-2
  type: REQUIRES
  to: cond.ok-sales
  source: docs/compliance/business-conduct.md
- from: rule.discount-3
  type: GOVERNS
  to: action.discount
  source: docs/compliance/business-conduct.md
- from: rule.discount-3
  type: APPLIES_TO
  to: role.sales
  source: docs/compliance/business-conduct.md
- from: rule.discount-3
  type: REQUIRES
  to: cond.discount-3
  source: docs/compliance/business-conduct.md
- from: rule.discount-3
  type: REQUIRES
  to: cond.ok-sales
  source: docs/compliance/business-conduct.md
- from: rule.discount-3
  type: REQUIRES
  to: cond.ok-cfo
  source: docs/compliance/business-conduct.md
- from: rule.sidejob
  type: GOVERNS
  to: action.sidejob
  source: docs/compliance/business-conduct.md
- from: rule.sidejob
  type: APPLIES_TO
  to: role.employee
  source: docs/compliance/business-conduct.md
- from: rule.sidejob
  type: REFERS_TO
  to: team.hr
  source: docs/compliance/business-conduct.md
- from: exc.sidejob-volunteer
  type: OVERRIDES
  to: rule.sidejob
  source: docs/compliance/business-conduct.md
- from: exc.sidejob-volunteer
  type: REQUIRES
  to: cond.volunteer
  source: docs/compliance/business-conduct.md
- from: cond.gift-1
  type: MEASURES
  to: qty.gift
  source: docs/compliance/business-conduct.md
- from: cond.gift-2
  type: MEASURES
  to: qty.gift
  source: docs/compliance/business-conduct.md
- from: cond.discount-1
  type: MEASURES
  to: qty.discount
  source: docs/compliance/business-conduct.md
- from: cond.discount-2
  type: MEASURES
  to: qty.discount
  source: docs/compliance/business-conduct.md
- from: cond.discount-3
  type: MEASURES
  to: qty.discount
  source: docs/compliance/business-conduct.md
- from: cond.ok-compliance
  type: APPROVED_BY
  to: team.compliance
  source: docs/compliance/business-conduct.md
- from: cond.ok-sales
  type: APPROVED_BY
  to: role.head-of-sales
  source: docs/compliance/business-conduct.md
