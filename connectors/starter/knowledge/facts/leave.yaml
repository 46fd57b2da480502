# A value that differs by site, and that a newer policy has changed. documents.yaml says which document holds.
entities:
  - {key: qty.vacation, type: Quantity, name: Vacation days, unit: days}
  - {key: site.vienna, type: Scope, name: Vienna, dimension: site}
  - {key: site.berlin, type: Scope, name: Berlin, dimension: site}

  - key: rule.vacation-2020
    type: Rule
    name: Vacation under the policy of 2020
    effect: set
    value: 24
    source: docs/leave-2020.md
    quote: Employees have 24 vacation days a year.
  - key: rule.vacation
    type: Rule
    name: Vacation for all
    effect: set
    value: 25
    source: docs/leave-2025.md
    quote: Employees have 25 vacation days a year.
  - key: exc.vacation-berlin
    type: Exception
    name: Vacation in Berlin
    effect: set
    value: 28
    source: docs/berlin/agreement.md
    quote: Employees in Berlin have 28 vacation days a year.

relations:
  - {from: rule.vacation-2020, type: GOVERNS, to: qty.vacation, source: docs/leave-2020.md}
  - {from: rule.vacation-2020, type: APPLIES_TO, to: role.employee, source: docs/leave-2020.md}
  - {from: rule.vacation, type: GOVERNS, to: qty.vacation, source: docs/leave-2025.md}
  - {from: rule.vacation, type: APPLIES_TO, to: role.employee, source: docs/leave-2025.md}
  - {from: exc.vacation-berlin, type: OVERRIDES, to: rule.vacation, source: docs/berlin/agreement.md}
