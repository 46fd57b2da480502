"""The review's items as the console pages through them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.domain.review_items import Detail, Item
from agent.domain.written_facts import ends_of, entities_in, targets
from agent.evaluation.catalogue import Catalogue
from agent.review.details import detail
from agent.review.view import ReviewerView
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

Shelf = Literal["waiting", "decided"]


@dataclass(frozen=True)
class Opened:
    detail: Detail
    # The keys among its facts' that have a page under Knowledge.
    reviewed: set[str]
    # The open items that declare the others, by key.
    needed: dict[str, Item]
    # The words of the rules that it overrides, by key.
    overridden: dict[str, str]


def items_on(view: ReviewerView, shelf: Shelf, kind: str = "", document: str = "") -> list[Item]:
    """The latest decision comes first."""
    found = view.open.values() if shelf == "waiting" else reversed(view.decided.values())
    return [each for each in found if kind in ("", each.kind) and (not document or document in each.documents)]


def open_item(view: ReviewerView, item_id: str) -> Opened:
    item = view.item(item_id)
    keys = ends_of(item.facts) | {entity.key for entity in entities_in(item.facts)}
    needed = {view.open[each].facts[0].title: view.open[each] for each in item.needs}
    overridden = {
        key: needed[key].quote if key in needed else next((each.fact.quote or "" for each in view.reviewed(key)), "")
        for key in targets(item.facts, desk.OVERRIDES)
    }
    return Opened(detail(item, view.snapshot), set(filter(view.reviewed, keys)), needed, overridden)


def following(before: Sequence[Item], after: Sequence[Item], item_id: str) -> Item | None:
    """What to open once the item is decided. A decision can take others with it, and can change their ids."""
    order, waiting = [each.id for each in before], {each.id: each for each in after}
    later = order[order.index(item_id) + 1 :] if item_id in order else []
    return next((waiting[each] for each in later if each in waiting), after[0] if after else None)


def readable_part(catalogue: Catalogue, snapshot: Snapshot) -> Catalogue:
    """A question and its expected verdict can give away what its sources say."""
    readable = snapshot.readable({source for each in catalogue.lines.values() for source in each.sources})
    lines = {number: each for number, each in catalogue.lines.items() if readable.issuperset(each.sources)}
    return Catalogue(catalogue.name, lines)
