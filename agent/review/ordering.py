"""The order of the queue: what holds answers back, then what employees ask about."""

from agent.domain.review_items import Item
from agent.domain.written_facts import targets
from agent.grouping import grouped
from agent.review.bundles import RULE_KINDS
from agent.review.demand import HAND_OVER, Demand
from agent.review.queue import Queue
from graph_schema import service_desk as desk

_ON_TOP = ("lost", "stale", "restriction")

_Rank = tuple[int, int, int, bool, tuple[str, ...], list[str], str]


def in_order(queue: Queue, demand: Demand, with_restrictions: bool = True) -> list[Item]:
    """Each with the number of questions. An exception follows its rule, and both rank as the one that ranks higher."""
    items, ranks = dict[str, Item](), dict[str, _Rank]()
    for item in (*queue.waiting.values(), *(queue.restrictions.values() if with_restrictions else ())):
        items[item.id], ranks[item.id] = _ranked(item, demand)
    restrictions = (item for item in items.values() if item.kind == "restriction")
    families = list(grouped((item.restricts[:1], item) for item in restrictions).values())
    others = [item for item in items.values() if item.kind != "restriction"]
    exceptions = grouped((_rule_of(item, items), item) for item in sorted(others, key=lambda item: ranks[item.id]))
    placed = set[str]()
    # Exceptions that override each other in a circle have no rule to follow.
    for head in (*exceptions.get("", ()), *others):
        family, pending = list[Item](), [head]
        while pending:
            if (item := pending.pop()).id not in placed:
                placed.add(item.id)
                family.append(item)
                pending += reversed(exceptions.get(item.id, []))
        families += [family] if family else []
    families.sort(key=lambda family: (min(ranks[each.id][:3] for each in family), ranks[family[0].id][3:]))
    return [item for family in families for item in family]


def _ranked(item: Item, demand: Demand) -> tuple[Item, _Rank]:
    if item.kind in ("feedback", "resolution") or item.is_learned:
        # Each comes of a question that went wrong. They keep their order among themselves.
        return item, (len(_ON_TOP), -HAND_OVER, 0, False, (), [], "")
    if item.kind == "phrasing":
        return item, (len(_ON_TOP) + 1, 0, 0, False, (), [], item.summary)
    sentence, document = demand.of_sentence(item), demand.of_document(item)
    if document.questions:
        item = item.model_copy(update={"asked": sentence.questions, "document_asked": document.questions})
    tier = _ON_TOP.index(item.kind) if item.kind in _ON_TOP else len(_ON_TOP)
    makes_verdicts = item.kind in RULE_KINDS or bool(targets(item.facts, desk.INHERITS))
    actions = [item.names[key] for key in targets(item.facts, desk.GOVERNS)]
    return item, (tier, -sentence.weight, -document.weight, not makes_verdicts, item.documents, actions, item.summary)


def _rule_of(item: Item, among: dict[str, Item]) -> str:
    return next((key for key in item.needs if key in among and among[key].kind in RULE_KINDS), "")
