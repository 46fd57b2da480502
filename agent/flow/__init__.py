"""The LangGraph flow that takes a message to its reply, and what a reply puts into its ticket and audit record."""
