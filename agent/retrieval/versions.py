"""Finds where two versions of a document, both in force, say different things."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from agent.documents.editions.claims import speaks_of_edition
from agent.documents.editions.names import edition_name, folder_stem
from agent.documents.passages import Passage, Piece, Window
from agent.domain.standing import Standing
from agent.language.grammar import detect_language, grammar, share_in
from agent.language.numbers import numbers
from agent.language.quantities import Quantity, quantities
from agent.language.words import words
from agent.stores.snapshot import Snapshot
from agent.stores.standings import Edition, families, nearest_passages

# An answer is compared with so many other versions, the newest first.
_MOST_OTHERS = 3
# A cosine, for passages under different headings. The common title is part of it.
_SAME_TOPIC = 0.7
# Shares of a sentence's key words that the other has.
_SAME_WORDS, _SAME_SENTENCE, _SAME_SUBJECT = 0.8, 0.6, 0.3


@dataclass(frozen=True)
class Version:
    edition: Edition
    standing: Standing

    @property
    def id(self) -> str:
        return self.edition.id

    @property
    def start(self) -> date | None:
        return self.standing.valid_from

    @property
    def day(self) -> date:
        return self.start or self.edition.named_day or self.edition.day or date.min

    @cached_property
    def marks(self) -> object:
        """All that tells it from another version."""
        return self.start, self.edition.version, [(name.periods, name.marks) for name in self.edition.names]

    def rivals(self, other: "Version") -> bool:
        """Namesakes in different folders are different documents, unless something marks them as versions."""
        is_version = self.marks != other.marks or folder_stem(self.id) == folder_stem(other.id)
        return self.id != other.id and is_version and set(self.standing.scopes) == set(other.standing.scopes)


@dataclass(frozen=True)
class Disagreement:
    own: Version
    other: Version
    own_words: Window
    other_words: Window


def version_groups(snapshot: Snapshot, documents: Collection[str] | None = None) -> list[list[Version]]:
    """Each with the newest first."""
    standings = snapshot.standings()
    groups = ([Version(e, standings.get(e.id, Standing())) for e in each] for each in families(snapshot, documents))
    return [sorted(each, key=lambda version: (version.day, version.id), reverse=True) for each in groups]


def other_versions(quoted: Sequence[Window], question: str, snapshot: Snapshot) -> list[Disagreement]:
    """What contradicts the quoted words. A question that names their version has said which one it means."""
    found: dict[Window, Disagreement] = {}
    for group in version_groups(snapshot, {each.passage.document for each in quoted}) if quoted else ():
        for own in group:
            windows = [each for each in quoted if each.passage.document == own.id]
            rivals = [each for each in group if own.rivals(each) and not _is_preferred(own, each, question)]
            for other in rivals[:_MOST_OTHERS] if windows else ():
                is_told = any((each.own.id, each.other.id) == (other.id, own.id) for each in found.values())
                for each in () if is_told else disagreements(own, other, windows, snapshot):
                    found.setdefault(each.other_words, each)
    return list(found.values())


def disagreements(
    own: Version, other: Version, windows: Sequence[Window], snapshot: Snapshot
) -> Iterator[Disagreement]:
    """`windows` are of the first."""
    passages = snapshot.passages([other.id])
    nearest = nearest_passages(snapshot, own.id, {each.passage.ordinal for each in windows}, other.id, _SAME_TOPIC)
    # The years in two titles may be what the documents are about, so there only other figures count.
    is_revision = own.marks != other.marks and own.edition.names[0].periods == other.edition.names[0].periods
    for window in windows:
        passage = window.passage
        namesakes = [each for each in passages if passage.section and _topic(each) == _topic(passage)]
        counterparts = namesakes or [each for each in passages if each.ordinal == nearest.get(passage.ordinal)]
        for at in range(window.first, window.last + 1):
            if against := _against(passage.pieces[at], passage, counterparts, is_revision and bool(namesakes)):
                yield Disagreement(own, other, Window(passage, at, at), against.widened())


def _is_preferred(own: Version, other: Version, question: str) -> bool:
    asked = edition_name(question)
    years = {period.first.year for period in asked.periods}
    own_year, other_year = (each.edition.named_day and each.edition.named_day.year for each in (own, other))
    is_by_version = bool(asked.version) and asked.version == own.edition.version != other.edition.version
    return is_by_version or (own_year in years and other_year not in years)


def _topic(passage: Passage) -> list[str]:
    return [word for word in words(passage.section) if not word.isdigit()]


def _against(piece: Piece, passage: Passage, counterparts: Sequence[Passage], is_revision: bool) -> Window | None:
    """The sentence that gives another figure, denies it, or in a revision has taken its place."""
    others = [Window(each, at, at) for each in counterparts for at in range(len(each.pieces))]
    said, language = piece.shown, detect_language(passage.text)
    if not others or any(words(each.pieces[0].shown) == words(said) for each in others) or speaks_of_edition(said):
        return None
    shares = {each: share_in(said, each.pieces[0].shown) for each in others}
    # A sentence that both versions have contradicts neither.
    unchanged = {each.words for each in passage.pieces}
    changed = sorted((each for each in others if each.pieces[0].words not in unchanged), key=lambda each: -shares[each])
    for amount in quantities(said, language):
        like = [(w, q) for w in changed for q in quantities(w.pieces[0].shown, language) if q.is_like(amount)]
        if like and _figures(like[0][1]) and _figures(amount):
            best = like[0][0]
            is_same_point = len({w for w, _ in like}) == 1 or shares[best] >= _SAME_SUBJECT
            if is_same_point and all(_figures(amount) != _figures(q) for w, q in like if w == best):
                return best
    if not changed or detect_language(changed[0].passage.text) != language:
        return None
    best, share = changed[0], shares[changed[0]]
    is_contrary = share >= _SAME_SENTENCE and _gist(said, language) != _gist(best.pieces[0].shown, language)
    return best if is_contrary or (is_revision and _SAME_SUBJECT <= share < _SAME_WORDS) else None


def _figures(amount: Quantity) -> set[float]:
    return {each for reading in amount.readings for each in reading if math.isfinite(each)}


def _gist(sentence: str, language: str) -> object:
    """Its numbers, and whether it denies."""
    known = grammar(language)
    denies = not (known.negations | known.prohibitions).isdisjoint(words(sentence))
    return denies, {each.values for each in numbers(sentence, language)}
