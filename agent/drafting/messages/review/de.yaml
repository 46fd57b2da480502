unreviewed: Dazu steht in den Dokumenten etwas, das noch niemand geprüft hat und das die Antwort ändern könnte.
not_reviewed: "Noch nicht geprüft:"
held_back: "Zu {action} kann ich noch nicht entscheiden: Die Dokumente sagen dazu mehr, und das hat noch niemand geprüft."
reviewed_rules: "Geprüft ist:"
may_change: "Diese Sätze können daran etwas ändern und sind noch nicht geprüft:"
more_unreviewed: "Weiteres steht in: {sections}"
