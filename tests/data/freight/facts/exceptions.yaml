entities:
  - key: exc.forklift-inducted
    type: Exception
    name: Interinali dopo l'introduzione
    effect: permit
    source: docs/ticino/deposito-stabio.md
    quote: Gli interinali con un patentino valido che hanno concluso l'introduzione in sede possono mettersi alla guida del carrello elevatore.
  - key: exc.stock-small
    type: Exception
    name: Kleine Mengenabweichungen
    effect: permit
    source: docs/lager/schichtrapport-kw14.md
    quote: Hat eine zweite Person nachgezählt und ist die Abweichung höchstens CHF 200 wert, kann das Hallenpersonal die Menge im System selbst berichtigen.
  - key: exc.stock-bonded
    type: Exception
    name: Nessuna rettifica in deposito doganale
    effect: forbid
    source: docs/ticino/deposito-stabio.md
    quote: Per la merce in deposito doganale il personale di magazzino non rettifica mai le quantità da solo, nemmeno per piccole differenze già ricontate.
  - key: exc.seal-ordered
    type: Exception
    name: Öffnung auf Anordnung
    effect: permit
    source: docs/lager/schichtrapport-kw14.md
    quote: Ordnet ein Zollbeamter es an, nimmt das Fahrpersonal den amtlichen Verschluss selbst ab.
  - key: exc.subcontract-valuables
    type: Exception
    name: Valuables stay on our own trucks
    effect: forbid
    source: docs/claims/cover-and-claims.md
    quote: Freight under Valuables cover must not be passed to a third-party haulier, even one we have vetted.
  - key: exc.subcontract-escort
    type: Exception
    name: Partenaire sous escorte
    effect: permit
    source: docs/romandie/consignes-bussigny.md
    quote: Les envois sous couverture Valeurs peuvent malgré tout être confiés à un transporteur partenaire agréé si une escorte de sécurité accompagne le véhicule.
  - key: exc.drop-authorised
    type: Exception
    name: Dépôt autorisé par le destinataire
    effect: permit
    source: docs/romandie/consignes-bussigny.md
    quote: Lorsque le destinataire a donné une autorisation de dépôt, le conducteur peut laisser la marchandise à l'endroit convenu sans faire signer.
  - key: exc.drop-insured
    type: Exception
    name: Insured freight is handed over in person
    effect: forbid
    source: docs/claims/cover-and-claims.md
    quote: Consignments insured as All Risk or Valuables are never left unattended at the door, whatever the recipient has authorised.
relations:
  - {from: exc.forklift-inducted, type: OVERRIDES, to: rule.forklift-temp, source: docs/ticino/deposito-stabio.md}
  - {from: exc.forklift-inducted, type: APPLIES_TO, to: role.temp, source: docs/ticino/deposito-stabio.md}
  - {from: exc.forklift-inducted, type: REQUIRES, to: cond.licence, source: docs/ticino/deposito-stabio.md}
  - {from: exc.forklift-inducted, type: REQUIRES, to: cond.induction, source: docs/ticino/deposito-stabio.md}
  - {from: exc.stock-small, type: OVERRIDES, to: rule.stock-warehouse, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.stock-small, type: REQUIRES, to: cond.recount, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.stock-small, type: REQUIRES, to: cond.small, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.stock-bonded, type: OVERRIDES, to: exc.stock-small, source: docs/ticino/deposito-stabio.md}
  - {from: exc.stock-bonded, type: REQUIRES, to: cond.bonded, source: docs/ticino/deposito-stabio.md}
  - {from: exc.seal-ordered, type: OVERRIDES, to: rule.seal-others, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.seal-ordered, type: APPLIES_TO, to: role.driver, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.seal-ordered, type: REQUIRES, to: cond.officer, source: docs/lager/schichtrapport-kw14.md}
  - {from: exc.subcontract-valuables, type: OVERRIDES, to: rule.subcontract, source: docs/claims/cover-and-claims.md}
  - {from: exc.subcontract-valuables, type: LIMITED_TO, to: ins.valuables, source: docs/claims/cover-and-claims.md}
  - {from: exc.subcontract-escort, type: OVERRIDES, to: exc.subcontract-valuables, source: docs/romandie/consignes-bussigny.md}
  - {from: exc.subcontract-escort, type: REQUIRES, to: cond.escort, source: docs/romandie/consignes-bussigny.md}
  - {from: exc.drop-authorised, type: OVERRIDES, to: rule.drop, source: docs/romandie/consignes-bussigny.md}
  - {from: exc.drop-authorised, type: REQUIRES, to: cond.drop-auth, source: docs/romandie/consignes-bussigny.md}
  - {from: exc.drop-insured, type: OVERRIDES, to: exc.drop-authorised, source: docs/claims/cover-and-claims.md}
  - {from: exc.drop-insured, type: LIMITED_TO, to: ins.allrisk, source: docs/claims/cover-and-claims.md}
  - {from: exc.drop-insured, type: LIMITED_TO, to: ins.valuables, source: docs/claims/cover-and-claims.md}
