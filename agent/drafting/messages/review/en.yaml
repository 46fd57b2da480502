unreviewed: The documents say something on this that nobody has reviewed yet, and that could change the answer.
not_reviewed: "Not yet reviewed:"
