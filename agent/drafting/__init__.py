"""Answers in words, and the gates that check them."""
