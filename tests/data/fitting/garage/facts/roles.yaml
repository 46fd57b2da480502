entities:
  - {"key": "role.staff", "type": "Role", "name": "Collaborateur", "labels": {"it": "collaboratore"}}
  - {"key": "role.seller", "type": "Role", "name": "Vendeur", "labels": {"it": "venditore"}}
  - {"key": "role.manager", "type": "Role", "name": "Chef des ventes", "labels": {"it": "responsabile vendite"}}
  - {"key": "role.mechanic", "type": "Role", "name": "Mécanicien", "labels": {"it": "meccanico"}}
  - {"key": "role.apprentice", "type": "Role", "name": "Apprenti", "labels": {"it": "apprendista"}}
relations:
  - {"from": "role.seller", "type": "INHERITS", "to": "role.staff", "source": "docs/fr/organisation.md"}
  - {"from": "role.manager", "type": "INHERITS", "to": "role.seller", "source": "docs/fr/organisation.md"}
  - {"from": "role.mechanic", "type": "INHERITS", "to": "role.staff", "source": "docs/fr/organisation.md"}
  - {"from": "role.apprentice", "type": "INHERITS", "to": "role.mechanic", "source": "docs/fr/organisation.md"}
