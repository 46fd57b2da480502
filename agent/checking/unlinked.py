"""Sentences that look like an exception to a rule of the graph, and that no rule or exception quotes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from agent.checking.findings import CheckFinding, FindingLocation, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.documents.passages import Passage, Window
from agent.extraction.reading.prose import exception_sentences
from agent.language.grammar import detect_language, key_words
from agent.language.words import COMPOUND, WORD, closest, fold, words
from agent.models.vectors import Vectors
from agent.retrieval.links import Links
from agent.retrieval.provisos import overlap
from agent.stores import survey
from agent.stores.decisions import visible_decisions
from agent.stores.links import Place, place_of
from agent.stores.proposals import proposal_id, proposals_at
from agent.stores.snapshot import Snapshot
from agent.understanding.fact_sources import quoted_window
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

# Only so many windows around each action are read, so the reading does not grow with the documents.
_NEAREST = 20
_RULES_SHOWN = 3


@dataclass(frozen=True)
class _Suspect:
    sentence: Window
    # What it seems to depart from, if that can be told.
    rules: Sequence[StatedRule]
    sign: str
    remedy: str = "If it is an exception, add an Exception that quotes it and OVERRIDES its rule."


def find_unlinked(norms: StatedRules, snapshot: Snapshot) -> Iterator[CheckFinding]:
    if not norms.rules_of:
        return
    quotes, suspects = _Quotes(norms, snapshot), dict[tuple[str, int, int], _Suspect]()
    for suspect in (
        *_proposed(norms, snapshot),
        *_by_reference(norms, quotes, snapshot),
        *_by_wording(norms, snapshot),
    ):
        if not quotes.cover(suspect):
            suspects.setdefault(suspect.sentence.place, suspect)
    for _, suspect in sorted(suspects.items()):
        passage, quote = suspect.sentence.passage, " ".join(piece.text for piece in suspect.sentence.pieces)
        place = FindingLocation(document=passage.document, section=passage.section or None, quote=quote)
        yield CheckFinding(
            kind="unlinked_exception",
            message=f"A sentence in {passage.document} {suspect.sign}, but no reviewed fact states it.",
            remedy=suspect.remedy,
            places=(place, *(rule.place for rule in suspect.rules[:_RULES_SHOWN])),
        )


def _proposed(norms: StatedRules, snapshot: Snapshot) -> Iterator[_Suspect]:
    """The exceptions to reviewed rules that extraction has found, and that wait for a reviewer."""
    waiting = [each for each in proposals_at(snapshot, norms.by_key) if each.kind == "exception"]
    passages = defaultdict(list)
    for passage in snapshot.passages({each.source for each in waiting}):
        passages[passage.document].append(passage)
    for each in waiting:
        targets = (relation.target for relation in each.relations if relation.type == desk.OVERRIDES)
        rules = [norm for key in targets for norm in norms.by_key.get(key, ())]
        quoted = (quoted_window(each.quote, passage) for passage in passages[each.source])
        if rules and (sentence := next(filter(None, quoted), None)):
            sign = f"is proposed as an exception to {listed(rule.key for rule in rules)}"
            yield _Suspect(sentence, rules, sign, f"Approve or reject it: `proviso review show {proposal_id(each)}`.")


def _is_quoted(sentence: Window, quote: str) -> bool:
    window = quoted_window(quote, sentence.passage)
    return window is not None and overlap(window, sentence)


class _Quotes:
    """The sentences that someone has dealt with: a fact quotes them, or a reviewer has turned them down."""

    def __init__(self, norms: StatedRules, snapshot: Snapshot) -> None:
        self._norms = norms
        self._stated: dict[str | None, list[Entity]] = defaultdict(list)
        for assertion in norms.stated:
            self._stated[assertion.fact.source].append(assertion.fact)
        self._decided: dict[str | None, set[str]] = defaultdict(set)
        for fact in (fact for each in visible_decisions(snapshot) for fact in each.tombstones):
            if fact.quote and fact.type in desk.RULE_CLASSES:
                self._decided[fact.source].add(fact.quote)

    def norms_in(self, passage: Passage) -> list[StatedRule]:
        facts = [f for f in self._stated.get(passage.document, ()) if f.quote and quoted_window(f.quote, passage)]
        return [norm for fact in facts for norm in self._norms.by_key.get(fact.key, ()) if norm.assertion.fact == fact]

    def cover(self, suspect: _Suspect) -> bool:
        """A related fact from the same document that has no quote may stand for any of its sentences."""
        document = suspect.sentence.passage.document
        stated = self._stated.get(document, [])
        unquoted = {fact.key for fact in stated if not fact.quote}
        if unquoted and (not suspect.rules or any(n.key in unquoted for n in self._norms.closure(suspect.rules))):
            return True
        quotes = {*self._decided.get(document, ()), *(fact.quote for fact in stated if fact.quote)}
        return any(_is_quoted(suspect.sentence, quote) for quote in quotes)


def _by_reference(norms: StatedRules, quotes: _Quotes, snapshot: Snapshot) -> Iterator[_Suspect]:
    """A sentence departs from a rule's section, or a rule's section yields to one that holds no fact."""
    ruling = {norm.assertion.fact.source for norm in norms.all}
    links = [
        link
        for link in Links(snapshot).leaving(survey.qualifying_places(snapshot))
        if link.stance != "refers" and (link.document if link.stance == "departs" else link.source[0]) in ruling
    ]
    documents = {document for link in links for document in (link.document, link.source[0])}
    passages = {place_of(passage): passage for passage in snapshot.passages(documents)}
    held = {place: quotes.norms_in(passage) for place, passage in passages.items()}
    by_document: dict[str, list[Place]] = defaultdict(list)
    for place in passages:
        by_document[place[0]].append(place)
    for link in links:
        reached = [place for place in by_document[link.document] if link.reaches(place)]
        there = [norm for place in reached for norm in held[place]]
        if link.stance == "departs" and there:
            sentence = Window(passages[link.source], link.piece, link.piece)
            yield _Suspect(sentence, there, f"departs from the text of {listed(each.key for each in there)}")
        elif link.stance == "yields" and reached and not there and (here := held[link.source]):
            opening = Window(passages[reached[0]], 0, 0)
            yield _Suspect(opening, here, f"takes precedence by the text of {listed(each.key for each in here)}")


def _by_wording(norms: StatedRules, snapshot: Snapshot) -> Iterator[_Suspect]:
    """Being near a rule says too little about which rule is meant, so the sentence must name an action or a role."""
    actions = sorted(norms.rules_of)
    windows = survey.nearest_to_any(snapshot, [_centre(action, norms, snapshot) for action in actions], _NEAREST)
    for passage in dict.fromkeys(window.passage for window in windows):
        language = detect_language(passage.text)
        for text in exception_sentences(passage):
            if (quoted := quoted_window(text, passage)) is None:
                continue
            if named := _named(actions, text, language, norms):
                rules = [rule for action in named for rule in norms.rules_of[action]]
                about = listed(f'"{norms.name(action)}"' for action in named)
                yield _Suspect(quoted, rules, f"reads like an exception to the rules on {about}")
            elif _named(norms.roles, text, language, norms):
                yield _Suspect(quoted, (), "names a role and reads like an exception")


def _centre(action: str, norms: StatedRules, snapshot: Snapshot) -> Vectors:
    stated = [*norms.entities[action], *(rule.assertion for rule in norms.rules_of[action])]
    centre: Vectors = snapshot.vectors([text for each in stated for text in each.phrasings]).mean(axis=0)
    return centre


def _named(keys: Iterable[str], text: str, language: str, norms: StatedRules) -> list[str]:
    written, said = set(WORD.findall(text)), set(words(text))

    def stands(word: str) -> bool:
        """An abbreviation in lower case is another word."""
        return word in written if word.isupper() else closest(fold(word), said, language) > COMPOUND

    names = {key: [key_words(name) for each in norms.entities[key] for name in each.fact.names] for key in keys}
    return [key for key, own in names.items() if any(parts and all(map(stands, parts)) for parts in own)]
