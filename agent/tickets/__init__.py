"""Tickets: what they hold, and their way to the desk and back."""
