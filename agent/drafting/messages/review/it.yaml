unreviewed: I documenti contengono al riguardo un passaggio che nessuno ha ancora verificato e che potrebbe cambiare la risposta.
not_reviewed: "Non ancora verificato:"
