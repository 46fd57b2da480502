"""The editor's start: the reviewed rules as sentences, and how far each document has got."""

from typing import NamedTuple

from agent.console.editor.documents import MarkedDocument
from agent.grouping import grouped
from agent.language.words import fold, words
from agent.review.known_facts import KnownFacts, WholeRule
from agent.stores.browsing import document_titles, documents_matching
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

PAGE_SIZE = 25


class RuleInList(NamedTuple):
    rule: WholeRule
    sentence: str
    # Of its document.
    title: str


class Progress(NamedTuple):
    document: str
    title: str
    rules: int
    proposals: int
    starting_points: int


def reviewed_rules(snapshot: Snapshot, known: KnownFacts, search: str, page: int) -> tuple[list[RuleInList], int]:
    """One page of those that hold every word of the search, and their number. An action's rules stand together."""
    rules = [each for each in known.rules if not each.proposal]
    titles = document_titles(snapshot, {each.document for each in rules})

    def matches(each: RuleInList) -> bool:
        named = (*known.governed([each.rule.head.key]), *each.rule.targets(desk.APPLIES_TO))
        names = (name for key in named for name in known.names(key))
        text = fold(" ".join((each.sentence, each.title, each.rule.head.quote or "", *names)))
        return all(word in text for word in words(search))

    def place(each: RuleInList) -> tuple[list[str], bool, str]:
        actions = sorted(fold(known.name(key)) for key in known.governed([each.rule.head.key]))
        return actions, each.rule.head.type != desk.RULE, each.sentence

    listed = (RuleInList(each, known.sentence(each.facts), titles.get(each.document, each.document)) for each in rules)
    found = sorted(filter(matches, listed), key=place)
    return found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], len(found)


def progress(snapshot: Snapshot, known: KnownFacts, search: str, page: int) -> tuple[list[Progress], int]:
    """One page of the documents, and their number. Only those of the page are read."""
    found, total = documents_matching(snapshot, search, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    passages = grouped((each.document, each) for each in snapshot.passages(key for key, _ in found))
    rules = grouped((each.document, each) for each in known.rules)

    def of(document: str, title: str) -> Progress:
        own = rules.get(document, [])
        proposals = sum(bool(each.proposal) for each in own)
        starts = MarkedDocument(passages.get(document, []), own).starting_points()
        return Progress(document, title or document, len(own) - proposals, proposals, len(starts))

    return [of(*each) for each in found], total
