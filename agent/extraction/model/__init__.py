"""Extraction by a chat model: it names the terms, settles them, reads the rules, and compares these."""
