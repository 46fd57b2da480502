"""What is kept of a sentence that a reviewer has found not to restrict a rule."""

from agent.domain.review_items import Item
from agent.review.view import ReviewerView
from graph_schema.facts import keys_in


def restricted_rule(key: str, view: ReviewerView) -> Item | None:
    """A reviewed rule or exception, if the reviewer may read all of it."""
    facts = next(filter(None, map(view.whole, view.reviewed(key))), None)
    return view.as_item("rule", facts) if facts else None


def dismissed(item: Item, view: ReviewerView) -> Item:
    """Its summary has the sentence and the rules, so only those who may read all of them see the decision."""
    rules = list(filter(None, (restricted_rule(key, view) for key in item.restricts)))
    summary = f"“{item.quote}” does not restrict: {'; '.join(each.summary for each in rules)}"
    documents = [*item.documents, *(document for each in rules for document in each.documents)]
    for key in sorted(keys_in(fact for each in rules for fact in each.facts)):
        sources = [each.fact.source for each in view.reviewed(key)]
        if None not in sources and set(documents).isdisjoint(sources):
            documents += filter(None, sources[:1])
    return item.model_copy(update={"summary": summary, "documents": tuple(dict.fromkeys(documents))})
