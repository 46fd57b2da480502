"""Verdicts, computed from rules and exceptions."""
