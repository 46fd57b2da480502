"""Proviso as a library."""
