"""Which decisions an undo takes back, so that it leaves all other items as they are."""

from collections.abc import Collection, Sequence

from agent.domain.review_items import Item, ItemRefusal
from agent.domain.written_facts import ends_of, entities_in, statement
from agent.review.queue import Queue
from agent.review.view import ReviewerView
from graph_schema.facts import Relation


def to_undo(items: Sequence[Item], queue: Queue) -> list[Item]:
    """The single decisions, and those of their parts that nothing else rests on."""
    if undecided := [item for item in items if not item.decided]:
        raise ItemRefusal("This is not decided, so there is nothing to undo.", *undecided)
    view, asked_for = queue.view, {item.id for item in items}
    chosen = {each.id: each for item in items for each in queue.members(item)}
    shared = {part.id for item in queue.decided.values() if item.id not in asked_for for part in item.parts}
    along = (view.decided[part.id] for item in items for part in item.parts if part.id not in shared)
    parts = {each.id: each for each in along if each.id not in chosen and not superseding(each, view, chosen)}
    keys = {entity.key for each in parts.values() for entity in entities_in(each.facts)}
    relations = [
        each.fact
        for outgoing in ((False, True) if keys else ())
        for each in view.snapshot.relations_at(keys, view.snapshot.ontology.relations, outgoing).values()
    ]
    # As a role that people have been linked to since.
    changes = (each.change for each in view.decisions.values() if each.change and each.id not in chosen)
    changed = {key for change in changes for key in change.keys}
    while True:
        going = {statement(fact) for each in (chosen | parts).values() for fact in view.decisions[each.id].facts}
        used = changed | ends_of(each for each in relations if each.source and statement(each) not in going)
        staying = {key for key, each in parts.items() if each.kind != "alias" and _names_any(each, used)}
        if not staying:
            return [*chosen.values(), *parts.values()]
        parts = {key: each for key, each in parts.items() if key not in staying}


def superseding(item: Item, view: ReviewerView, but: Collection[str] = ()) -> Item | None:
    """The later decision that has changed what this one approved."""
    if item.id not in view.decisions:
        return None
    own, order = set(map(statement, view.decisions[item.id].facts)), list(view.decisions)
    for later in order[order.index(item.id) + 1 :]:
        if later not in but and not own.isdisjoint(map(statement, view.decisions[later].tombstones)):
            return view.decided[later]
    return None


def _names_any(part: Item, keys: set[str]) -> bool:
    """A relation stays with the entity that it leads from."""
    head = part.facts[0]
    return (head.origin if isinstance(head, Relation) else head.key) in keys
