"""What a reviewer is shown of an item: its summary, its context, and the entities that are like it."""

from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz

from agent.documents.passages import Window
from agent.domain.answers import Typed
from agent.domain.review_items import Detail, Item, QuoteContext
from agent.domain.written_facts import as_text, is_rule, targets
from agent.drafting.draft import shown
from agent.grouping import grouped
from agent.language.words import fold
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import quoted_window
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.figures import plain_figure
from graph_schema.ontology import Ontology

_SIMILAR = 8
_VERBS = {"permit": "may", "forbid": "may not", "require": "must", "waive": "need not"}


def summary(facts: Sequence[Fact], names: Mapping[str, str], dimensions: Mapping[str, str], ontology: Ontology) -> str:
    """One line that says what the facts state. `dimensions` are those of the scopes among their keys."""

    def called(key: str) -> str:
        return f"“{names.get(key, key)}”"

    def listed(kind: str, conjunction: str) -> str:
        return f" {conjunction} ".join(map(called, targets(facts, kind)))

    head = facts[0]
    values = {name: plain_figure(each) if isinstance(each, float) else each for name, each in head.properties.items()}
    if desk.has_rules(ontology) and is_rule(head):
        effect = str(values.pop("effect", ""))
        verb = f"get {values.pop('value', '')}" if effect == "set" else _VERBS.get(effect, "may")
        main = (listed(desk.APPLIES_TO, "and") or "The same roles", verb, listed(desk.GOVERNS, "and"))
        scopes = grouped((dimensions.get(key), called(key)) for key in targets(facts, desk.LIMITED_TO))
        limits = map(" or ".join, scopes.values())
        parts = {"if": listed(desk.REQUIRES, "and"), "under": " and ".join(limits)}
        parts |= {"despite": listed(desk.OVERRIDES, "and"), "referring to": listed(desk.REFERS_TO, "and")}
        clauses = [" ".join(main).strip(), *(f"{word} {text}" for word, text in parts.items() if text)]
    elif isinstance(head, Entity):
        known_as = names.get(head.key, head.name)
        others = ", ".join(f"“{name}”" for name in head.names if name != known_as)
        clauses = [f"{head.type} “{known_as}”", others and f"also called {others}"]
    else:
        label = ontology.label(head.type, "en") if head.type in ontology.relations else head.type
        clauses = [f"{called(head.origin)} {label} {called(head.target)}"]
    return ", ".join(filter(None, [*clauses, *(f"{name} {value}" for name, value in values.items())]))


def editable(item: Item) -> str:
    if item.kind != "resolution":
        return as_text(item.facts)
    return f"# {item.question}\n\n{item.answer}\n" if item.question else ""


def detail(item: Item, snapshot: Snapshot) -> Detail:
    context, similar = _context(item, snapshot), _similar(item, snapshot)
    return Detail(item=item, context=context, editable=editable(item), similar=similar)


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
