quoted: "«{text}»"
and: und
or: oder
fault_blocks: "Blockiert: {names}."
fault_remedy: "Behebung: {names}."
fault_team: "Zuständig: {names}."
and_more: "… und {count} weitere"
list_cut: Die Liste ist gekürzt; es gibt weitere.
passage: "In den Dokumenten steht:"
passage_no_rule: "Dazu gibt es keine geprüfte Regel. In den Dokumenten steht:"
other_addressees: "Hinweis: Diese Stelle richtet sich an eine andere Rolle ({roles})."
has_exception: "Zu beachten ist die Ausnahme {name}"
second_passage: "Dazu auch:"
excerpt_cut: Der Abschnitt geht weiter und kann weitere Bedingungen nennen.
which_role: "Das hängt von der Rolle ab. Um welche geht es bei {action}?"
which_action: "Was davon ist gemeint?"
which_day: "Die Antwort hängt vom Tag ab. Welcher Tag ist gemeint? Bitte nennen Sie das Datum, etwa 14.03.2025, oder schreiben Sie «heute»."
this_action: "Ist das gemeint?"
no_evidence: In den Dokumenten, die Sie lesen dürfen, habe ich keine verlässliche Antwort gefunden.
no_rule: Ich habe keine Regel gefunden, die das für diese Rolle festlegt.
conflict: Die Regeln zu {action} widersprechen sich hier; das muss eine Person entscheiden.
doubtful: Eine Regel oder Angabe, von der das abhängt, hat sich geändert oder ist unvollständig und muss zuerst geprüft werden.
too_complex: Das hängt von zu vielen offenen Bedingungen ab, um es verlässlich zu beantworten.
reply_too_long: Die ganze Antwort ist zu lang für eine Nachricht, und ein Teil davon könnte irreführen.
timed_out: Ich konnte nicht rechtzeitig eine verlässliche Antwort ermitteln.
gate_failed: Mein Entwurf hat die Prüfung nicht bestanden; ich gebe ihn deshalb nicht weiter.
graph_down: Die Regeln lassen sich im Moment nicht abfragen; ich kann deshalb nicht verlässlich antworten.
nearest: "Die ähnlichsten Stellen, die die Frage vielleicht nicht beantworten:"
ticket_queued: Ich habe das Ticket {id} für den Service Desk eröffnet.
ticket_stored: Das Ticket {id} ist nur in Proviso gespeichert. Es ist kein Service Desk angebunden, also wurde niemand benachrichtigt.
ticket_none: Es wurde kein Ticket eröffnet.
