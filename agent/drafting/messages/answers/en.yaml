quoted: "“{text}”"
and: and
or: or
fault_blocks: "It blocks: {names}."
fault_remedy: "To resolve it: {names}."
fault_team: "Responsible: {names}."
and_more: "… and {count} more"
list_cut: The list is cut short; there are more.
passage: "The documents say:"
passage_no_rule: "No reviewed rule covers this. The documents say:"
other_addressees: "Note: this passage is written for another role ({roles})."
has_exception: "Note the exception {name}"
second_passage: "Also on this:"
excerpt_cut: The section goes on, and may set further conditions.
which_role: "That depends on the role. Which one is meant for {action}?"
which_action: "Which of these is meant?"
which_day: "The answer depends on the day. Which day is meant? Please give the date, such as 2025-03-14, or say “today”."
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
