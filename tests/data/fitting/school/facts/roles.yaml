entities:
  - {"key": "role.staff", "type": "Role", "name": "Mitarbeitende", "labels": {"en": "staff member", "fr": "membre du personnel", "it": "membro del personale"}}
  - {"key": "role.teacher", "type": "Role", "name": "Lehrperson", "labels": {"en": "teacher", "fr": "enseignant", "it": "docente"}}
  - {"key": "role.trainee", "type": "Role", "name": "Lehrperson im Praktikum", "labels": {"en": "trainee teacher", "fr": "enseignant stagiaire", "it": "docente tirocinante"}}
  - {"key": "role.house", "type": "Role", "name": "Hausbetreuer", "labels": {"en": "houseparent", "fr": "éducateur d'internat", "it": "educatore del convitto"}}
  - {"key": "role.head", "type": "Role", "name": "Internatsleitung", "labels": {"en": "head of boarding", "fr": "responsable de l'internat", "it": "responsabile del convitto"}}
relations:
  - {"from": "role.teacher", "type": "INHERITS", "to": "role.staff", "source": "docs/organisation.md"}
  - {"from": "role.trainee", "type": "INHERITS", "to": "role.teacher", "source": "docs/organisation.md"}
  - {"from": "role.house", "type": "INHERITS", "to": "role.staff", "source": "docs/organisation.md"}
  - {"from": "role.head", "type": "INHERITS", "to": "role.house", "source": "docs/organisation.md"}
