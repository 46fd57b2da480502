"""What a reviewer is shown of an item: its summary, its context, and what has changed around a stale fact."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from rapidfuzz import fuzz

from agent.documents.passages import Window
from agent.domain.answers import Typed
from agent.domain.candidates import stable_key
from agent.domain.review_items import Detail, Item, QuoteContext, TextDifference
from agent.domain.written_facts import as_text, is_rule, targets
from agent.drafting.draft import shown
from agent.language.words import fold
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import quoted_window
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology

_SIMILAR = 8
_CONTEXT_LINES = 3


class DiffLine(NamedTuple):
    state: Literal["same", "removed", "added", "skipped"]
    text: str


class Changed(NamedTuple):
    """One difference, and the facts that it has made stale."""

    document: str
    difference: TextDifference
    items: list[Item]


def summary(facts: Sequence[Fact], names: Mapping[str, str], ontology: Ontology) -> str:
    """One line that says what the facts state."""

    def called(key: str) -> str:
        return f"“{names.get(key, key)}”"

    def listed(kind: str, conjunction: str) -> str:
        return f" {conjunction} ".join(map(called, targets(facts, kind)))

    head = facts[0]
    properties = ", ".join(f"{name} {value}" for name, value in head.properties.items() if name != "effect")
    if desk.has_rules(ontology) and is_rule(head):
        verb = "may not" if head.properties.get("effect") == "forbid" else "may"
        main = (listed(desk.APPLIES_TO, "and") or "The same roles", verb, listed(desk.GOVERNS, "and"))
        parts = {"if": listed(desk.REQUIRES, "and"), "under": listed(desk.LIMITED_TO, "or")}
        parts["despite"] = listed(desk.OVERRIDES, "and")
        clauses = [" ".join(main).strip(), *(f"{word} {text}" for word, text in parts.items() if text)]
    elif isinstance(head, Entity):
        known_as = names.get(head.key, head.name)
        others = ", ".join(f"“{name}”" for name in head.names if name != known_as)
        clauses = [f"{head.type} “{known_as}”", others and f"also called {others}"]
    else:
        label = ontology.label(head.type, "en") if head.type in ontology.relations else head.type
        clauses = [f"{called(head.origin)} {label} {called(head.target)}"]
    return ", ".join(filter(None, [*clauses, properties]))


def editable(item: Item) -> str:
    if item.kind != "resolution":
        return as_text(item.facts)
    return f"# {item.question}\n\n{item.answer}\n" if item.question else ""


def detail(item: Item, snapshot: Snapshot) -> Detail:
    context, similar = _context(item, snapshot), _similar(item, snapshot)
    return Detail(item=item, context=context, editable=editable(item), similar=similar)


def confirmable(items: Iterable[Item], document: str = "") -> list[Item]:
    found = [item for item in items if item.is_confirmable and item.documents[0].startswith(document)]
    return [item for item in found if item.documents[0] == document] or found


def code_of(items: Iterable[Item]) -> str:
    """It changes with any of the items, as their ids change with the text."""
    return stable_key(*sorted(item.id for item in items))


def by_change(items: Sequence[Item]) -> list[Changed]:
    groups: dict[tuple[str, TextDifference], list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda item: item.documents):
        if item.difference:
            groups[item.documents[0], item.difference].append(item)
    return [Changed(document, difference, own) for (document, difference), own in groups.items()]


def lines_of(difference: TextDifference) -> list[DiffLine]:
    """Without the old text, all of the new one. Else what has changed, with the headings and some lines around it."""
    before, now = difference.before, difference.now
    if before is None:
        return [DiffLine("same", text) for text in now]
    lines: list[DiffLine] = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, before, now).get_opcodes():
        if kind != "equal":
            lines += (DiffLine("removed", text) for text in before[old_start:old_end])
            lines += (DiffLine("added", text) for text in now[start:end])
            continue
        for at in range(start, end):
            if now[at].startswith("#") or min(at - start, end - 1 - at) < _CONTEXT_LINES:
                lines.append(DiffLine("same", now[at]))
            elif lines[-1].state != "skipped":
                lines.append(DiffLine("skipped", "…"))
    return lines


def _context(item: Item, snapshot: Snapshot) -> QuoteContext | None:
    quote = item.new_quote or item.quote
    for passage in snapshot.passages(item.documents) if quote else ():
        if window := quoted_window(quote, passage):
            before = Window(passage, 0, window.first - 1)
            after = Window(passage, window.last + 1, len(passage.pieces) - 1)
            parts = {"before": shown(before), "quote": shown(window), "after": shown(after)}
            return QuoteContext(document=passage.document, heading=passage.heading, **parts)
    return None


def _similar(item: Item, snapshot: Snapshot) -> list[Typed]:
    if item.kind not in ("entity", "alias") or not isinstance(entity := item.facts[0], Entity):
        return []
    assertions = snapshot.entities_of_class([entity.type])
    others = [each.fact for each in assertions if each.flaw != "marker" and each.fact.key != entity.key]
    others.sort(key=lambda other: -max(fuzz.WRatio(fold(entity.name), fold(name)) for name in other.names))
    names: dict[str, str] = {}
    for other in others:
        names.setdefault(other.key, other.name)
    return [Typed(key=key, name=names[key], type=entity.type) for key in list(names)[:_SIMILAR]]
