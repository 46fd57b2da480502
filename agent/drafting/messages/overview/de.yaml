overview_yes: "Erlaubt:"
overview_conditional: "Unter Bedingungen erlaubt:"
overview_no: "Nicht erlaubt:"
overview_area: nur der Bereich, nach dem Sie gefragt haben
overview_entry: "{action}: {clause}"
overview_blockers: "Vom System blockiert bei: {states}."
overview_cut: "Weitere Aktionen, die ich nicht durchgegangen bin: {count}. Sie können nach einem Bereich oder einer einzelnen Aktion fragen."
overview_rest: "Bei allem, was nicht aufgeführt ist, fragen Sie bitte nach: Es kann erlaubt sein oder nicht."
overview_which_role: Das hängt von der Rolle ab. Um welche geht es?
overview_known_roles: Meine Regeln gelten für diese Rollen. Ist eine davon gemeint? Wenn nicht, muss ein Mensch antworten.
overview_unchecked: "Die Dokumente sagen dazu mehr; fragen Sie zuerst danach."
overview_held_back: "Offen, da die Dokumente dazu Ungeprüftes enthalten:"
