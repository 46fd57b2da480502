"""Finds the sentences that may restrict or contradict a rule, and says which of them nobody has reviewed."""
