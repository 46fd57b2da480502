"""Keeps the stored knowledge and its readers in step with the sources."""
