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
role: ruolo {names}
any_role: qualsiasi ruolo
action: azione {name}
assumed: "Ripreso dalle sue indicazioni: {terms}."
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
gate_failed: La mia bozza non ha superato i controlli, quindi non la trasmetto.
graph_down: Al momento non è possibile consultare le regole, quindi non posso rispondere in modo affidabile.
nearest: "I passaggi più vicini, che forse non rispondono alla domanda:"
ticket_queued: Ho aperto il ticket {id} per il service desk.
ticket_stored: Il ticket {id} è salvato solo in Proviso. Nessun service desk è collegato, quindi nessuno è stato avvisato.
ticket_none: Non è stato aperto alcun ticket.
ask_condition: "Vale {name}?"
ask_insurance: "In che cosa rientra il caso?"
choice_yes: "Sì"
choice_no: "No"
choice_unknown: "Non lo so"
choice_other: "Altro"
choice_human: "Chiedere a una persona"
choice_helpful: "Utile"
choice_wrong: "Sbagliato"
choice_share: "Condividi"
greeting: "Buongiorno! Che cosa desidera sapere?"
thanks: "Prego. Chieda pure quando vuole."
help: "Mi chieda che cosa può fare, come si fa qualcosa o che cosa significa un codice di errore. Rispondo in base ai documenti che può leggere, citandoli. Se non sono sicuro, apro un ticket per il service desk."
incomplete: "Non so a che cosa si riferisca. Ponga la domanda per intero, per favore."
unclear_reply: "Non capisco che cosa significhi per l'ultima domanda e non ne ho tenuto conto. Può porre una domanda completa, con il punto interrogativo, o chiedere a una persona."
no_topic: "Di che cosa si tratta? Mi ponga prima la domanda; poi potrò inoltrarla al service desk."
requested: "Se ne deve occupare una persona."
ticket_earlier: "Per questo è già aperto il ticket {id}."
ticket_delivered: "Al service desk il ticket {id} ha il numero {number}."
ticket_failed: "Non ho potuto confermare che il ticket {id} sia arrivato al service desk. È salvato, ma lo contatti direttamente."
ticket_resolved: "Il service desk ha risolto il ticket {id}."
answer_follows: "La risposta segue in un messaggio diretto."
unavailable: "Proviso al momento non è disponibile. Riprovi più tardi o contatti il service desk."
delayed: "Al momento non posso rispondere. Il messaggio è salvato e continuo a provare."
no_access: "Proviso non è configurato per questo account. Contatti il service desk."
too_fast: "Sono più di {limit} messaggi in un minuto. Attenda un minuto, poi invii di nuovo quelli senza risposta."
too_long: "La domanda supera i {limit} caratteri. La accorci, per favore."
expired: "Questa risposta non è più attuale o appartiene a un'altra persona. Ponga di nuovo la domanda."
noted_helpful: "Grazie, ne ho preso nota."
noted_wrong: "Grazie, ho segnato la risposta come sbagliata. Se ne deve occupare una persona?"
shared_heading: "{question} (risposta tratta dai documenti che tutti possono leggere)"
share_done: "Condiviso."
share_differs: "Condiviso. La risposta è tratta dai documenti che tutti possono leggere e differisce dalla sua."
share_no_answer: "Non condiviso: i documenti che tutti possono leggere non danno una risposta."
share_outsiders: "Non condiviso: non posso confermare che tutti i presenti possano leggere i documenti interni."
share_failed: "Non condiviso: lì non posso scrivere. Proviso ne è membro?"
unreachable: "Non posso scriverle in privato. Apra una chat con Proviso e ponga lì la domanda."
