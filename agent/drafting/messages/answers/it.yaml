quoted: "«{text}»"
and: e
or: o
fault_blocks: "Blocca: {names}."
fault_remedy: "Per risolvere: {names}."
fault_team: "Responsabile: {names}."
and_more: "… e altri {count}"
list_cut: L'elenco è abbreviato; ce ne sono altri.
passage: "I documenti dicono:"
passage_no_rule: "Nessuna regola verificata copre questo caso. I documenti dicono:"
other_addressees: "Nota: questo passo si rivolge a un altro ruolo ({roles})."
has_exception: "Attenzione all'eccezione {name}"
second_passage: "Sullo stesso tema:"
excerpt_cut: La sezione continua e può porre altre condizioni.
which_role: "Dipende dal ruolo. Di quale si tratta per {action}?"
which_action: "Di che cosa si tratta?"
which_day: "La risposta dipende dal giorno. Di quale giorno si tratta? Indichi la data, per esempio 14.03.2025, oppure scriva «oggi»."
this_action: "Si tratta di questo?"
no_evidence: Non ho trovato una risposta affidabile nei documenti che può leggere.
no_rule: Non ho trovato una regola che lo stabilisca per questo ruolo.
conflict: Le regole su {action} qui si contraddicono; deve decidere una persona.
doubtful: Una regola o un'informazione da cui ciò dipende è cambiata o è incompleta e va prima verificata.
too_complex: Dipende da troppe condizioni aperte per una risposta affidabile.
reply_too_long: La risposta completa è troppo lunga per un messaggio, e una sua parte potrebbe trarre in inganno.
timed_out: Non ho potuto elaborare in tempo una risposta affidabile.
gate_failed: La mia bozza non ha superato i controlli, quindi non la trasmetto.
graph_down: Al momento non è possibile consultare le regole, quindi non posso rispondere in modo affidabile.
nearest: "I passaggi più vicini, che forse non rispondono alla domanda:"
ticket_queued: Ho aperto il ticket {id} per il service desk.
ticket_stored: Il ticket {id} è salvato solo in Proviso. Nessun service desk è collegato, quindi nessuno è stato avvisato.
ticket_none: Non è stato aperto alcun ticket.
