"""What people have told Proviso, for review: wrong answers and the desk's resolutions.

They are read where they were recorded and never copied, so that erasing them there takes them out of the queue.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from agent.stores.snapshot import Snapshot


@dataclass(frozen=True)
class Report:
    # The ticket's id, or nothing for feedback.
    ticket: str
    trace_id: str
    at: datetime
    question: str
    answer: str
    comment: str
    documents: tuple[str, ...]


def wrong_answers(snapshot: Snapshot) -> list[Report]:
    """Where the viewer may read all that was cited. The answer itself only if they read all that the asker did."""
    text = """SELECT '' AS ticket, trace_id, given_at AS at, answer->>'question' AS question, comment,
                     CASE WHEN audiences <@ %(audiences)s::integer[] THEN answer->>'text' ELSE '' END AS answer,
                     jsonb_path_query_array(answer, '$.citations[*].document') AS documents
              FROM feedback JOIN replies USING (trace_id) WHERE rating = 'wrong' ORDER BY given_at, trace_id"""
    return _readable(snapshot, snapshot.query("SELECT feedback", text))


def resolutions(snapshot: Snapshot) -> list[Report]:
    """Where the viewer may read all that the ticket quoted."""
    text = """SELECT id AS ticket, trace_id, resolved_at AS at, content->>'question' AS question, '' AS comment,
                     resolution AS answer, jsonb_path_query_array(content, '$.passages[*].document') AS documents
              FROM tickets WHERE status = 'resolved' AND resolution <> '' ORDER BY resolved_at, id"""
    return _readable(snapshot, snapshot.query("SELECT tickets", text))


def _readable(snapshot: Snapshot, rows: list[dict[str, Any]]) -> list[Report]:
    reports = [
        Report(documents=tuple(dict.fromkeys(filter(None, row.pop("documents")))), **row)
        for row in rows
        if row["question"]
    ]
    readable = snapshot.readable({document for each in reports for document in each.documents})
    return [each for each in reports if readable.issuperset(each.documents)]
