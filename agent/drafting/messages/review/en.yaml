unreviewed: The documents say something on this that nobody has reviewed yet, and that could change the answer.
not_reviewed: "Not yet reviewed:"
held_back: "I cannot give a verdict on {action} yet: the documents say more on it, and nobody has reviewed that."
reviewed_rules: "What is reviewed:"
may_change: "These sentences may change it, and have not been reviewed:"
more_unreviewed: "More is in: {sections}"
