"""What a turn's question and answer can tell about restricted documents."""

from collections.abc import Iterable, Mapping
from typing import Any

from agent.conversation.moves import Ask
from agent.flow.state import Turn
from agent.nested import texts_in
from agent.stores.audit.filing import Filing
from agent.stores.snapshot import Snapshot
from graph_schema.facts import MAX_NAME_LENGTH, keys_in

# A question from the console says who tried it after this.
_CONSOLE = "console "
# The parts that name entities by their keys.
_NAMING = ("anchors", "case", "plan", "stale_facts", "conversation")


def file_turn(turn: Turn, content: Mapping[str, Any], snapshot: Snapshot, actor: str | None) -> Filing:
    draft, question, via = turn.draft, turn.question, turn.question.via or ""
    # Beside a quoted answer, the facts that it does not cite only pointed to passages.
    used = [*draft.facts.values(), *(turn.facts if turn.is_computed else ())]
    relied = {each.document for each in draft.citations} | {fact.source or "" for fact in used}
    documents = relied | {fact.source or "" for fact in turn.facts}
    # The asker's words can give away what they ask about, so the best passage counts even if it is not cited.
    documents = (documents | {hit.window.passage.document for hit in turn.evidence.hits[:1]}) - {""}

    keys = {text for part in _NAMING for text in texts_in(content[part]) if len(text) <= MAX_NAME_LENGTH}
    keys |= {each.key for each in (*draft.conditions, *draft.entities, *draft.options)}
    keys |= keys_in([*used, *turn.facts])
    # Any of an entity's sources may have given it the name that was used.
    is_unread = turn.reason == "timed_out"
    named = [] if is_unread else snapshot.entities(keys)
    sources = {each.fact.source for each in named if each.fact.source}

    known = audiences_of(snapshot, documents)
    audiences = {*known.values(), *(each.audience for each in named)}
    if is_unread or documents - known.keys() - sources:
        audiences.update(snapshot.audiences)
    earlier = _gone_on_from(turn, snapshot)
    is_asked = isinstance(turn.move, Ask) or turn.outcome == "escalated"
    return Filing(
        actor=actor or (via.removeprefix(_CONSOLE) if via.startswith(_CONSOLE) else None),
        asker=snapshot.person.email,
        thread=turn.thread,
        documents=tuple(sorted(relied - {""})),
        facts=tuple(sorted({fact.title for fact in used} | keys_in(used))),
        audiences=tuple(sorted(audiences.union(earlier.audiences))),
        grounds=tuple(sorted(documents.union(sources, earlier.grounds))),
        is_aside=not (is_asked and question.opens_ticket) or question.for_everyone,
    )


def _gone_on_from(turn: Turn, snapshot: Snapshot) -> Filing:
    """A reply, a follow-up or a remark can repeat the last question, or what its answer asked, or open its ticket."""
    earlier = [each.trace_id for each in turn.memory.exchanges if each.trace_id != turn.trace_id]
    if not earlier or (isinstance(turn.move, Ask) and turn.move.is_new):
        return Filing()
    text = "SELECT audiences, grounds FROM audit_records JOIN audit_entries USING (sequence) WHERE trace_id = %(id)s"
    rows = snapshot.query("SELECT audit_entries", text, id=earlier[-1])
    return Filing.model_validate(rows[0]) if rows else Filing(audiences=snapshot.audiences)


def audiences_of(snapshot: Snapshot, documents: Iterable[str]) -> dict[str, int]:
    text = "SELECT id, audience FROM documents WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s)"
    rows = snapshot.query("SELECT documents", text, ids=ids) if (ids := list(set(documents))) else []
    return {row["id"]: row["audience"] for row in rows}
