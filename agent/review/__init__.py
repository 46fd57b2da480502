"""Proposed facts, the backfill that finds them, and the decisions of reviewers."""
