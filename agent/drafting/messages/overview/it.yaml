overview_yes: "Consentito:"
overview_conditional: "Consentito a determinate condizioni:"
overview_no: "Non consentito:"
overview_area: solo l'ambito richiesto
overview_entry: "{action}: {clause}"
overview_blockers: "Bloccato dal sistema in caso di: {states}."
overview_cut: "Altre azioni che non ho esaminato: {count}. Può chiedere di un ambito o di una singola azione."
overview_rest: "Per tutto ciò che non è elencato, chieda pure: può essere consentito oppure no."
overview_which_role: Dipende dal ruolo. Di quale si tratta?
overview_known_roles: Le mie regole valgono per questi ruoli. Si tratta di uno di essi? Altrimenti deve rispondere una persona.
overview_unchecked: "I documenti dicono di più; chieda prima."
overview_held_back: "In sospeso, perché i documenti contengono passaggi non verificati:"
