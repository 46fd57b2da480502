entities:
  - {"key": "exc.leasing-seller", "type": "Exception", "name": "Signer un contrat de leasing: autorisé (Vendeur, exception)", "effect": "permit", "source": "docs/fr/notes-de-direction.md", "quote": "Un vendeur peut désormais signer un contrat de leasing si la solvabilité du client a été vérifiée."}
  - {"key": "exc.lift-mechanic", "type": "Exception", "name": "Utiliser le pont élévateur à titre privé: autorisé (Mécanicien, exception)", "effect": "permit", "source": "docs/fr/notes-de-direction.md", "quote": "Les mécaniciens peuvent utiliser le pont élévateur à titre privé en dehors des heures d'ouverture, à condition qu'un collègue soit présent."}
  - {"key": "exc.battery-mechanic", "type": "Exception", "name": "Riparare una batteria ad alta tensione: interdit (Mécanicien, exception)", "effect": "forbid", "source": "docs/it/sicurezza-e-formazione.md", "quote": "Se la batteria ad alta tensione è stata danneggiata in un incidente, nemmeno i meccanici certificati possono ripararla."}
  - {"key": "exc.parts-apprentice", "type": "Exception", "name": "Ordinare pezzi di ricambio: interdit (Apprenti, exception)", "effect": "forbid", "source": "docs/it/sicurezza-e-formazione.md", "quote": "Gli apprendisti non possono ordinare pezzi di ricambio."}
relations:
  - {"from": "exc.leasing-seller", "type": "OVERRIDES", "to": "rule.leasing-staff", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.leasing-seller", "type": "APPLIES_TO", "to": "role.seller", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.leasing-seller", "type": "REQUIRES", "to": "cond.credit", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.lift-mechanic", "type": "OVERRIDES", "to": "rule.lift-staff", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.lift-mechanic", "type": "APPLIES_TO", "to": "role.mechanic", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.lift-mechanic", "type": "REQUIRES", "to": "cond.afterhours", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.lift-mechanic", "type": "REQUIRES", "to": "cond.second", "source": "docs/fr/notes-de-direction.md"}
  - {"from": "exc.battery-mechanic", "type": "OVERRIDES", "to": "rule.battery-mechanic", "source": "docs/it/sicurezza-e-formazione.md"}
  - {"from": "exc.battery-mechanic", "type": "APPLIES_TO", "to": "role.mechanic", "source": "docs/it/sicurezza-e-formazione.md"}
  - {"from": "exc.battery-mechanic", "type": "REQUIRES", "to": "cond.damaged", "source": "docs/it/sicurezza-e-formazione.md"}
  - {"from": "exc.parts-apprentice", "type": "OVERRIDES", "to": "rule.parts-mechanic", "source": "docs/it/sicurezza-e-formazione.md"}
  - {"from": "exc.parts-apprentice", "type": "APPLIES_TO", "to": "role.apprentice", "source": "docs/it/sicurezza-e-formazione.md"}
