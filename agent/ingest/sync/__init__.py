"""Keeps the stored knowledge in step with its sources."""
