"""The decisions in force. Those that were changed or undone are in the audit trail alone."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, model_validator

from agent.domain.assertions import Assertion, EntityAssertion
from agent.domain.candidates import Candidate
from agent.domain.review_items import Kind, Signature, State
from agent.domain.vocabulary_changes import ASKERS, PHRASINGS, VocabularyChange
from agent.domain.written_facts import entities_in
from agent.stores.database import Connection
from agent.stores.profiles import published_holdings, write_holdings
from agent.stores.proposals import hidden_keys
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact

# In the place of a file's name, for what a decision states.
REVIEW = "review"
# The summary of a rejected name, which keeps none of the askers' words.
REJECTED_LESSON = "A name that askers have used"


class ReviewDecision(BaseModel, frozen=True):
    id: str
    kind: Kind
    state: State
    signature: Signature
    # Who may read all of these may see the decision.
    documents: tuple[str, ...]
    # It holds no asker's words, since those can be erased.
    summary: str = ""
    # Proposed again if the decision is undone.
    candidate: Candidate | None = None
    # What stands by this decision, and what it bars from facts files, earlier decisions and extraction.
    facts: tuple[Fact, ...] = ()
    tombstones: tuple[Fact, ...] = ()
    # Stale facts that hold as they are, and the change around them that the reviewer saw. They stay their file's.
    confirmed: tuple[Fact, ...] = ()
    confirmation: str = ""
    change: VocabularyChange | None = None
    # The key of askers' name, or of a model's phrasings. It is a digest, so a rejected name leaves no words behind.
    lesson: str = ""

    @property
    def all_facts(self) -> tuple[Fact, ...]:
        """With a stand-in for the entity that it changes."""
        changed = [Entity(key=each.key, type=each.type, name=each.key) for each in filter(None, [self.change])]
        return (*self.facts, *self.tombstones, *self.confirmed, *changed)

    @model_validator(mode="before")
    @classmethod
    def _as_change_of_names(cls, given: Any) -> Any:
        """No document states an asker's or a model's words: to approve changes names, and to reject bars nothing."""
        candidate = given.get("candidate") if isinstance(given, dict) else None
        if not (isinstance(candidate, Candidate) and candidate.extractor in (ASKERS, PHRASINGS)):
            return given
        is_learned, change = candidate.extractor == ASKERS, None
        for entity in entities_in(given.get("facts", ()))[:1]:
            labels = {} if is_learned else entity.labels
            added = entity.names if is_learned else entity.aliases
            change = VocabularyChange(key=entity.key, type=entity.type, added=added, labels=labels)
        summary = REJECTED_LESSON if is_learned and not change else given.get("summary", "")
        kind = "fact" if is_learned else "phrasing"
        own = {"kind": kind, "candidate": None, "facts": (), "tombstones": (), "lesson": candidate.key}
        return given | own | {"change": change, "summary": summary}


_ALL = "SELECT decision FROM decisions ORDER BY sequence"


def all_decisions(connection: Connection) -> list[ReviewDecision]:
    """Oldest first, whoever may read them."""
    return [ReviewDecision.model_validate_json(row["decision"]) for row in connection.execute(_ALL)]


def visible_decisions(snapshot: Snapshot) -> list[ReviewDecision]:
    found = [ReviewDecision.model_validate_json(row["decision"]) for row in snapshot.query("SELECT decisions", _ALL)]
    readable = snapshot.readable({document for each in found for document in each.documents})
    text = "SELECT id FROM deleted_documents WHERE audience = ANY(%(audiences)s)"
    lifted = any(each.kind == "lost" for each in found)
    once = readable | {row["id"] for row in snapshot.query("SELECT deleted_documents", text)} if lifted else readable
    shown = [each for each in found if (once if each.kind == "lost" else readable).issuperset(each.documents)]
    changed = {key for each in shown if each.change for key in each.change.keys}
    # A merged entity has no facts of its own any more, so it is as hidden as its merge.
    ids = {each.id for each in shown}
    hidden = {each.change.key for each in found if each.change and each.change.into and each.id not in ids}
    hidden |= hidden_keys(snapshot, changed) if changed else set()
    return [each for each in shown if not each.change or hidden.isdisjoint(each.change.keys)]


def lost_markers(snapshot: Snapshot) -> list[tuple[Assertion, bool]]:
    """The markers for facts of documents that are gone, each with whether the viewer is known to have read that."""
    text = """SELECT a.id, key, assertion, d.audience IS NOT NULL AS is_known
              FROM assertions a JOIN deleted_documents d ON d.id = assertion->'fact'->>'source'
              WHERE a.audience = ANY(%(audiences)s) AND assertion->>'flaw' = 'marker'
              ORDER BY d.id, key, origin, target"""
    rows = snapshot.query("SELECT assertions", text)
    relations = snapshot.relations(row["id"] for row in rows) if rows else {}
    return [
        (relations.get(row["id"]) or EntityAssertion.model_validate(row["assertion"]), row["is_known"])
        for row in rows
        if row["key"] or row["id"] in relations
    ]


def write_decisions(connection: Connection, made: Iterable[ReviewDecision], undone: Iterable[str]) -> None:
    rows = [(each.id, each.model_dump_json()) for each in made]
    connection.execute("DELETE FROM decisions WHERE id = ANY(%s)", [[*undone, *(key for key, _ in rows)]])
    connection.cursor().executemany("INSERT INTO decisions (id, decision) VALUES (%s, %s)", rows)
    connection.execute("UPDATE backfill SET decisions = decisions + 1")


def rewrite_decisions(connection: Connection, decisions: Iterable[ReviewDecision]) -> None:
    """They keep their order."""
    rows = [(each.model_dump_json(), each.id) for each in decisions]
    connection.cursor().executemany("UPDATE decisions SET decision = %s WHERE id = %s", rows)


def forget_scope_links(connection: Connection, email: str) -> int:
    """They are a part of the person's profile. Returns the number of decisions that had one."""
    holder, changed = f"user:{email}", []

    def without(holders: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in holders if each != holder)

    for decision in all_decisions(connection):
        if (old := decision.change) and old.type != desk.ROLE and holder in (*old.linked, *old.unlinked):
            new = old.model_copy(update={"linked": without(old.linked), "unlinked": without(old.unlinked)})
            changed.append(decision.model_copy(update={"change": new}))
    if changed:
        rewrite_decisions(connection, changed)
        holdings = published_holdings(connection)
        scopes = {key: e.model_copy(update={"holders": without(e.holders)}) for key, e in holdings.scopes.items()}
        write_holdings(connection, holdings.model_copy(update={"scopes": scopes}))
    return len(changed)
