"""What askers think of their answers."""

from datetime import date
from typing import Literal

from agent.errors import NotFound, Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.database import Database
from agent.telemetry.redaction import redactor

Rating = Literal["helpful", "wrong"]

MAX_COMMENT_CHARACTERS = 2000


def record_feedback(database: Database, trace_id: str, asker: str | None, rating: Rating, comment: str = "") -> None:
    """The last rating of an answer stands. Each change is audited."""
    if len(comment) > MAX_COMMENT_CHARACTERS:
        raise Refusal(f"The comment has {len(comment):,} characters; the limit is {MAX_COMMENT_CHARACTERS:,}.")
    given = {"answer": clean(trace_id), "asker": asker, "rating": rating, "comment": redactor().text(clean(comment))}
    with database.transaction() as connection:
        own = "SELECT FROM replies WHERE trace_id = %(answer)s AND asker IS NOT DISTINCT FROM %(asker)s"
        if not connection.execute(own, given).rowcount:
            raise NotFound("This person has no answer with this trace id.")
        changed = connection.execute(
            """INSERT INTO feedback AS f (trace_id, rating, comment) VALUES (%(answer)s, %(rating)s, %(comment)s)
               ON CONFLICT (trace_id) DO UPDATE SET rating = %(rating)s, comment = %(comment)s, given_at = now()
               WHERE (f.rating, f.comment) <> (%(rating)s, %(comment)s)""",
            given,
        )
        if changed.rowcount:
            chain.append_event(connection, "feedback", given | {"asker": {"email": asker}})


def feedback_by_day(database: Database, since: date) -> dict[date, dict[str, int]]:
    """By day in UTC, and by rating. The last rating of an answer counts."""
    text = """SELECT day, json_object_agg(rating, count) AS counts FROM (
                  SELECT (given_at AT TIME ZONE 'UTC')::date AS day, rating, count(*) FROM feedback
                  WHERE given_at >= %s::timestamp AT TIME ZONE 'UTC' GROUP BY 1, 2) counted GROUP BY day"""
    with database.connection() as connection:
        return {row["day"]: row["counts"] for row in connection.execute(text, [since])}
