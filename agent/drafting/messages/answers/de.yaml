quoted: "«{text}»"
and: und
or: oder
say_yes: "Ja, {clause}"
say_no: "Nein, {clause}"
allowed: das ist erlaubt
unforbidden: keine Regel verbietet es in diesem Fall
forbidden: das ist nicht erlaubt
blocked: das ist nicht möglich, solange {states} zutrifft
but_only_if: aber nur wenn {terms}
allowed_only_if: das ist nur erlaubt, wenn {terms}
unless: "{clause}, ausser wenn {terms}"
allowed_unless: ausser wenn {terms}
present_one: "{names} zutrifft"
present_many: "{names} zutreffen"
absent_one: "{names} nicht zutrifft"
absent_many: nichts von {names} zutrifft
one_of_types: der Fall unter {names} fällt
none_of_types: der Fall nicht unter {names} fällt
or_if: ", oder wenn "
or_unless: ", oder wenn "
understood: "Verstanden: {parts}."
substituted: "Von {words} ist in ihren Regeln nicht die Rede; ist eine andere Aktion gemeint, gilt diese Antwort nicht."
ambiguous_amount: "{amount} lässt sich auf zwei Arten lesen, und die Antwort hängt davon ab."
role: Rolle {names}
any_role: jede Rolle
action: Aktion {name}
assumed: "Aus Ihren Angaben übernommen, dass {terms}."
only_as: "Das gilt nur, wenn Sie in der Rolle {roles} handeln."
only_as_named: "Jede Erlaubnis gilt nur, wenn Sie in der Rolle handeln, für die sie erteilt ist."
rule_permits: Regel {name} erlaubt es für {roles}
rule_forbids: Regel {name} verbietet es für {roles}
exception_permits: Ausnahme {name} hat Vorrang vor {targets} und erlaubt es
exception_forbids: Ausnahme {name} hat Vorrang vor {targets} und verbietet es
under_conditions: "{clause} unter Bedingungen"
this_rule: dieser Regel
this_exception: dieser Ausnahme
if: "{clause}, wenn {terms}"
ruled_out: "{name} greift in diesem Fall nicht"
can_block: "Das System blockiert die Aktion bei: {states}."
who_may: "Wer darf {action}:"
who_yes: "Erlaubt: {roles}"
who_conditional: "{roles}: {clause}"
who_no: "Nicht erlaubt: {roles}"
fault_blocks: "Blockiert: {names}."
fault_remedy: "Behebung: {names}."
fault_team: "Zuständig: {names}."
and_more: "… und {count} weitere"
list_cut: Die Liste ist gekürzt; es gibt weitere.
passage: "In den Dokumenten steht:"
passage_no_rule: "Dazu gibt es keine geprüfte Regel. In den Dokumenten steht:"
other_addressees: "Hinweis: Diese Stelle richtet sich an eine andere Rolle ({roles})."
has_exception: "Zu beachten ist die Ausnahme {name}"
excerpt_cut: Der Abschnitt geht weiter und kann weitere Bedingungen nennen.
which_role: "Das hängt von der Rolle ab. Um welche geht es bei {action}?"
which_action: "Was davon ist gemeint?"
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
