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
role: Rolle {names}
any_role: jede Rolle
action: Aktion {name}
assumed: "Aus Ihren Angaben übernommen, dass {terms}."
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
gate_failed: Mein Entwurf hat die Prüfung nicht bestanden; ich gebe ihn deshalb nicht weiter.
graph_down: Die Regeln lassen sich im Moment nicht abfragen; ich kann deshalb nicht verlässlich antworten.
nearest: "Die ähnlichsten Stellen, die die Frage vielleicht nicht beantworten:"
ticket_queued: Ich habe das Ticket {id} für den Service Desk eröffnet.
ticket_stored: Das Ticket {id} ist nur in Proviso gespeichert. Es ist kein Service Desk angebunden, also wurde niemand benachrichtigt.
ticket_none: Es wurde kein Ticket eröffnet.
ask_condition: "Trifft {name} zu?"
ask_insurance: "Worunter fällt der Fall?"
choice_yes: "Ja"
choice_no: "Nein"
choice_unknown: "Weiss ich nicht"
choice_other: "Etwas anderes"
choice_human: "Einen Menschen fragen"
choice_helpful: "Hilfreich"
choice_wrong: "Falsch"
choice_share: "Teilen"
greeting: "Guten Tag! Was möchten Sie wissen?"
thanks: "Gern geschehen. Fragen Sie jederzeit wieder."
help: "Fragen Sie mich, was Sie dürfen, wie etwas geht oder was ein Fehlercode bedeutet. Ich antworte aus den Dokumenten, die Sie lesen dürfen, und nenne die Quellen. Bin ich nicht sicher, eröffne ich ein Ticket für den Service Desk."
incomplete: "Ich weiss nicht, worauf sich das bezieht. Bitte stellen Sie die ganze Frage."
unclear_reply: "Ich kann nicht erkennen, was das für die letzte Frage bedeutet, und habe es nicht berücksichtigt. Sie können eine ganze Frage mit Fragezeichen stellen oder einen Menschen fragen."
no_topic: "Worum geht es? Stellen Sie mir zuerst die Frage; dann kann ich sie an den Service Desk weitergeben."
requested: "Das soll sich eine Person ansehen."
ticket_earlier: "Dafür ist das Ticket {id} bereits offen."
ticket_delivered: "Beim Service Desk hat das Ticket {id} die Nummer {number}."
ticket_failed: "Ich konnte nicht bestätigen, dass das Ticket {id} den Service Desk erreicht hat. Es ist gespeichert, aber bitte wenden Sie sich direkt an ihn."
ticket_resolved: "Der Service Desk hat das Ticket {id} gelöst."
answer_follows: "Die Antwort folgt als Direktnachricht."
unavailable: "Proviso ist im Moment nicht verfügbar. Bitte versuchen Sie es später wieder oder wenden Sie sich an den Service Desk."
delayed: "Ich kann im Moment nicht antworten. Ihre Nachricht ist gespeichert, und ich versuche es weiter."
no_access: "Proviso ist für dieses Konto nicht eingerichtet. Bitte wenden Sie sich an den Service Desk."
too_fast: "Das sind mehr als {limit} Nachrichten in einer Minute. Bitte warten Sie eine Minute und senden Sie die unbeantworteten dann nochmals."
too_long: "Die Frage ist länger als {limit} Zeichen. Bitte kürzen Sie sie."
expired: "Diese Antwort ist nicht mehr aktuell oder gehört jemand anderem. Bitte fragen Sie nochmals."
noted_helpful: "Danke, das ist notiert."
noted_wrong: "Danke, ich habe die Antwort als falsch markiert. Soll sich eine Person das ansehen?"
shared_heading: "{question} (beantwortet aus den Dokumenten, die alle lesen dürfen)"
share_done: "Geteilt."
share_differs: "Geteilt. Die Antwort stammt aus den Dokumenten, die alle lesen dürfen, und weicht von Ihrer ab."
share_no_answer: "Nicht geteilt: Die Dokumente, die alle lesen dürfen, geben darauf keine Antwort."
share_outsiders: "Nicht geteilt: Ich kann nicht bestätigen, dass dort alle interne Dokumente lesen dürfen."
share_failed: "Nicht geteilt: Ich kann dort nicht schreiben. Ist Proviso Mitglied?"
unreachable: "Ich kann Ihnen nicht privat schreiben. Bitte öffnen Sie einen Chat mit Proviso und fragen Sie dort."
