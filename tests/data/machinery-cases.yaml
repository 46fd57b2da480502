# What each of the machinery sample's questions on rules asks and states. Model-labelled.
machinery-001: {asks: may, about: act.order, amounts: {qty.order: 80}}
machinery-002: {asks: may, about: act.order, amounts: {qty.order: 12000}}
machinery-003: {asks: may, about: act.order, amounts: {qty.order: 12000}}
machinery-004: {asks: may, about: act.order, amounts: {qty.order: 12000}}
machinery-005: {asks: may, about: act.order, amounts: {qty.order: 12000}}
machinery-006: {asks: may, about: act.order, amounts: {qty.order: 20000}}
machinery-007: {asks: may, about: act.order, amounts: {qty.order: 500}}
machinery-008: {asks: may, about: act.order, amounts: {qty.order: 5001}}
machinery-009: {asks: may, about: act.order, amounts: {qty.order: 1250.5}}
machinery-010: {asks: may, about: act.order, amounts: {qty.order: 300000}}
machinery-011: {asks: may, about: act.order, amounts: {qty.order: 40}}
machinery-012: {asks: may, about: act.gift, amounts: {qty.gift: 60}}
machinery-013: {asks: may, about: act.gift, amounts: {qty.gift: 250}}
machinery-014: {asks: may, about: act.gift, amounts: {qty.gift: 1200}}
machinery-015: {asks: may, about: act.course, amounts: {qty.course: 8500}}
machinery-016: {asks: may, about: act.course, amounts: {qty.course: 18000}}
machinery-017: {asks: may, about: act.order, amounts: {qty.order: 1200000}}
machinery-018: {asks: may, about: act.gift, amounts: {qty.gift: 150}}
machinery-019: {asks: approval, about: act.order, amounts: {qty.order: 3200}}
machinery-020: {asks: approval, about: act.order, amounts: {qty.order: 40000}}
machinery-021: {asks: approval, about: act.order, amounts: {qty.order: 250000}}
machinery-022: {asks: approval, about: act.order, amounts: {qty.order: 45000}}
machinery-023: {asks: approval, about: act.course, amounts: {qty.course: 1400}}
machinery-024: {asks: approval, about: act.course, amounts: {qty.course: 6500}}
machinery-025: {asks: approval, about: act.gift, amounts: {qty.gift: 300}}
machinery-026: {asks: approval, about: act.sabbatical}
machinery-027: {asks: approval, about: act.business, amounts: {qty.flight: 12}}
machinery-028: {asks: approval, about: act.order, amounts: {qty.order: 25000}}
machinery-029: {asks: may, about: act.parking}
machinery-030: {asks: may, about: act.parking}
machinery-031: {asks: may, about: act.parking, scope: site.winterthur}
machinery-032: {asks: may, about: act.homeoffice}
machinery-033: {asks: may, about: act.homeoffice}
machinery-034: {asks: may, about: act.homeoffice}
machinery-035: {asks: may, about: act.course, amounts: {qty.course: 900}, scope: contract.agency}
machinery-036: {asks: may, about: act.abroad, amounts: {qty.abroad: 5}}
machinery-037: {asks: may, about: act.abroad, amounts: {qty.abroad: 5}}
machinery-038: {asks: may, about: act.course, amounts: {qty.course: 800}}
machinery-039: {asks: may, about: act.homeoffice, scope: contract.permanent}
machinery-040: {asks: may, about: act.homeoffice}
machinery-041: {asks: must, about: act.sicknote, amounts: {qty.sick: 2}}
machinery-042: {asks: must, about: act.sicknote, amounts: {qty.sick: 5}}
machinery-043: {asks: must, about: act.sicknote, amounts: {qty.sick: 1}}
machinery-044: {asks: must, about: act.sicknote, amounts: {qty.sick: 6}}
machinery-045: {asks: must, about: act.sicknote}
machinery-046: {asks: must, about: act.quotes, amounts: {qty.order: 9800}}
machinery-047: {asks: must, about: act.quotes, amounts: {qty.order: 15000}}
machinery-048: {asks: must, about: act.receipt, amounts: {qty.expense: 18.5}}
machinery-049: {asks: must, about: act.receipt, amounts: {qty.expense: 64}}
machinery-050: {asks: must, about: act.shoes}
machinery-051: {asks: must, about: act.repayment, amounts: {qty.course: 7000}}
machinery-052: {asks: must, about: act.shoes}
machinery-053: {asks: how_much, about: qty.vacation}
machinery-054: {asks: how_much, about: qty.vacation}
machinery-055: {asks: how_much, about: qty.vacation}
machinery-056: {asks: how_much, about: qty.vacation}
machinery-057: {asks: how_much, about: qty.vacation}
machinery-058: {asks: how_much, about: qty.vacation, amounts: {qty.tenure: 12}}
machinery-059: {asks: how_much, about: qty.homeoffice}
machinery-060: {asks: how_much, about: qty.homeoffice}
machinery-061: {asks: how_much, about: qty.homeoffice}
machinery-062: {asks: how_much, about: qty.hotel}
machinery-063: {asks: how_much, about: qty.hotel}
machinery-064: {asks: how_much, about: qty.hotel, conditions: {cond.fair: true}}
machinery-065: {asks: how_much, about: qty.meal}
machinery-066: {asks: how_much, about: qty.meal}
machinery-067: {asks: how_much, about: qty.mileage}
machinery-068: {asks: how_much, about: qty.retention, role: role.service}
machinery-069: {asks: may, about: act.usb}
machinery-070: {asks: may, about: act.usb}
machinery-071: {asks: may, about: act.usb, role: role.service}
machinery-072: {asks: may, about: act.business, amounts: {qty.flight: 12}}
machinery-073: {asks: may, about: act.business, amounts: {qty.flight: 7}}
machinery-074: {asks: may, about: act.business, amounts: {qty.flight: 7}}
machinery-075: {asks: may, about: act.gift, amounts: {qty.gift: 45}}
machinery-076: {asks: may, about: act.prepay}
machinery-077: {asks: may, about: act.ai}
machinery-078: {asks: may, about: act.sidejob}
machinery-079: {asks: may, about: act.abroad}
machinery-080: {asks: may, about: act.forklift}
machinery-081: {asks: may, about: act.forklift, conditions: {cond.licence: true}}
machinery-082: {asks: may, about: act.forklift, conditions: {cond.licence: false}}
machinery-083: {asks: may, about: act.order, amounts: {qty.order: 2400}, conditions: {cond.ok-manager: true}}
machinery-084: {asks: may, about: act.order, amounts: {qty.order: 60000}, conditions: {cond.ok-head: true, cond.ok-cfo: false}}
machinery-085: {asks: may, about: act.usb, conditions: {cond.encrypted: true, cond.defence: false}}
machinery-086: {asks: may, about: act.usb, conditions: {cond.encrypted: true, cond.defence: true}}
machinery-087: {asks: must, about: act.sicknote, amounts: {qty.sick: 5}, conditions: {cond.statutory: true}}
machinery-088: {asks: may, about: act.ai, conditions: {cond.confidential: true}}
machinery-089: {asks: may, about: act.abroad, amounts: {qty.abroad: 8}, conditions: {cond.ok-hr: true}}
machinery-090: {asks: must, about: act.quotes, amounts: {qty.order: 30000}, conditions: {cond.framework: true, cond.related: true}}
machinery-091: {asks: must, about: act.shoes, conditions: {cond.walkway: true}}
machinery-092: {asks: must, about: act.repayment, amounts: {qty.course: 9000}, conditions: {cond.course-ordered: true}}
machinery-093: {asks: how_much, about: qty.hotel, day: 2023-03-14}
machinery-094: {asks: may, about: act.ai, day: 2024-11-15}
machinery-095: {asks: how_much, about: qty.mileage, day: 2022-05-10}
machinery-098: {asks: may, about: act.parking, conditions: {cond.combustion: true}, day: 2035-03-01}
machinery-118: {asks: may, about: act.prepay}
machinery-119: {asks: may, about: act.prepay, role: role.buyer}
machinery-121: {asks: may, about: act.order, amounts: {qty.order: 450}}
machinery-122: {asks: may, about: act.order, amounts: {qty.order: 4500}}
machinery-123: {asks: how_much, about: qty.vacation}
machinery-124: {asks: how_much, about: qty.vacation, scope: site.stuttgart}
machinery-125: {asks: may, about: act.forklift}
machinery-126: {asks: may, about: act.forklift, conditions: {cond.licence: true}}
machinery-127: {asks: may, about: act.business, amounts: {qty.flight: 10}}
machinery-128: {asks: may, about: act.business, amounts: {qty.flight: 4}}
machinery-129: {asks: may, about: act.cabinet}
machinery-130: {asks: may, about: act.cabinet, role: role.electrician}
