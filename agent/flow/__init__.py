"""The LangGraph flow that takes a question to its reply."""
