"""How common terms are in what a viewer may read."""

from collections.abc import Sequence

from agent.stores.snapshot import Snapshot


def spreads(snapshot: Snapshot, terms: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The number of windows, and for each term that occurs the number of those that hold it."""
    text = """SELECT term, count(*) FROM postings WHERE term = ANY(%(terms)s) AND audience = ANY(%(audiences)s)
              GROUP BY term UNION ALL SELECT NULL, count(*) FROM windows WHERE audience = ANY(%(audiences)s)"""
    counts = {row["term"]: row["count"] for row in snapshot.query("SELECT postings", text, terms=list(terms))}
    return counts.pop(None), counts
