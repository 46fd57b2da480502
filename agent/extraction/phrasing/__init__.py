"""Everyday words and translations for the actions and conditions, proposed by a chat model."""
