entities:
- key: cond.escort
  type: Condition
  name: Accompagné d'un fromager
  source: docs/sites/bulle/reglement-du-site.md
  quote: Les autres collaborateurs ne peuvent entrer dans les caves d'affinage qu'accompagnés
    d'un fromager.
- key: exc.oncall-bulle
  type: Exception
  name: Piquet à Bulle
  effect: set
  value: 65
  source: docs/sites/bulle/reglement-du-site.md
  quote: À Bulle, l'indemnité de piquet est portée à CHF 65 par jour, en dérogation
    au montant du groupe.
- key: rule.cellar-cheesemaker
  type: Rule
  name: Accès des fromagers aux caves
  effect: permit
  source: docs/sites/bulle/reglement-du-site.md
  quote: Les fromagers ont librement accès aux caves d'affinage.
- key: rule.cellar-others
  type: Rule
  name: Accès accompagné aux caves
  effect: permit
  source: docs/sites/bulle/reglement-du-site.md
  quote: Les autres collaborateurs ne peuvent entrer dans les caves d'affinage qu'accompagnés
    d'un fromager.
relations:
- from: exc.oncall-bulle
  type: OVERRIDES
  to: rule.oncall
  source: docs/sites/bulle/reglement-du-site.md
- from: exc.oncall-bulle
  type: LIMITED_TO
  to: site.bulle
  source: docs/sites/bulle/reglement-du-site.md
- from: rule.cellar-cheesemaker
  type: GOVERNS
  to: action.cellar
  source: docs/sites/bulle/reglement-du-site.md
- from: rule.cellar-cheesemaker
  type: APPLIES_TO
  to: role.cheesemaker
  source: docs/sites/bulle/reglement-du-site.md
- from: rule.cellar-others
  type: GOVERNS
  to: action.cellar
  source: docs/sites/bulle/reglement-du-site.md
- from: rule.cellar-others
  type: APPLIES_TO
  to: role.employee
  source: docs/sites/bulle/reglement-du-site.md
- from: rule.cellar-others
  type: REQUIRES
  to: cond.escort
  source: docs/sites/bulle/reglement-du-site.md
