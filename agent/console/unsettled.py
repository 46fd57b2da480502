"""What waits in the queue and keeps a verdict from askers."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from agent.clock import today
from agent.domain.answers import Citation
from agent.domain.review_items import Item, ItemRefusal
from agent.domain.written_facts import quotes_overlap
from agent.retrieval.restrictions.unsettled import UnsettledSentences, dismissal_id
from agent.review.changes import ReviewChange
from agent.review.dismissals import dismissed
from agent.review.queue import Queue
from agent.understanding.lexicon import Lexicon


def waiting_among(citations: Sequence[Citation], queue: Queue) -> list[Item]:
    """The items about the sentences that an answer cites."""
    facts = {each.fact for each in citations if each.fact}
    restrictions = [
        each.model_copy(update={"restricts": cited})
        for each in (queue.restrictions.values() if facts else ())
        if (cited := tuple(key for key in each.restricts if key in facts))
    ]
    quoted = [(each.document, each.quote) for each in citations if each.quote]
    return [
        item
        for item in (*restrictions, *queue.waiting.values())
        if item.quote and any((own,) == item.documents[:1] and quotes_overlap(item.quote, said) for own, said in quoted)
    ]


def dismiss_for(rule: str, ids: Iterable[str], change: ReviewChange) -> None:
    """For this rule alone. A sentence that is beside the point here can be just what restricts another."""
    snapshot = change.view.snapshot
    found = UnsettledSentences(snapshot, Lexicon(snapshot), today()).of([rule])
    by_place = {(each.sentence.passage.document, each.sentence.pieces[0].text): each for each in found}
    for item in map(change.queue.item, dict.fromkeys(ids)):
        if item.decided or rule not in item.restricts:
            raise ItemRefusal("This is no sentence that waits with this rule, so nothing was dismissed.", item)
        pair = by_place[item.documents[0], item.quote]
        documents = tuple(dict.fromkeys(filter(None, (item.documents[0], pair.rule.source))))
        alone = item.model_copy(update={"id": dismissal_id([pair]), "restricts": (rule,), "documents": documents})
        change.add(dismissed(alone, change.view), "rejected")


def sentences_by_rule(rules: Collection[str], queue: Queue) -> Counter[str]:
    """How many may restrict each of these."""
    waiting = queue.restrictions.values() if rules else ()
    return Counter(key for each in waiting for key in each.restricts if key in rules)
