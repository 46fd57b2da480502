entities:
- key: cond.ok-it
  type: Condition
  name: Approval of the IT Service Desk
  source: docs/it/acceptable-use.md
  quote: An encrypted USB stick may be connected with the approval of the IT Service
    Desk.
- key: cond.encrypted
  type: Condition
  name: Stick is encrypted
  source: docs/it/acceptable-use.md
  quote: An encrypted USB stick may be connected with the approval of the IT Service
    Desk.
- key: cond.company-phone
  type: Condition
  name: Company-issued device
  labels:
    de: Firmengerät
  source: docs/it/acceptable-use.md
  quote: As an exception, shift leaders and maintenance technicians may use a mobile
    phone in production if it is a company-issued device.
- key: exc.phone-company
  type: Exception
  name: Company phones on the shop floor
  effect: permit
  source: docs/it/acceptable-use.md
  quote: As an exception, shift leaders and maintenance technicians may use a mobile
    phone in production if it is a company-issued device.
- key: rule.usb
  type: Rule
  name: No USB sticks
  effect: forbid
  source: docs/it/acceptable-use.md
  quote: USB sticks may not be connected to company computers.
- key: exc.usb-ok
  type: Exception
  name: Approved encrypted sticks
  effect: permit
  source: docs/it/acceptable-use.md
  quote: An encrypted USB stick may be connected with the approval of the IT Service
    Desk.
relations:
- from: exc.phone-company
  type: OVERRIDES
  to: rule.phone
  source: docs/it/acceptable-use.md
- from: exc.phone-company
  type: APPLIES_TO
  to: role.shift-leader
  source: docs/it/acceptable-use.md
- from: exc.phone-company
  type: APPLIES_TO
  to: role.maintenance
  source: docs/it/acceptable-use.md
- from: exc.phone-company
  type: REQUIRES
  to: cond.company-phone
  source: docs/it/acceptable-use.md
- from: rule.usb
  type: GOVERNS
  to: action.usb
  source: docs/it/acceptable-use.md
- from: rule.usb
  type: APPLIES_TO
  to: role.employee
  source: docs/it/acceptable-use.md
- from: exc.usb-ok
  type: OVERRIDES
  to: rule.usb
  source: docs/it/acceptable-use.md
- from: exc.usb-ok
  type: REQUIRES
  to: cond.encrypted
  source: docs/it/acceptable-use.md
- from: exc.usb-ok
  type: REQUIRES
  to: cond.ok-it
  source: docs/it/acceptable-use.md
- from: cond.ok-it
  type: APPROVED_BY
  to: team.it
  source: docs/it/acceptable-use.md
