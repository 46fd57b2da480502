unreviewed: I documenti contengono al riguardo un passaggio che nessuno ha ancora verificato e che potrebbe cambiare la risposta.
not_reviewed: "Non ancora verificato:"
held_back: "Su {action} non posso ancora dare un verdetto: i documenti dicono di più, e nessuno l'ha verificato."
reviewed_rules: "Ciò che è verificato:"
may_change: "Queste frasi possono cambiare la risposta e non sono ancora state verificate:"
more_unreviewed: "Si veda anche: {sections}"
