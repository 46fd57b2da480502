quoted: "“{text}”"
and: and
or: or
say_yes: "Yes, {clause}"
say_no: "No, {clause}"
allowed: that is allowed
unforbidden: no rule forbids it in this case
forbidden: that is not allowed
blocked: that is not possible while {states} applies
but_only_if: but only if {terms}
allowed_only_if: that is allowed only if {terms}
unless: "{clause}, unless {terms}"
allowed_unless: unless {terms}
present_one: "{names} applies"
present_many: "{names} apply"
absent_one: "{names} does not apply"
absent_many: none of {names} applies
one_of_types: the case falls under {names}
none_of_types: the case does not fall under {names}
or_if: ", or if "
or_unless: ", or unless "
understood: "Understood: {parts}."
role: role {names}
any_role: any role
action: action {name}
assumed: "Taken from what you said: {terms}."
rule_permits: Rule {name} allows it for {roles}
rule_forbids: Rule {name} forbids it for {roles}
exception_permits: Exception {name} overrides {targets} and allows it
exception_forbids: Exception {name} overrides {targets} and forbids it
under_conditions: "{clause} under conditions"
this_rule: this rule
this_exception: this exception
if: "{clause} if {terms}"
ruled_out: "{name} does not hold in this case"
can_block: "The system blocks the action while this applies: {states}."
who_may: "Who may {action}:"
who_yes: "Allowed: {roles}"
who_conditional: "{roles}: {clause}"
who_no: "Not allowed: {roles}"
fault_blocks: "It blocks: {names}."
fault_remedy: "To resolve it: {names}."
fault_team: "Responsible: {names}."
and_more: "… and {count} more"
list_cut: The list is cut short; there are more.
passage: "The documents say:"
passage_no_rule: "No reviewed rule covers this. The documents say:"
has_exception: "Note the exception {name}"
excerpt_cut: The section goes on, and may set further conditions.
which_role: "That depends on the role. Which one is meant for {action}?"
which_action: "Which of these is meant?"
this_action: "Is this what is meant?"
no_evidence: I found no reliable answer in the documents that you may read.
no_rule: I found no rule that settles this for the role in question.
conflict: The rules on {action} contradict each other here, so a person has to decide.
doubtful: A rule or fact that this depends on has changed or is incomplete, and must be reviewed first.
too_complex: This depends on too many open conditions for a reliable answer.
gate_failed: My draft did not pass its checks, so I am not giving it.
graph_down: The rules cannot be looked up at the moment, so I cannot answer reliably.
nearest: "The nearest passages, which may not answer the question:"
ticket_queued: I have opened ticket {id} for the service desk.
ticket_stored: Ticket {id} is stored in Proviso only. No service desk is connected, so nobody has been notified.
ticket_none: No ticket was opened.
ask_condition: "Does {name} apply?"
ask_insurance: "What does the case fall under?"
choice_yes: "Yes"
choice_no: "No"
choice_unknown: "I don't know"
choice_other: "Something else"
choice_human: "Ask a human"
choice_helpful: "Helpful"
choice_wrong: "Wrong"
choice_share: "Share"
greeting: "Hello! What would you like to know?"
thanks: "You are welcome. Ask again any time."
help: "Ask me what you may do, how something is done, or what an error code means. I answer from the documents that you may read, and cite them. If I am not sure, I open a ticket for the service desk."
incomplete: "I do not know what this refers to. Please ask the whole question."
unclear_reply: "I cannot tell what that means for the last question, so I have not taken it into account. You can ask a whole question, with a question mark, or ask for a human."
no_topic: "What is it about? Ask me the question first; I can then pass it on to the service desk."
requested: "A person should look at this."
ticket_earlier: "Ticket {id} is already open for this."
ticket_delivered: "At the service desk, ticket {id} has the number {number}."
ticket_failed: "I could not confirm that ticket {id} reached the service desk. It is stored, but please contact the desk directly."
ticket_resolved: "The service desk has resolved ticket {id}."
answer_follows: "The answer follows in a direct message."
unavailable: "Proviso is unavailable at the moment. Please try again later, or contact the service desk."
delayed: "I cannot answer at the moment. Your message is stored, and I keep trying."
no_access: "Proviso is not set up for this account. Please contact the service desk."
too_fast: "That is more than {limit} messages in a minute. Please wait a minute, then send the unanswered ones again."
too_long: "The question is longer than {limit} characters. Please shorten it."
expired: "That answer is out of date, or it is someone else's. Please ask again."
noted_helpful: "Thank you, I have noted that."
noted_wrong: "Thank you, I have marked the answer as wrong. Shall a person look at it?"
shared_heading: "{question} (answered from the documents that everyone may read)"
share_done: "Shared."
share_differs: "Shared. It was worked out from the documents that everyone may read, and differs from your answer."
share_no_answer: "Not shared: the documents that everyone may read give no answer to this."
share_outsiders: "Not shared: I cannot confirm that everyone there may read internal documents."
share_failed: "Not shared: I cannot post there. Is Proviso a member?"
unreachable: "I cannot write to you privately. Please open a chat with Proviso and ask there."
