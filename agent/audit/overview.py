"""Counts by day in UTC. They hold no content and name nobody."""

from datetime import date

from agent.stores.database import Database


def outcomes_by_day(database: Database, since: date) -> dict[date, dict[str, int]]:
    """Of the questions that people asked, without catalogues and try-outs. Erasure leaves them as they are."""
    return _by_day(database, "SELECT day, outcome AS kind, questions AS count FROM audit_days WHERE day >= %s", since)


def feedback_by_day(database: Database, since: date) -> dict[date, dict[str, int]]:
    """By rating. The last rating of an answer counts."""
    text = """SELECT (given_at AT TIME ZONE 'UTC')::date AS day, rating AS kind, count(*) FROM feedback
              WHERE given_at >= %s::timestamp AT TIME ZONE 'UTC' GROUP BY 1, 2"""
    return _by_day(database, text, since)


def _by_day(database: Database, text: str, since: date) -> dict[date, dict[str, int]]:
    days: dict[date, dict[str, int]] = {}
    with database.connection() as connection:
        for row in connection.execute(f"{text} ORDER BY 1, 2", [since]):
            days.setdefault(row["day"], {})[row["kind"]] = row["count"]
    return days
