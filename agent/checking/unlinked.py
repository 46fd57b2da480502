"""Sentences that look like an exception to a rule of the graph, and that no rule or exception quotes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from agent.checking.findings import Finding, Place, listed
from agent.checking.norms import Norm, Norms
from agent.extraction.exception_wording import exception_sentences
from agent.knowledge.passages import Passage, Window
from agent.retrieval.links import Links, place_of
from agent.retrieval.provisos import overlap
from agent.retrieval.sources import quoted_window
from agent.stores import links as stored
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema.facts import Entity

# Only so many windows around each action are read, so the work does not grow with the documents.
_NEAREST = 10
_RULES_SHOWN = 3

# A sentence, the rules that it seems to depart from, and how it shows that.
_Suspect = tuple[Window, Sequence[Norm], str]


def find_unlinked(norms: Norms, snapshot: Snapshot) -> Iterator[Finding]:
    if not norms.rules_of:
        return
    quotes, seen = _Quotes(norms), set[tuple[str, int, int]]()
    for sentence, rules, how in (*_by_reference(norms, quotes, snapshot), *_by_wording(norms, snapshot)):
        if sentence.place in seen or quotes.cover(sentence, rules):
            continue
        seen.add(sentence.place)
        passage, text = sentence.passage, " ".join(piece.text for piece in sentence.pieces)
        place = Place(document=passage.document, section=passage.section or None, quote=text)
        yield Finding(
            kind="unlinked_exception",
            message=f"A sentence in {passage.document} {how}, but no fact states it. Verdicts do without it.",
            remedy="If it is an exception, approve it in `proviso review`, or add an Exception that quotes it and "
            "OVERRIDES the rule.",
            places=(place, *(rule.place for rule in rules[:_RULES_SHOWN])),
        )


class _Quotes:
    def __init__(self, norms: Norms) -> None:
        self._norms = norms
        self._stated: dict[str | None, list[Entity]] = defaultdict(list)
        for assertion in norms.stated:
            self._stated[assertion.fact.source].append(assertion.fact)

    def in_passage(self, passage: Passage) -> Iterator[tuple[Entity, Window]]:
        for fact in self._stated.get(passage.document, ()):
            if window := fact.quote and quoted_window(fact.quote, passage):
                yield fact, window

    def cover(self, sentence: Window, rules: Sequence[Norm]) -> bool:
        """A related fact from the same document that has no quote may stand for any of its sentences."""
        unquoted = {fact.key for fact in self._stated.get(sentence.passage.document, ()) if not fact.quote}
        return any(norm.key in unquoted for norm in self._norms.closure(rules)) or any(
            overlap(window, sentence) for _, window in self.in_passage(sentence.passage)
        )


def _by_reference(norms: Norms, quotes: _Quotes, snapshot: Snapshot) -> Iterator[_Suspect]:
    """A sentence departs from a rule's section, or a rule's section yields to one that holds no fact."""
    links = [link for link in Links(snapshot).leaving(survey.qualifying_places(snapshot)) if link.stance != "refers"]
    ruling = {norm.assertion.fact.source for norm in norms.all}
    links = [link for link in links if (link.document if link.stance == "departs" else link.source[0]) in ruling]
    passages = {
        place_of(p): p for p in snapshot.passages({d for link in links for d in (link.document, link.source[0])})
    }
    held = {place: [fact for fact, _ in quotes.in_passage(passage)] for place, passage in passages.items()}

    def rules_at(places: Sequence[stored.Place]) -> list[Norm]:
        facts = [fact for place in places for fact in held[place]]
        return [norm for fact in facts for norm in norms.by_key.get(fact.key, ()) if norm.assertion.fact == fact]

    by_document = defaultdict(list)
    for place in passages:
        by_document[place[0]].append(place)
    for link in links:
        reached = [place for place in by_document[link.document] if link.reaches(place)]
        if link.stance == "departs" and (rules := rules_at(reached)):
            sentence = Window(passages[link.source], link.piece, link.piece)
            yield sentence, rules, f"departs from the text of {listed(rule.key for rule in rules)}"
        is_unstated = link.stance == "yields" and reached and not any(held[place] for place in reached)
        if is_unstated and (rules := rules_at([link.source])):
            how = f"is reserved by the text of {listed(rule.key for rule in rules)}"
            yield Window(passages[reached[0]], 0, 0), rules, how


def _by_wording(norms: Norms, snapshot: Snapshot) -> Iterator[_Suspect]:
    actions = sorted(norms.rules_of)
    centres = []
    for action in actions:
        stated = [*norms.entities[action], *(rule.assertion for rule in norms.rules_of[action])]
        mean = snapshot.vectors([text for each in stated for text in each.phrasings]).mean(axis=0)
        centres.append(mean / np.linalg.norm(mean))
    windows, vectors = survey.nearest_with_vectors(snapshot, np.array(centres), _NEAREST)
    worded = {passage: set(exception_sentences(passage)) for passage in {window.passage for window in windows}}
    for window, likeness in zip(windows, vectors @ np.array(centres).T, strict=True):
        action = actions[int(likeness.argmax())]
        for index, piece in enumerate(window.pieces, start=window.first):
            if piece.text in worded[window.passage]:
                how = f'reads like an exception to the rules on "{norms.name(action)}"'
                yield Window(window.passage, index, index), norms.rules_of[action], how
