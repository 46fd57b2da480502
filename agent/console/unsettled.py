"""What waits in the queue and keeps a verdict from askers."""

from collections import Counter
from collections.abc import Collection, Sequence

from agent.domain.answers import Citation
from agent.domain.review_items import Item
from agent.domain.written_facts import quotes_overlap
from agent.review.queue import Queue


def waiting_among(citations: Sequence[Citation], queue: Queue) -> list[Item]:
    """The items about the sentences that an answer cites."""
    facts = {each.fact for each in citations if each.fact}
    restrictions = [each for each in queue.restrictions.values() if facts & {*each.restricts}] if facts else []
    quoted = [(each.document, each.quote) for each in citations if each.quote]
    return [
        item
        for item in (*restrictions, *queue.waiting.values())
        if item.quote and any((own,) == item.documents[:1] and quotes_overlap(item.quote, said) for own, said in quoted)
    ]


def sentences_by_rule(rules: Collection[str], queue: Queue) -> Counter[str]:
    """How many may restrict each of these."""
    waiting = queue.restrictions.values() if rules else ()
    return Counter(key for each in waiting for key in each.restricts if key in rules)
