"""Files an audit record under all that its question and answer can tell about restricted documents."""

from collections.abc import Mapping
from typing import Any

from agent.conversation.moves import Ask
from agent.flow.results import Reply, Turn
from agent.nested import texts_in
from agent.stores.audit.index import Filing
from agent.stores.replies import grounds_of
from agent.stores.snapshot import Snapshot
from graph_schema.facts import MAX_NAME_LENGTH, keys_in

# A question from the console says who tried it after this.
_CONSOLE = "console "
# No passage has answered, so it is less sure which one the question is about.
_OF_A_HAND_OVER = 3
# The parts that name entities by their keys.
_NAMING = ("anchors", "case", "plan", "stale_facts", "conversation")


def file_reply(reply: Reply, content: Mapping[str, Any], snapshot: Snapshot, actor: str | None) -> Filing:
    turn, draft, via = reply.turn, reply.draft, reply.turn.question.via or ""
    parts = (reply, *reply.others)
    facts = [fact for each in parts for fact in each.facts]
    # Beside a quoted answer, the facts that it does not cite only pointed to passages.
    used = [*draft.facts.values(), *(fact for each in parts if each.found.adopted for fact in each.facts)]
    relied = {each.document for each in draft.citations} | {fact.source or "" for fact in used}
    documents = relied | {fact.source or "" for fact in facts}
    # The asker's words can give away what they ask about, so the best passage counts even if it is not cited.
    for part in parts:
        best = dict.fromkeys(hit.window.passage for hit in part.found.evidence.hits)
        documents |= {each.document for each in [*best][: _OF_A_HAND_OVER if part.reason else 1]}
    # A chat model's lead can draw on all that it has read.
    leading = (each for each in parts if each.found.rounds and each.outcome == "answered")
    documents = (documents | {window.passage.document for each in leading for window in each.found.shown}) - {""}

    naming = [each[part] for each in (content, *content.get("other_questions", ())) for part in _NAMING]
    keys = {text for text in texts_in(naming) if len(text) <= MAX_NAME_LENGTH}
    keys |= {each.key for each in (*draft.conditions, *draft.entities, *draft.options)}
    keys |= keys_in([*used, *facts])
    # Any of an entity's sources may have given it the name that was used.
    is_unread = reply.reason == "timed_out"
    named = [] if is_unread else snapshot.entities(keys)
    sources = {each.fact.source for each in named if each.fact.source}

    known = snapshot.audiences_of(documents)
    audiences = {*known.values(), *(each.audience for each in named)}
    if is_unread or documents - known.keys() - sources:
        audiences.update(snapshot.audiences)
    earlier = _gone_on_from(turn, snapshot)
    return Filing(
        actor=actor or (via.removeprefix(_CONSOLE) if via.startswith(_CONSOLE) else None),
        asker=snapshot.person.email,
        thread=turn.thread,
        documents=tuple(sorted(relied - {""})),
        facts=tuple(sorted({fact.title for fact in used} | keys_in(used))),
        audiences=tuple(sorted(audiences.union(earlier.audiences))),
        grounds=tuple(sorted(documents.union(sources, earlier.grounds))),
        is_aside=reply.is_aside,
    )


def _gone_on_from(turn: Turn, snapshot: Snapshot) -> Filing:
    """A reply, a follow-up or a remark can repeat the last question, or what its answer asked, or open its ticket."""
    if not turn.earlier or (isinstance(turn.move, Ask) and turn.move.is_new):
        return Filing()
    return grounds_of(snapshot, turn.earlier[-1]) or Filing(audiences=snapshot.audiences)
