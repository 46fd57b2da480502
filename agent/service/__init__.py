"""Answers one question in one transaction, within its deadline."""
