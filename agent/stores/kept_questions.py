"""Answered questions for a reviewer to keep, and the catalogue lines made of them. Those go with their replies."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, LiteralString

from agent.domain.answers import Answer
from agent.errors import NotFound
from agent.stores.audit import chain
from agent.stores.database import Database
from agent.stores.proposals import hidden_keys
from agent.stores.reports import TURN_IS_CLOSED
from agent.stores.snapshot import Snapshot

# Who asks what is an auditor's to know. A reviewer gets their own questions, and those that were put before them.
_IS_OPEN = f"""NOT {TURN_IS_CLOSED} AND (%(is_auditor)s OR entry.person = %(actor)s OR reported.asker = %(actor)s
               OR EXISTS (SELECT FROM feedback f WHERE f.trace_id = reported.trace_id AND rating = 'wrong')
               OR EXISTS (SELECT FROM kept_questions k WHERE k.trace_id = reported.trace_id))"""
_TURNS = """SELECT reported.trace_id, recorded_at AS at, reported.asker, answer, content::json->'conversation' AS talk,
                   content::json->'case'->>'action' AS action,
                   %(is_auditor)s OR (entry.person = %(actor)s) IS TRUE
                       OR reported.audiences <@ %(audiences)s::integer[] AS is_shown
            FROM replies reported JOIN audit_records USING (trace_id) JOIN audit_entries entry USING (sequence)
            JOIN audit_contents USING (sequence) WHERE content IS NOT NULL"""


@dataclass(frozen=True)
class Keeper:
    actor: str
    is_auditor: bool


@dataclass(frozen=True)
class RecordedTurn:
    trace_id: str
    at: datetime
    asker: str | None
    answer: Answer
    # The audit record's part on the conversation.
    talk: dict[str, Any]
    action: str | None
    # False if the answer could rest on what the viewer may not read.
    is_shown: bool


@dataclass(frozen=True)
class StoredLines:
    trace_id: str
    # The last is the question that was kept, and the others lead up to it.
    lines: list[dict[str, Any]]
    kept_by: str
    kept_at: datetime

    @property
    def expected_keys(self) -> list[str]:
        return [*self.lines[-1].get("conditions", ()), *self.lines[-1].get("entities", ())]


def turn_to_keep(snapshot: Snapshot, keeper: Keeper, trace_id: str) -> RecordedTurn:
    if found := _turns(snapshot, keeper, f"AND {_IS_OPEN} AND reported.trace_id = %(id)s", id=trace_id):
        return found[0]
    raise NotFound("There is no such answer for you to keep. It may have been erased.")


def earlier_turns(snapshot: Snapshot, keeper: Keeper, trace_ids: Sequence[str]) -> dict[str, RecordedTurn]:
    """Of a turn that is open to the keeper."""
    found = _turns(snapshot, keeper, f"AND NOT {TURN_IS_CLOSED} AND reported.trace_id = ANY(%(ids)s)", ids=[*trace_ids])
    return {each.trace_id: each for each in found}


def recent_turns(snapshot: Snapshot, keeper: Keeper, limit: int) -> list[RecordedTurn]:
    """The answered ones that are not kept yet, newest first, without catalogues' own questions."""
    test = f"""AND outcome = 'answered' AND sequence > (SELECT max(sequence) - 5000 FROM audit_records) AND {_IS_OPEN}
               AND reported.trace_id NOT IN (SELECT trace_id FROM kept_questions)
               AND (content::json->'filing'->>'is_aside' IS NULL
                    OR content::json->'conversation'->>'via' LIKE %(tried)s)
               ORDER BY sequence DESC LIMIT %(limit)s"""
    return _turns(snapshot, keeper, test, limit=limit, tried="console %")


def visible_lines(snapshot: Snapshot) -> list[StoredLines]:
    """Oldest first. A line can give away what its sources and conditions say."""
    text = f"""SELECT trace_id, lines, kept_by, kept_at FROM kept_questions reported WHERE NOT {TURN_IS_CLOSED}
               ORDER BY kept_at, trace_id"""
    found = [StoredLines(**row | {"lines": json.loads(row["lines"])}) for row in snapshot.query("SELECT kept", text)]
    sources = {source for each in found for source in each.lines[-1].get("sources", ())}
    closed = "SELECT id FROM documents WHERE id = ANY(%(ids)s) AND audience <> ALL(%(audiences)s)"
    hidden = {row["id"] for row in snapshot.query("SELECT documents", closed, ids=list(sources))} if sources else set()
    found = [each for each in found if hidden.isdisjoint(each.lines[-1].get("sources", ()))]
    # Whoever kept it may have chosen more than the turn drew on.
    unknown = hidden_keys(snapshot, {key for each in found for key in each.expected_keys}) if found else set()
    return [each for each in found if unknown.isdisjoint(each.expected_keys)]


def write_lines(database: Database, trace_id: str, lines: Sequence[dict[str, Any]], actor: str) -> None:
    """In place of those before. Without any, the question is no longer kept."""
    with database.transaction() as connection:
        chain.lock_chain(connection)  # As an erasure does.
        connection.execute("DELETE FROM kept_questions WHERE trace_id = %s", [trace_id])
        insert = """INSERT INTO kept_questions (trace_id, lines, kept_by)
                    SELECT trace_id, %s, %s FROM replies WHERE trace_id = %s"""
        if lines and not connection.execute(insert, [json.dumps(lines), actor, trace_id]).rowcount:
            raise NotFound("This answer has been erased meanwhile.")
        event = "question_kept" if lines else "question_dropped"
        chain.append_event(
            connection, event, {"summary": lines[-1]["question"] if lines else ""}, actor=actor, about=trace_id
        )


def _turns(snapshot: Snapshot, keeper: Keeper, test: LiteralString, **parameters: object) -> list[RecordedTurn]:
    rows = snapshot.query("SELECT replies", f"{_TURNS} {test}", **vars(keeper), **parameters)
    return [RecordedTurn(answer=Answer.model_validate(row.pop("answer")), **row) for row in rows]
