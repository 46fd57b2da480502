"""Delivery of tickets to the service desk."""
