"""The way of a ticket to the desk."""
