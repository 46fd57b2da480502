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
substituted: "Its rules do not speak of {words}; if you mean another action, this answer does not apply."
ambiguous_amount: "{amount} can be read in two ways, and the answer depends on which is meant."
role: role {names}
any_role: any role
action: action {name}
assumed: "Taken from what you said: {terms}."
only_as: "This holds only when you act in the role {roles}."
only_as_named: "Each permission holds only when you act in the role that it is given to."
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
other_addressees: "Note: this passage is written for another role ({roles})."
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
reply_too_long: The whole answer is too long for a message, and a part of it could mislead.
timed_out: I could not work out a reliable answer in time.
gate_failed: My draft did not pass its checks, so I am not giving it.
graph_down: The rules cannot be looked up at the moment, so I cannot answer reliably.
nearest: "The nearest passages, which may not answer the question:"
ticket_queued: I have opened ticket {id} for the service desk.
ticket_stored: Ticket {id} is stored in Proviso only. No service desk is connected, so nobody has been notified.
ticket_none: No ticket was opened.
