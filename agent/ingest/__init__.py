"""Brings documents, facts and people in, and publishes them as a generation."""
