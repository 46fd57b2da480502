"""Finds where two versions of a document, both in force, say different things."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from agent.documents.editions.claims import speaks_of_edition
from agent.documents.editions.names import edition_name, folder_stem
from agent.documents.passages import Passage, Window
from agent.domain.standing import ALWAYS, Standing
from agent.grouping import grouped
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
_SAME_WORDS, _SAME_SENTENCE, _SAME_SUBJECT = 0.8, 0.6, 0.2
# Figures that are further apart than this factor are on different things, unless the sentences are nearly the same.
_MOST_CHANGE = 5


@dataclass(frozen=True)
class DocumentVersion:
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

    def rivals(self, other: "DocumentVersion") -> bool:
        """Namesakes in different folders are different documents, unless something marks them as versions."""
        is_version = self.marks != other.marks or folder_stem(self.id) == folder_stem(other.id)
        return self.id != other.id and is_version and set(self.standing.scopes) == set(other.standing.scopes)


@dataclass(frozen=True)
class Disagreement:
    own: DocumentVersion
    other: DocumentVersion
    own_words: Window
    other_words: Window


def version_groups(snapshot: Snapshot, documents: Collection[str] | None = None) -> list[list[DocumentVersion]]:
    """Each with the newest first."""
    standings = snapshot.standings()
    groups = ([DocumentVersion(e, standings.get(e.id, ALWAYS)) for e in each] for each in families(snapshot, documents))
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
    own: DocumentVersion, other: DocumentVersion, windows: Sequence[Window], snapshot: Snapshot
) -> Iterator[Disagreement]:
    """`windows` are of the first."""
    passages = snapshot.passages([other.id])
    nearest = nearest_passages(snapshot, own.id, {each.passage.ordinal for each in windows}, other.id, _SAME_TOPIC)
    # Mere namesakes, such as two notes on one subject, must have nearly the same sentence.
    is_marked = own.marks != other.marks
    # The years in two titles may be what the documents are about, so there only other figures count.
    is_revision = is_marked and own.edition.names[0].periods == other.edition.names[0].periods
    for window in windows:
        passage = window.passage
        namesakes = [each for each in passages if passage.section and _topic(each) == _topic(passage)]
        counterparts = namesakes or [each for each in passages if each.ordinal in nearest.get(passage.ordinal, ())]
        for sentence in (Window(passage, at, at) for at in range(window.first, window.last + 1)):
            changed = _changed(sentence, counterparts)
            against = _other_amount(sentence, changed) if is_marked or namesakes else None
            if against := against or _other_words(sentence, changed, is_revision and bool(namesakes)):
                yield Disagreement(own, other, sentence, against.widened())


def _is_preferred(own: DocumentVersion, other: DocumentVersion, question: str) -> bool:
    asked = edition_name(question)
    years = {period.first.year for period in asked.periods}
    own_year, other_year = (each.edition.named_day and each.edition.named_day.year for each in (own, other))
    is_by_version = bool(asked.version) and asked.version == own.edition.version != other.edition.version
    return is_by_version or (own_year in years and other_year not in years)


def _topic(passage: Passage) -> list[str]:
    return [word for word in words(passage.section) if not word.isdigit()]


def _changed(sentence: Window, counterparts: Sequence[Passage]) -> dict[Window, float]:
    """The sentences that only the other version has, by their likeness to this one. None if it has this one too."""
    (piece,), own = sentence.pieces, [words(each.shown) for each in sentence.passage.pieces]
    others = {Window(p, at, at): words(each.shown) for p in counterparts for at, each in enumerate(p.pieces)}
    if not others or words(piece.shown) in others.values() or speaks_of_edition(piece.shown):
        return {}
    shares = ((each, share_in(piece.shown, each.pieces[0].shown)) for each, said in others.items() if said not in own)
    return dict(sorted(shares, key=lambda each: -each[1]))


def _other_amount(sentence: Window, changed: Mapping[Window, float]) -> Window | None:
    """The sentence that gives another figure on the same point: the closest with that unit, or the only one."""
    for amount in filter(_figures, _amounts(sentence)):
        pairs = ((each, _figures(q)) for each in changed for q in _amounts(each) if q.is_like(amount))
        like = grouped((each, figures) for each, figures in pairs if _is_near(figures, _figures(amount)))
        for best, figures in list(like.items())[:1]:
            if (len(like) == 1 or changed[best] >= _SAME_SUBJECT) and _figures(amount) not in figures:
                return best
    return None


def _other_words(sentence: Window, changed: Mapping[Window, float], is_revision: bool) -> Window | None:
    """The sentence that denies it or has other numbers, or in a revision any that has taken its place."""
    best, language = next(iter(changed), None), _language(sentence)
    if best is None or _language(best) != language:
        return None
    is_contrary = changed[best] >= _SAME_SENTENCE and _gist(sentence, language) != _gist(best, language)
    return best if is_contrary or (is_revision and _SAME_SUBJECT <= changed[best] < _SAME_WORDS) else None


def _language(sentence: Window) -> str:
    return detect_language(sentence.passage.text)


def _amounts(sentence: Window) -> tuple[Quantity, ...]:
    return quantities(sentence.pieces[0].shown, _language(sentence))


def _is_near(figures: set[float], others: set[float]) -> bool:
    return any(max(a, b) <= _MOST_CHANGE * min(a, b) for a in figures for b in others)


def _figures(amount: Quantity) -> set[float]:
    return {each for reading in amount.readings for each in reading if math.isfinite(each)}


def _gist(sentence: Window, language: str) -> object:
    """Its numbers, and whether it denies."""
    known, said = grammar(language), sentence.pieces[0].shown
    denies = not (known.negations | known.prohibitions).isdisjoint(words(said))
    return denies, {each.values for each in numbers(said, language)}
