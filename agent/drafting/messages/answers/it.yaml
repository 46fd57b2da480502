quoted: "«{text}»"
and: e
or: o
say_yes: "Sì, {clause}"
say_no: "No, {clause}"
allowed: è consentito
unforbidden: nessuna regola lo vieta in questo caso
forbidden: non è consentito
blocked: non è possibile finché vale {states}
but_only_if: ma solo se {terms}
allowed_only_if: è consentito solo se {terms}
unless: "{clause}, salvo se {terms}"
allowed_unless: salvo se {terms}
present_one: vale {names}
present_many: valgono {names}
absent_one: non vale {names}
absent_many: non vale nulla tra {names}
one_of_types: il caso rientra in {names}
none_of_types: il caso non rientra in {names}
or_if: ", oppure se "
or_unless: ", oppure se "
understood: "Ho capito: {parts}."
substituted: "Le sue regole non parlano di {words}; se si tratta di un’altra azione, questa risposta non vale."
ambiguous_amount: "{amount} si può leggere in due modi, e la risposta dipende da questo."
role: ruolo {names}
any_role: qualsiasi ruolo
action: azione {name}
assumed: "Ripreso dalle sue indicazioni: {terms}."
only_as: "Ciò vale solo se agisce nel ruolo {roles}."
only_as_named: "Ogni autorizzazione vale solo se agisce nel ruolo a cui è concessa."
rule_permits: La regola {name} lo consente per {roles}
rule_forbids: La regola {name} lo vieta per {roles}
exception_permits: L'eccezione {name} prevale su {targets} e lo consente
exception_forbids: L'eccezione {name} prevale su {targets} e lo vieta
under_conditions: "{clause} a certe condizioni"
this_rule: questa regola
this_exception: questa eccezione
if: "{clause} se {terms}"
ruled_out: "{name} non si applica in questo caso"
can_block: "Il sistema blocca l'azione in caso di: {states}."
who_may: "Chi può {action}:"
who_yes: "Consentito: {roles}"
who_conditional: "{roles}: {clause}"
who_no: "Non consentito: {roles}"
fault_blocks: "Blocca: {names}."
fault_remedy: "Per risolvere: {names}."
fault_team: "Responsabile: {names}."
and_more: "… e altri {count}"
list_cut: L'elenco è abbreviato; ce ne sono altri.
passage: "I documenti dicono:"
passage_no_rule: "Nessuna regola verificata copre questo caso. I documenti dicono:"
other_addressees: "Nota: questo passo si rivolge a un altro ruolo ({roles})."
has_exception: "Attenzione all'eccezione {name}"
excerpt_cut: La sezione continua e può porre altre condizioni.
which_role: "Dipende dal ruolo. Di quale si tratta per {action}?"
which_action: "Di che cosa si tratta?"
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
