"""How a chat model reads a question."""
