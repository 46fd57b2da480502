unreviewed: Dazu steht in den Dokumenten etwas, das noch niemand geprüft hat und das die Antwort ändern könnte.
not_reviewed: "Noch nicht geprüft:"
