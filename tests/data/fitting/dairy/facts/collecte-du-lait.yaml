entities:
- key: cond.next-round
  type: Condition
  name: Tournée suivante dans moins de 2 heures
  less_than: 2
  source: docs/logistics/collecte-du-lait.md
  quote: Le lavage n'est pas exigé si la tournée suivante commence dans moins de 2
    heures.
- key: cond.ok-logistics
  type: Condition
  name: Accord de la centrale logistique
  source: docs/logistics/collecte-du-lait.md
  quote: Un passager est toutefois admis avec l'accord de la centrale logistique.
- key: cond.inhibitor
  type: Condition
  name: Test des inhibiteurs négatif
  labels:
    de: Hemmstofftest negativ
  source: docs/logistics/collecte-du-lait.md
  quote: Le chauffeur ne peut décharger la citerne que si le test des inhibiteurs
    est négatif. En cas de doute, il s'adresse à l'Assurance qualité.
- key: rule.unload
  type: Rule
  name: Déchargement après le test
  effect: permit
  source: docs/logistics/collecte-du-lait.md
  quote: Le chauffeur ne peut décharger la citerne que si le test des inhibiteurs
    est négatif. En cas de doute, il s'adresse à l'Assurance qualité.
- key: rule.wash
  type: Rule
  name: Lavage après chaque tournée
  effect: require
  source: docs/logistics/collecte-du-lait.md
  quote: Le chauffeur doit laver la citerne après chaque tournée.
- key: exc.wash-short
  type: Exception
  name: Pas de lavage entre deux tournées rapprochées
  effect: waive
  source: docs/logistics/collecte-du-lait.md
  quote: Le lavage n'est pas exigé si la tournée suivante commence dans moins de 2
    heures.
- key: rule.passenger
  type: Rule
  name: Pas de passager
  effect: forbid
  source: docs/logistics/collecte-du-lait.md
  quote: Il est interdit aux chauffeurs de prendre un passager dans la cabine.
- key: exc.passenger-ok
  type: Exception
  name: Passager autorisé par la centrale
  effect: permit
  source: docs/logistics/collecte-du-lait.md
  quote: Un passager est toutefois admis avec l'accord de la centrale logistique.
relations:
- from: rule.unload
  type: GOVERNS
  to: action.unload
  source: docs/logistics/collecte-du-lait.md
- from: rule.unload
  type: APPLIES_TO
  to: role.driver
  source: docs/logistics/collecte-du-lait.md
- from: rule.unload
  type: REQUIRES
  to: cond.inhibitor
  source: docs/logistics/collecte-du-lait.md
- from: rule.unload
  type: REFERS_TO
  to: team.quality
  source: docs/logistics/collecte-du-lait.md
- from: rule.wash
  type: GOVERNS
  to: action.wash
  source: docs/logistics/collecte-du-lait.md
- from: rule.wash
  type: APPLIES_TO
  to: role.driver
  source: docs/logistics/collecte-du-lait.md
- from: exc.wash-short
  type: OVERRIDES
  to: rule.wash
  source: docs/logistics/collecte-du-lait.md
- from: exc.wash-short
  type: REQUIRES
  to: cond.next-round
  source: docs/logistics/collecte-du-lait.md
- from: rule.passenger
  type: GOVERNS
  to: action.passenger
  source: docs/logistics/collecte-du-lait.md
- from: rule.passenger
  type: APPLIES_TO
  to: role.driver
  source: docs/logistics/collecte-du-lait.md
- from: exc.passenger-ok
  type: OVERRIDES
  to: rule.passenger
  source: docs/logistics/collecte-du-lait.md
- from: exc.passenger-ok
  type: REQUIRES
  to: cond.ok-logistics
  source: docs/logistics/collecte-du-lait.md
- from: cond.next-round
  type: MEASURES
  to: qty.next-round
  source: docs/logistics/collecte-du-lait.md
- from: cond.ok-logistics
  type: APPROVED_BY
  to: team.logistics
  source: docs/logistics/collecte-du-lait.md
