"""What a reviewer is shown of an item: its quote in context, and the entities that are like it."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from agent.documents.passages import Window
from agent.domain.answers import Typed
from agent.domain.review_items import Detail, Item, QuoteContext
from agent.domain.written_facts import as_text
from agent.drafting.draft import shown
from agent.language.words import fold
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import first_quoted
from graph_schema.facts import Entity

_SIMILAR = 8


def editable(item: Item) -> str:
    if item.kind != "resolution":
        return as_text(item.facts)
    return f"# {item.question}\n\n{item.answer}\n" if item.question else ""


def detail(item: Item, snapshot: Snapshot) -> Detail:
    (context,) = contexts([item], snapshot)
    return Detail(item=item, context=context, editable=editable(item), similar=similar(item, snapshot)[:_SIMILAR])


def places(items: Sequence[Item], snapshot: Snapshot) -> list[Window | None]:
    """Where the quote of each stands."""
    quoted = [((item.new_quote or item.quote), next(iter(item.documents), "")) for item in items]
    passages = snapshot.passages({document for quote, document in quoted if quote})
    found = {each: first_quoted(*each, passages) for each in set(quoted) if each[0]}
    return [found.get(each) for each in quoted]


def contexts(items: Sequence[Item], snapshot: Snapshot) -> list[QuoteContext | None]:
    return [_context(window) if window else None for window in places(items, snapshot)]


def _context(window: Window) -> QuoteContext:
    passage = window.passage
    return QuoteContext(
        document=passage.document,
        heading=passage.heading,
        before=shown(Window(passage, 0, window.first - 1)),
        quote=shown(window),
        after=shown(Window(passage, window.last + 1, len(passage.pieces) - 1)),
        is_in_table=window.pieces[-1].kind == "row",
    )


def similar(item: Item, snapshot: Snapshot) -> list[Typed]:
    """The reviewed entities that a proposed one could be another name of, the likeliest first."""
    if item.kind not in ("entity", "alias") or item.members or not item.facts:
        return []
    if not isinstance(entity := item.facts[0], Entity):
        return []
    assertions = snapshot.entities_of_class([entity.type])
    others = [each.fact for each in assertions if each.flaw != "marker" and each.fact.key != entity.key]
    others.sort(key=lambda other: -max(fuzz.WRatio(fold(entity.name), fold(name)) for name in other.names))
    names: dict[str, str] = {}
    for other in others:
        names.setdefault(other.key, other.name)
    return [Typed(key=key, name=name, type=entity.type) for key, name in names.items()]
