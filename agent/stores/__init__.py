"""Postgres, which is the record, and the graph, which is its projection."""
