"""Sentences that look like an exception to a rule of the graph, and that no rule or exception quotes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from agent.checking.findings import CheckFinding, FindingLocation, finding, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.documents.passages import Window
from agent.domain.assertions import phrasings_of
from agent.domain.standing import ALWAYS
from agent.domain.written_facts import is_rule, targets
from agent.extraction.reading.prose import exception_sentences
from agent.language.grammar import detect_language, key_words
from agent.language.words import COMPOUND, WORD, closest, fold, words
from agent.models.vectors import Vectors
from agent.retrieval.links import Links
from agent.stores import survey
from agent.stores.decisions import visible_decisions
from agent.stores.links import place_of
from agent.stores.proposals import proposal_id, proposals_at
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import first_quoted, holds_quote, quoted_window
from graph_schema import service_desk as desk
from graph_schema.facts import Fact

# Only so many windows around each action are read, so the reading does not grow with the documents.
_NEAREST = 20
_RULES_SHOWN = 3


class _Suspect(NamedTuple):
    sentence: Window
    # What it seems to depart from, if that can be told.
    rules: Sequence[StatedRule]
    sign: str
    remedy: str = "If it is an exception, add an Exception that quotes it and OVERRIDES its rule."


def find_unlinked(stated: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    if not stated.by_action:
        return
    rejected = [fact for each in visible_decisions(snapshot) for fact in each.tombstones if is_rule(fact)]
    suspects: dict[tuple[str, int, int], _Suspect] = {}
    for suspect in (*_proposed(stated, snapshot), *_by_reference(stated, snapshot), *_by_wording(stated, snapshot)):
        standing = stated.standings.get(suspect.sentence.passage.document, ALWAYS)
        if (standing.valid_until or today) >= today and not _is_dealt_with(suspect, stated, rejected):
            suspects.setdefault(suspect.sentence.place, suspect)
    for _, (sentence, rules, sign, remedy) in sorted(suspects.items()):
        passage, quote = sentence.passage, " ".join(piece.text for piece in sentence.pieces)
        place = FindingLocation(document=passage.document, section=passage.section or None, quote=quote)
        message = f"A sentence in {passage.document} {sign}, but no reviewed fact states it."
        yield finding("unlinked_exception", message, remedy, place, *(rule.fact for rule in rules[:_RULES_SHOWN]))


def _proposed(stated: StatedRules, snapshot: Snapshot) -> Iterator[_Suspect]:
    """The exceptions to reviewed rules that extraction has found, and that wait for a reviewer."""
    waiting = [each for each in proposals_at(snapshot, stated.by_key) if each.kind == "exception"]
    passages = snapshot.passages({each.source for each in waiting})
    for each in waiting:
        rules = stated.with_keys(targets(each.facts, desk.OVERRIDES))
        if rules and (sentence := first_quoted(each.quote, each.source, passages)):
            sign = f"is proposed as an exception to {listed(rule.key for rule in rules)}"
            yield _Suspect(sentence, rules, sign, f"Approve or reject it: `proviso review show {proposal_id(each)}`.")


def _is_dealt_with(suspect: _Suspect, stated: StatedRules, rejected: Sequence[Fact]) -> bool:
    """Whether a reviewed or rejected fact quotes it. A related one without a quote may stand for any sentence."""
    document = suspect.sentence.passage.document
    unquoted = {fact.key for fact in stated.facts if fact.source == document and not fact.quote}
    if unquoted and (not suspect.rules or any(rule.key in unquoted for rule in stated.closure(suspect.rules))):
        return True
    quotes = (fact.quote for fact in (*stated.facts, *rejected) if fact.source == document and fact.quote)
    return any(holds_quote(suspect.sentence, quote) for quote in quotes)


def _by_reference(stated: StatedRules, snapshot: Snapshot) -> Iterator[_Suspect]:
    """A sentence departs from a rule's section, or a rule's section yields to one that holds no fact."""
    links = [
        link
        for link in Links(snapshot).leaving(survey.qualifying_places(snapshot))
        if link.stance != "refers"
        if (link.document if link.stance == "departs" else link.source[0]) in stated.by_source
    ]
    documents = {document for link in links for document in (link.document, link.source[0])}
    passages = {place_of(passage): passage for passage in snapshot.passages(documents)}
    held, by_document = {}, defaultdict(list)
    for place, passage in passages.items():
        own = stated.by_source.get(passage.document, ())
        held[place] = [rule for rule in own if rule.fact.quote and quoted_window(rule.fact.quote, passage)]
        by_document[passage.document].append(place)
    for link in links:
        reached = list(filter(link.reaches, by_document[link.document]))
        there = [rule for place in reached for rule in held[place]]
        if link.stance == "departs" and there:
            sentence = Window(passages[link.source], link.piece, link.piece)
            yield _Suspect(sentence, there, f"departs from the text of {listed(each.key for each in there)}")
        elif link.stance == "yields" and reached and not there and (here := held[link.source]):
            opening = Window(passages[reached[0]], 0, 0)
            yield _Suspect(opening, here, f"takes precedence by the text of {listed(each.key for each in here)}")


def _by_wording(stated: StatedRules, snapshot: Snapshot) -> Iterator[_Suspect]:
    """Being near a rule says too little about which rule is meant, so the sentence must name an action or a role."""
    actions = sorted(stated.by_action)
    windows = survey.nearest_to_any(snapshot, [_centre(action, stated, snapshot) for action in actions], _NEAREST)
    for passage in dict.fromkeys(window.passage for window in windows):
        language = detect_language(passage.text)
        for text in exception_sentences(passage):
            if (quoted := quoted_window(text, passage)) is None:
                continue
            if named := _named(actions, text, language, stated):
                rules = [rule for action in named for rule in stated.by_action[action]]
                about = listed(f'"{stated.name(action)}"' for action in named)
                yield _Suspect(quoted, rules, f"reads like an exception to the rules on {about}")
            elif _named(stated.ancestry, text, language, stated):
                yield _Suspect(quoted, (), "names a role and reads like an exception")


def _centre(action: str, stated: StatedRules, snapshot: Snapshot) -> Vectors:
    assertions = [*stated.entities[action], *(rule.assertion for rule in stated.by_action[action])]
    centre: Vectors = snapshot.vectors(phrasings_of(assertions)).mean(axis=0)
    return centre


def _named(keys: Iterable[str], text: str, language: str, stated: StatedRules) -> list[str]:
    written, said = set(WORD.findall(text)), set(words(text))

    def stands(word: str) -> bool:
        """An abbreviation in lower case is another word."""
        return word in written if word.isupper() else closest(fold(word), said, language) > COMPOUND

    names = {key: [key_words(name) for each in stated.entities[key] for name in each.fact.names] for key in keys}
    return [key for key, own in names.items() if any(parts and all(map(stands, parts)) for parts in own)]
