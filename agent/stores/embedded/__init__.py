"""Postgres and a Bolt graph server that start on demand inside a Proviso home."""
