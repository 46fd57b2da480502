"""Traces and the hash-chained audit trail."""
