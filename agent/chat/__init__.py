"""A conversation in a chat product, whichever it is: who gets which message, and where."""
