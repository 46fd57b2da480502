"""Reads what a question states of conditions, from their names alone."""
