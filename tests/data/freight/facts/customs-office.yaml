entities:
  - {key: cond.guarantee, type: Condition, name: Kestrel bank guarantee on file, source: docs/customs/kestrel-arrangement.md}
  - key: exc.release-kestrel
    type: Exception
    name: Kestrel early handover
    effect: permit
    source: docs/customs/kestrel-arrangement.md
    quote: Where a Kestrel bank guarantee is on file for the consignment, a declarant can let the freight go to the consignee ahead of assessment.
relations:
  - {from: exc.release-kestrel, type: OVERRIDES, to: rule.release, source: docs/customs/kestrel-arrangement.md}
  - {from: exc.release-kestrel, type: APPLIES_TO, to: role.declarant, source: docs/customs/kestrel-arrangement.md}
  - {from: exc.release-kestrel, type: REQUIRES, to: cond.guarantee, source: docs/customs/kestrel-arrangement.md}
