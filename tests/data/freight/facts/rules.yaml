entities:
  - key: rule.forklift-warehouse
    type: Rule
    name: Staplerfahren mit Ausweis
    effect: permit
    source: docs/lager/hallenordnung.md
    quote: Lagermitarbeitende dürfen Stapler fahren, wenn sie einen gültigen Staplerausweis besitzen.
  - key: rule.forklift-temp
    type: Rule
    name: Kein Stapler für Temporäre
    effect: forbid
    source: docs/lager/hallenordnung.md
    quote: Temporäre dürfen keinen Stapler fahren.
  - key: rule.forklift-others
    type: Rule
    name: No forklifts outside the warehouse profiles
    effect: forbid
    source: docs/company/who-does-what.md
    quote: Employees outside the warehouse profiles must not drive a forklift, however short the distance.
  - key: rule.stock-lead
    type: Rule
    name: Korrekturen durch Schichtleiter
    effect: permit
    source: docs/lager/bestandsfuehrung.md
    quote: Schichtleiter dürfen den Bestand korrigieren.
  - key: rule.stock-warehouse
    type: Rule
    name: Keine Korrekturen durch Lagermitarbeitende
    effect: forbid
    source: docs/lager/bestandsfuehrung.md
    quote: Lagermitarbeitende dürfen keine Bestandskorrekturen buchen.
  - key: rule.hazmat
    type: Rule
    name: Gefahrgut mit Schulung
    effect: permit
    source: docs/lager/hallenordnung.md
    quote: Lagermitarbeitende und Chauffeure dürfen Gefahrgut verladen, sofern ihre ADR-Schulung gültig ist.
  - key: rule.scrap
    type: Rule
    name: Entsorgung mit Zustimmung
    effect: permit
    source: docs/lager/bestandsfuehrung.md
    quote: Schichtleiter und Schadensachbearbeiter dürfen beschädigte Ware entsorgen, wenn die schriftliche Zustimmung des Eigentümers vorliegt.
  - key: rule.seal-declarant
    type: Rule
    name: Plomben durch Deklaranten
    effect: permit
    source: docs/customs/zollweisung.md
    quote: Zolldeklaranten dürfen Zollplomben entfernen.
  - key: rule.seal-others
    type: Rule
    name: Plomben bleiben dran
    effect: forbid
    source: docs/customs/zollweisung.md
    quote: Allen übrigen Mitarbeitenden ist das Entfernen einer Zollplombe untersagt.
  - key: rule.release
    type: Rule
    name: Keine Herausgabe vor Verzollung
    effect: forbid
    source: docs/customs/zollweisung.md
    quote: Mitarbeitende dürfen unverzollte Ware nicht herausgeben.
  - key: rule.amend
    type: Rule
    name: Berichtigung durch Deklaranten
    effect: permit
    source: docs/customs/zollweisung.md
    quote: Zolldeklaranten dürfen eine Zollanmeldung berichtigen.
  - key: rule.subcontract
    type: Rule
    name: Subcontracting to approved carriers
    effect: permit
    source: docs/transport/dispatch-manual.md
    quote: Dispatchers may subcontract a tour, provided the carrier is on the approved list.
  - key: rule.waive
    type: Rule
    name: Waivers by dispatch
    effect: permit
    source: docs/transport/dispatch-manual.md
    quote: Dispatchers may waive the waiting-time charge.
  - key: rule.waive-basic
    type: Rule
    name: No waivers on Basic Liability orders
    effect: forbid
    source: docs/claims/cover-and-claims.md
    quote: Dispatchers must not waive the waiting-time charge on orders with Basic Liability cover.
  - key: rule.settle-claims
    type: Rule
    name: Settlement by the claims desk
    effect: permit
    source: docs/claims/cover-and-claims.md
    quote: Claims handlers may settle a damage claim under All Risk or Valuables cover if photos of the damage are on file.
  - key: rule.settle-others
    type: Rule
    name: No settlements outside the claims desk
    effect: forbid
    source: docs/company/who-does-what.md
    quote: Employees must not settle a damage claim with a customer; that is the business of the claims desk.
  - key: rule.drop
    type: Rule
    name: Zustellung nur gegen Unterschrift
    effect: forbid
    source: docs/transport/fahrerhandbuch.html
    quote: Chauffeure dürfen eine Sendung nicht ohne Unterschrift abstellen.
  - key: rule.park
    type: Rule
    name: Valoren nachts nicht unbewacht
    effect: forbid
    source: docs/transport/fahrerhandbuch.html
    quote: Chauffeure dürfen einen beladenen Lastwagen nicht über Nacht parkieren, wenn der Platz unbewacht ist und die Ladung unter Valorendeckung reist.
