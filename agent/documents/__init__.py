"""Reads files into passages: formats, chunking and references."""
