"""What people have told Proviso about its answers: the askers' ratings, and the desk's resolutions.

Review reads them where they were recorded and never copies them, so erasing them there takes them out of its queue.
"""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from agent.errors import NotFound, Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.database import Database
from agent.stores.snapshot import Snapshot
from agent.telemetry.redaction import redactor

Rating = Literal["helpful", "wrong"]

MAX_COMMENT_CHARACTERS = 2000

# People's words can give away a document that the answer does not cite. The audit trail knows which those are.
_CLOSED = """EXISTS (
    SELECT FROM audit_records r JOIN audit_entries own USING (sequence) JOIN audit_entries turn ON {turns}
    WHERE r.trace_id = reported.trace_id AND NOT (turn.audiences <@ %(audiences)s::integer[] AND NOT EXISTS (
        SELECT FROM documents WHERE id = ANY(turn.grounds) AND audience <> ALL(%(audiences)s))))"""
TURN_IS_CLOSED = _CLOSED.format(turns="turn.sequence = own.sequence")
# The answer itself only for those who may read all that the asker did.
_WRONG_ANSWERS = f"""
    SELECT '' AS ticket, trace_id, given_at AS at, answer->>'question' AS question, comment,
           CASE WHEN audiences <@ %(audiences)s::integer[] THEN answer->>'text' ELSE '' END AS answer,
           jsonb_path_query_array(answer, '$.citations[*].document') AS cited
    FROM feedback reported JOIN replies USING (trace_id)
    WHERE rating = 'wrong' AND NOT {TURN_IS_CLOSED} ORDER BY given_at, trace_id"""
_RESOLUTIONS = f"""
    SELECT id AS ticket, trace_id, resolved_at AS at, content->>'question' AS question, '' AS comment,
           resolution AS answer, jsonb_path_query_array(content, '$.passages[*].document') AS cited
    FROM tickets reported WHERE status = 'resolved' AND resolution <> ''
    AND NOT {_CLOSED.format(turns="turn.thread = own.thread AND turn.sequence <= own.sequence")}
    ORDER BY resolved_at, id"""


@dataclass(frozen=True)
class ReportedAnswer:
    # The ticket's id, or nothing for feedback.
    ticket: str
    trace_id: str
    at: datetime
    question: str
    answer: str
    comment: str
    documents: tuple[str, ...]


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


def rated_answers(database: Database) -> list[dict[str, Any]]:
    """The rating of each answer to a single question, with the question and the signals of its confidence."""
    with database.connection() as connection:
        return connection.execute(
            """SELECT trace_id, rating, record->>'question' AS question, record->'confidence_features' AS signals,
                      record#>'{versions,models}' AS models
               FROM feedback JOIN audit_records USING (trace_id) JOIN audit_contents USING (sequence),
                    LATERAL (SELECT content::jsonb AS record) parsed
               WHERE outcome = 'answered' AND record ? 'confidence_features' AND NOT record ? 'other_questions'
               ORDER BY sequence"""
        ).fetchall()


def reported_answers(snapshot: Snapshot, with_resolutions: bool) -> list[ReportedAnswer]:
    """The wrong answers, then the resolutions, where the viewer may read all that they quote or draw on."""
    rows = snapshot.query("SELECT feedback", _WRONG_ANSWERS)
    rows += snapshot.query("SELECT tickets", _RESOLUTIONS) if with_resolutions else []
    found = [ReportedAnswer(documents=tuple(dict.fromkeys(filter(None, row.pop("cited")))), **row) for row in rows]
    readable = snapshot.readable({document for each in found for document in each.documents})
    return [each for each in found if each.question and readable.issuperset(each.documents)]


def counts_by_day(database: Database, since: date) -> dict[date, dict[str, int]]:
    """By day in UTC, the outcomes of what people asked, without catalogues and try-outs, and their last ratings.

    They hold no content and name nobody, so erasure leaves the outcomes as they are.
    """
    text = """SELECT day, json_object_agg(outcome, questions) AS counts FROM (
                  SELECT day, outcome, questions FROM audit_days WHERE day >= %(since)s
                  UNION ALL SELECT (given_at AT TIME ZONE 'UTC')::date, rating, count(*) FROM feedback
                  WHERE given_at >= %(since)s::date::timestamp AT TIME ZONE 'UTC' GROUP BY 1, 2) counted GROUP BY day"""
    with database.connection() as connection:
        return {row["day"]: row["counts"] for row in connection.execute(text, {"since": since})}
