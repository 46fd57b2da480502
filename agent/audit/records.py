"""What an auditor sees of a whole record. A part that is not named here is shown only to those who could see all."""

from dataclasses import dataclass, replace
from typing import Any

from agent.stores.audit import chain
from agent.stores.audit.index import QUESTIONS, Filing
from agent.stores.audit.search import AuditorView, RecordSummary
from graph_schema.facts import Entity, Relation

# These hold nothing from a question or a document.
_OPEN = {"asker", "strategy", "threshold", "versions", "spans"}
# These come from the record's grounds alone.
_GROUNDED = {"question", "conversation", "answer", "anchors", "unknown_identifiers", "case", "plan", "facts"}
_GROUNDED |= {"subgraph", "stale_facts", "confidence", "confidence_features", "failure", "listed", "day"}
# Of each item in these lists, what stays where the rest is withheld.
_BARE = {
    "passages": ("tag", "document", "ranks", "fused", "reranker"),
    "gates": ("gate", "passed", "draft"),
    "cypher": ("text",),
}


@dataclass(frozen=True)
class AuditRecord:
    entry: RecordSummary
    # Its place in the chain, with its digests.
    header: dict[str, Any]
    is_intact: bool
    # The parts that docs/audit.md lists. Any may be missing.
    content: dict[str, Any]
    # The parts that are left out or cut down, because the auditor may not read all that they come from.
    withheld: list[str]

    def as_json(self) -> dict[str, Any]:
        entry = self.entry
        top = self.header | {"intact": self.is_intact, "erased": entry.is_erased, "withheld": self.withheld}
        top |= {"person": entry.person, "documents": list(entry.documents)}
        return top | {key: value for key, value in self.content.items() if key not in top}


def load_records(view: AuditorView, summaries: list[RecordSummary]) -> list[AuditRecord]:
    stored = chain.by_sequence(view.connection, [each.sequence for each in summaries])
    return [_record(view, each, stored[each.sequence]) for each in summaries]


def subgraph_of(content: dict[str, Any]) -> tuple[list[Entity], list[Relation]]:
    """What a recorded question traversed, as it was then."""
    subgraph = content.get("subgraph", {})
    properties = {fact["key"]: fact.get("properties", {}) for fact in content.get("facts", ()) if "key" in fact}
    entities = [Entity(**each, properties=properties.get(each["key"], {})) for each in subgraph.get("entities", ())]
    return entities, [Relation.model_validate(each) for each in subgraph.get("relations", ())]


def _record(view: AuditorView, entry: RecordSummary, stored: chain.StoredRecord) -> AuditRecord:
    content, entry = stored.content, replace(entry, is_erased=stored.text is None)
    if content and not stored.has_own_content:
        # What it says about its readers can no longer be trusted.
        shown, withheld = (content, []) if view.audiences is None else ({}, list(content))
    else:
        filing = Filing.of(content)
        entry = replace(entry, person=filing.actor or filing.asker, documents=filing.documents)
        shown = _visible(view, stored.outcome, filing, content)
        withheld = [key for key, part in content.items() if part and shown.get(key) != part and key != "filing"]
    is_intact = stored.is_linked and not stored.damage(chain.erased_by(view.connection, stored.erased_by))
    return AuditRecord(entry, stored.header, is_intact, shown, withheld)


def _visible(view: AuditorView, outcome: str, filing: Filing, content: dict[str, Any]) -> dict[str, Any]:
    if view.audiences is None:
        return content
    if outcome not in QUESTIONS:
        return content if view.allows(filing.audiences, filing.grounds, view.closed(filing.grounds)) else {}
    named = [*content.get("passages", []), *content.get("left_out", [])]
    named += (each for other in content.get("other_questions", []) for each in other.get("left_out", []))
    closed = view.closed({*filing.grounds, *(each["document"] for each in named)})
    has_grounds = view.allows(filing.audiences, filing.grounds, closed)
    if has_grounds and not closed and view.allows([each["id"] for each in content.get("audiences", [])], (), closed):
        return content

    def cut_down(part: str, item: dict[str, Any]) -> dict[str, Any]:
        is_readable = has_grounds and part == "passages" and view.allows([item["audience"]], [item["document"]], closed)
        return item if is_readable else {key: item[key] for key in _BARE[part] if key in item}

    whole = {key: part for key, part in content.items() if key in _OPEN or (has_grounds and key in _GROUNDED)}
    bare = [part for part in _BARE if part in content and (has_grounds or part != "cypher")]
    return whole | {part: [cut_down(part, item) for item in content[part]] for part in bare}
