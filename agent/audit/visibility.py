"""What an auditor sees of a record. A part that is not named here is shown only to those who could see all."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent.domain.people import Person
from agent.stores.audit import chain
from agent.stores.audit.filing import QUESTIONS, Filing
from agent.stores.database import Connection, one
from agent.stores.snapshot import Snapshot

# These hold nothing from a question or a document.
_OPEN = {"asker", "strategy", "threshold", "versions", "spans"}
# These come from the record's grounds alone.
_GROUNDED = {"question", "conversation", "answer", "anchors", "unknown_identifiers", "case", "plan", "facts"}
_GROUNDED |= {"subgraph", "stale_facts", "confidence", "confidence_features", "failure"}
# Of each item in these lists, what stays where the rest is withheld.
_BARE = {
    "passages": ("tag", "document", "ranks", "fused", "reranker"),
    "gates": ("gate", "passed", "draft"),
    "cypher": ("text",),
}


@dataclass(frozen=True)
class Auditor:
    person: Person
    # Whether they hold the separate right to restricted content, and are using it. Each use is recorded.
    reveals: bool = False
    # Why they use it, for that record.
    reason: str = ""
    # The operator who looks at the trail as this person.
    via: str | None = None

    @classmethod
    def operator(cls) -> "Auditor":
        """Whoever runs a command has the database's password, and so could read everything anyway."""
        return cls(Person(), reveals=True, via=chain.operator())

    @property
    def name(self) -> str:
        return self.via or self.person.email or self.person.name or "anonymous"


class AuditorView:
    """One auditor's permissions at one moment."""

    def __init__(self, connection: Connection, auditor: Auditor) -> None:
        self._connection = connection
        # None: all.
        self.audiences: list[int] | None = None
        if not auditor.reveals:
            has_knowledge = one(connection.execute("SELECT ontology IS NOT NULL AS has FROM published"))["has"]
            self.audiences = list(Snapshot(connection, auditor.person).audiences) if has_knowledge else []
        self._own = set(self.audiences or ())

    def closed(self, documents: Collection[str]) -> set[str]:
        """Those that exist today and that the auditor may not read."""
        if self.audiences is None or not documents:
            return set()
        text = "SELECT id FROM documents WHERE id = ANY(%s) AND audience <> ALL(%s)"
        return {row["id"] for row in self._connection.execute(text, [list(documents), self.audiences])}

    def allows(self, audiences: Collection[int], grounds: Collection[str], closed: set[str]) -> bool:
        return self.audiences is None or (self._own.issuperset(audiences) and closed.isdisjoint(grounds))

    def shown(self, outcome: str, content: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The content as the auditor may see it, and the parts that are withheld or cut down."""
        if self.audiences is None or not content:
            return dict(content), []
        filing, is_question = Filing.of(content), outcome in QUESTIONS
        passages: Sequence[Mapping[str, Any]] = content.get("passages", []) if is_question else []
        closed = self.closed({*filing.grounds, *(each["document"] for each in passages)})
        has_grounds = self.allows(filing.audiences, filing.grounds, closed)
        askers = [each["id"] for each in content.get("audiences", [])] if is_question else []
        if has_grounds and not closed and self._own.issuperset(askers):
            return dict(content), []
        kept = (_OPEN | _GROUNDED if has_grounds else _OPEN) if is_question else set()
        shown = {key: value for key, value in content.items() if key in kept}
        for part in _BARE.keys() & content.keys() if is_question else ():
            if has_grounds or part != "cypher":
                shown[part] = [
                    each
                    if has_grounds
                    and part == "passages"
                    and self.allows([each["audience"]], [each["document"]], closed)
                    else {key: each[key] for key in _BARE[part] if key in each}
                    for each in content[part]
                ]
        return shown, [key for key in content if shown.get(key) != content[key] and content[key] and key != "filing"]