relations:
  - {from: rule.forklift-warehouse, type: GOVERNS, to: act.forklift, source: docs/lager/hallenordnung.md}
  - {from: rule.forklift-warehouse, type: APPLIES_TO, to: role.warehouse, source: docs/lager/hallenordnung.md}
  - {from: rule.forklift-warehouse, type: REQUIRES, to: cond.licence, source: docs/lager/hallenordnung.md}
  - {from: rule.forklift-temp, type: GOVERNS, to: act.forklift, source: docs/lager/hallenordnung.md}
  - {from: rule.forklift-temp, type: APPLIES_TO, to: role.temp, source: docs/lager/hallenordnung.md}
  - {from: rule.forklift-others, type: GOVERNS, to: act.forklift, source: docs/company/who-does-what.md}
  - {from: rule.forklift-others, type: APPLIES_TO, to: role.employee, source: docs/company/who-does-what.md}
  - {from: rule.stock-lead, type: GOVERNS, to: act.stock, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.stock-lead, type: APPLIES_TO, to: role.shift-lead, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.stock-warehouse, type: GOVERNS, to: act.stock, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.stock-warehouse, type: APPLIES_TO, to: role.warehouse, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.hazmat, type: GOVERNS, to: act.hazmat, source: docs/lager/hallenordnung.md}
  - {from: rule.hazmat, type: APPLIES_TO, to: role.warehouse, source: docs/lager/hallenordnung.md}
  - {from: rule.hazmat, type: APPLIES_TO, to: role.driver, source: docs/lager/hallenordnung.md}
  - {from: rule.hazmat, type: REQUIRES, to: cond.adr, source: docs/lager/hallenordnung.md}
  - {from: rule.scrap, type: GOVERNS, to: act.scrap, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.scrap, type: APPLIES_TO, to: role.shift-lead, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.scrap, type: APPLIES_TO, to: role.claims, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.scrap, type: REQUIRES, to: cond.consent, source: docs/lager/bestandsfuehrung.md}
  - {from: rule.seal-declarant, type: GOVERNS, to: act.seal, source: docs/customs/zollweisung.md}
  - {from: rule.seal-declarant, type: APPLIES_TO, to: role.declarant, source: docs/customs/zollweisung.md}
  - {from: rule.seal-others, type: GOVERNS, to: act.seal, source: docs/customs/zollweisung.md}
  - {from: rule.seal-others, type: APPLIES_TO, to: role.employee, source: docs/customs/zollweisung.md}
  - {from: rule.release, type: GOVERNS, to: act.release, source: docs/customs/zollweisung.md}
  - {from: rule.release, type: APPLIES_TO, to: role.employee, source: docs/customs/zollweisung.md}
  - {from: rule.amend, type: GOVERNS, to: act.amend, source: docs/customs/zollweisung.md}
  - {from: rule.amend, type: APPLIES_TO, to: role.declarant, source: docs/customs/zollweisung.md}
  - {from: rule.subcontract, type: GOVERNS, to: act.subcontract, source: docs/transport/dispatch-manual.md}
  - {from: rule.subcontract, type: APPLIES_TO, to: role.dispatcher, source: docs/transport/dispatch-manual.md}
  - {from: rule.subcontract, type: REQUIRES, to: cond.approved, source: docs/transport/dispatch-manual.md}
  - {from: rule.waive, type: GOVERNS, to: act.waive, source: docs/transport/dispatch-manual.md}
  - {from: rule.waive, type: APPLIES_TO, to: role.dispatcher, source: docs/transport/dispatch-manual.md}
  - {from: rule.waive-basic, type: GOVERNS, to: act.waive, source: docs/claims/cover-and-claims.md}
  - {from: rule.waive-basic, type: APPLIES_TO, to: role.dispatcher, source: docs/claims/cover-and-claims.md}
  - {from: rule.waive-basic, type: LIMITED_TO, to: ins.basic, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-claims, type: GOVERNS, to: act.settle, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-claims, type: APPLIES_TO, to: role.claims, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-claims, type: REQUIRES, to: cond.photos, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-claims, type: LIMITED_TO, to: ins.allrisk, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-claims, type: LIMITED_TO, to: ins.valuables, source: docs/claims/cover-and-claims.md}
  - {from: rule.settle-others, type: GOVERNS, to: act.settle, source: docs/company/who-does-what.md}
  - {from: rule.settle-others, type: APPLIES_TO, to: role.employee, source: docs/company/who-does-what.md}
  - {from: rule.drop, type: GOVERNS, to: act.drop, source: docs/transport/fahrerhandbuch.html}
  - {from: rule.drop, type: APPLIES_TO, to: role.driver, source: docs/transport/fahrerhandbuch.html}
  - {from: rule.park, type: GOVERNS, to: act.park, source: docs/transport/fahrerhandbuch.html}
  - {from: rule.park, type: APPLIES_TO, to: role.driver, source: docs/transport/fahrerhandbuch.html}
  - {from: rule.park, type: REQUIRES, to: cond.unguarded, source: docs/transport/fahrerhandbuch.html}
  - {from: rule.park, type: LIMITED_TO, to: ins.valuables, source: docs/transport/fahrerhandbuch.html}
