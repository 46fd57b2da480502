"""What a reviewer needs beside an item to decide on it."""

from rapidfuzz import fuzz

from agent.documents.passages import Window
from agent.domain.answers import Typed
from agent.domain.review_items import Detail, Item, QuoteContext
from agent.domain.written_facts import as_text
from agent.drafting.draft import shown
from agent.language.words import fold
from agent.review.resolutions import draft_of
from agent.review.view import ReviewerView
from agent.understanding.fact_sources import quoted_window
from graph_schema.facts import Entity

_SIMILAR = 8


def detail(item: Item, view: ReviewerView) -> Detail:
    editable = draft_of(item) if item.kind == "resolution" else as_text(item.facts)
    return Detail(item=item, context=_context(item, view), editable=editable, similar=_similar(item, view))


def _context(item: Item, view: ReviewerView) -> QuoteContext | None:
    quote = item.new_quote or item.quote
    for passage in view.snapshot.passages(item.documents) if quote else ():
        if window := quoted_window(quote, passage):
            before = Window(passage, 0, window.first - 1)
            after = Window(passage, window.last + 1, len(passage.pieces) - 1)
            parts = {"before": shown(before), "quote": shown(window), "after": shown(after)}
            return QuoteContext(document=passage.document, heading=passage.heading, **parts)
    return None


def _similar(item: Item, view: ReviewerView) -> list[Typed]:
    if item.kind not in ("entity", "alias") or not isinstance(entity := item.facts[0], Entity):
        return []
    assertions = view.snapshot.entities_of_class([entity.type])
    others = [each.fact for each in assertions if each.flaw != "marker" and each.fact.key != entity.key]
    others.sort(key=lambda other: -max(fuzz.WRatio(fold(entity.name), fold(name)) for name in other.names))
    first = {other.key: other for other in reversed(others)}
    keys = list(dict.fromkeys(other.key for other in others))[:_SIMILAR]
    return [Typed(key=key, name=first[key].name, type=entity.type) for key in keys]
