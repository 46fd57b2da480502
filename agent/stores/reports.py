"""What people have told Proviso, for review: wrong answers and the desk's resolutions.

They are read where they were recorded and never copied, so that erasing them there takes them out of the queue.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from agent.stores.snapshot import Snapshot

# People's words can give away a document that the answer does not cite. The audit trail knows which those are.
_CLOSED = """EXISTS (
    SELECT FROM audit_records r JOIN audit_entries own USING (sequence) JOIN audit_entries turn ON {turns}
    WHERE r.trace_id = reported.trace_id AND NOT (turn.audiences <@ %(audiences)s::integer[] AND NOT EXISTS (
        SELECT FROM documents WHERE id = ANY(turn.grounds) AND audience <> ALL(%(audiences)s))))"""
_ANSWER_CLOSED = _CLOSED.format(turns="turn.sequence = own.sequence")
_CONVERSATION_CLOSED = _CLOSED.format(turns="turn.thread = own.thread AND turn.sequence <= own.sequence")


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


def wrong_answers(snapshot: Snapshot) -> list[ReportedAnswer]:
    """Where the viewer may read all that it drew on. The answer itself only if they read all that the asker did."""
    text = f"""SELECT '' AS ticket, trace_id, given_at AS at, answer->>'question' AS question, comment,
                     CASE WHEN audiences <@ %(audiences)s::integer[] THEN answer->>'text' ELSE '' END AS answer,
                     jsonb_path_query_array(answer, '$.citations[*].document') AS documents
              FROM feedback reported JOIN replies USING (trace_id)
              WHERE rating = 'wrong' AND NOT {_ANSWER_CLOSED} ORDER BY given_at, trace_id"""
    return _readable(snapshot, snapshot.query("SELECT feedback", text))


def resolutions(snapshot: Snapshot) -> list[ReportedAnswer]:
    """Where the viewer may read all that the ticket quoted, and all that its conversation drew on."""
    text = f"""SELECT id AS ticket, trace_id, resolved_at AS at, content->>'question' AS question, '' AS comment,
                     resolution AS answer, jsonb_path_query_array(content, '$.passages[*].document') AS documents
              FROM tickets reported WHERE status = 'resolved' AND resolution <> '' AND NOT {_CONVERSATION_CLOSED}
              ORDER BY resolved_at, id"""
    return _readable(snapshot, snapshot.query("SELECT tickets", text))


def _readable(snapshot: Snapshot, rows: list[dict[str, Any]]) -> list[ReportedAnswer]:
    reports = [
        ReportedAnswer(documents=tuple(dict.fromkeys(filter(None, row.pop("documents")))), **row)
        for row in rows
        if row["question"]
    ]
    readable = snapshot.readable({document for each in reports for document in each.documents})
    return [each for each in reports if readable.issuperset(each.documents)]
