"""The queue's items for sentences that may restrict a reviewed rule."""

from typing import TYPE_CHECKING

from agent import clock
from agent.domain.review_items import Item
from agent.retrieval.restrictions.unsettled import UnsettledSentences, dismissal_id
from agent.understanding.lexicon import Lexicon

if TYPE_CHECKING:
    from agent.review.view import ReviewerView


def restriction_items(view: "ReviewerView") -> list[Item]:
    """One for each sentence, the likeliest first. Rejecting one dismisses the sentence for the rules that it names."""
    items = []
    for found in UnsettledSentences(view.snapshot, Lexicon(view.snapshot), clock.today()).of_all():
        sentence, names = found[0].sentence, {each.rule.key: each.rule.name for each in found}
        # With the rules' documents, so that the decision is shown only to those who may read all that it is about.
        documents = (sentence.passage.document, *filter(None, (each.rule.source for each in found)))
        item = Item(
            id=dismissal_id(found),
            kind="restriction",
            summary=f"“{sentence.pieces[0].shown}” may restrict {', '.join(f'“{name}”' for name in names.values())}",
            documents=tuple(dict.fromkeys(documents)),
            quote=sentence.pieces[0].text,
            restricts=tuple(names),
            names=names,
        )
        items.append(item)
    return items
