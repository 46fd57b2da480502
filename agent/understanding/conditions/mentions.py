"""Where a clause speaks of a condition: which units of one of its names it has, in whichever words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

from agent.language.morphology import are_counterparts, is_inflection, lemmas, roots
from agent.language.notions import Notion, Status, Unit, name_units
from agent.language.words import COMPOUND, TYPO, WORD, closest, fold, likeness, words

STATUSES: frozenset[Notion] = frozenset(get_args(Status))
_WIDER: dict[Notion, set[Notion]] = {
    "supervision": {"presence"},
    "company": {"presence"},
    "signed": {"approval", "written"},
    "colleague": {"second_person"},
    "relative": {"family"},
    "superior": {"head"},
}
_OPPOSITES: list[set[Notion]] = [
    {"approval", "refusal"}, {"completed", "failed"}, {"valid", "invalid"}, {"adult", "minor"}, {"inside", "outside"},
    {"positive", "negative"}, {"sole", "several"}, {"absence", "presence"}, {"absence", "supervision"},
    {"absence", "company"}, {"written", "oral"},
]  # fmt: skip
# Cosines of two words. Below the first, neighbours such as nurse and doctor are among them.
_SYNONYM, _AKIN = 0.85, 0.65
_SHORTEST_MEMBER = 4

# The cosine of a question's word and a name's.
Cosine = Callable[[str, str], float | None]


class Fit(IntEnum):
    """What is said, against what the name has."""

    AKIN = 1
    WIDER = 2
    OPPOSITE = 3
    NARROWER = 4
    SAME = 5


class Match(NamedTuple):
    needed: Unit
    said: Unit
    fit: Fit


@dataclass(frozen=True)
class Mention:
    name: str
    matches: tuple[Match, ...]
    missing: tuple[Unit, ...]

    @cached_property
    def positions(self) -> frozenset[int]:
        return frozenset(i for each in self.matches for i in each.said.span)

    @cached_property
    def notions(self) -> frozenset[Notion]:
        """Those of the whole name."""
        units = (*self.missing, *(each.needed for each in self.matches))
        return frozenset(notion for each in units for notion in each.notions)

    @property
    def turns(self) -> int:
        """How many words say the opposite of the name's."""
        return sum(each.fit == Fit.OPPOSITE for each in self.matches)


@dataclass(frozen=True)
class MentionFinder:
    # Of one clause.
    units: Sequence[Unit]
    as_written: Sequence[str]
    language: str
    # The words of the action's names. To repeat one of them says nothing of a condition.
    action_words: Collection[str]
    cosine: Cosine | None = None
    # The positions of the words that the embedder may be asked about.
    unknown: Collection[int] = ()

    def find(self, name: str) -> Mention | None:
        """None unless a word that tells this condition from others is there."""
        own = name_units(name)
        # The embedder fills gaps, and is spared where there is nothing else, unless one word faces one.
        is_lone = self.cosine is not None and len(own) == len(self.unknown) == 1
        if not (is_lone or any(_touches(name, each, self.language) for each in self._bare_units)):
            return None
        pool = [*self.units, *(member for each in self.units for member in self._members(each, name))]
        options = dict(each for unit in own for each in self._options(unit, name, pool))
        telling = [found for unit, found in options.items() if found and self._is_telling(unit)]
        if not telling:
            return self._as_own(name, options)
        centre, matches = min(telling, key=len)[0].said.span.start, []
        for found in filter(None, options.values()):
            matches.append(max(found, key=lambda each: (each.fit, -abs(each.said.span.start - centre))))
        # "My" says "own" only of the noun that follows it.
        starts = {each.said.span.start for each in matches}
        matches = [
            each
            for each in matches
            if "own" not in each.needed.notions or each.said.span.stop in starts or len(each.said.word) > 5
        ]
        firm = {each.said.span for each in matches if each.fit > Fit.AKIN}
        matches = [each for each in matches if each.fit > Fit.AKIN or (firm and each.said.span not in firm)]
        if not any(self._is_telling(each.needed) for each in matches):
            return None
        return Mention(name, tuple(matches), tuple(each for each in options if all(m.needed != each for m in matches)))

    def _as_own(self, name: str, options: dict[Unit, list[Match]]) -> Mention | None:
        """Where the name adds only "own" to the action's noun, it takes "my own" and that noun."""
        if len(options) != 2 or "own" not in next(iter(options)).notions:
            return None
        owns, nouns = options.values()
        # In "my own key for Tom's key", it is not clear which one is asked about.
        for (mine, own), noun in ((pair, each) for pair in pairwise(owns) for each in nouns if len(nouns) == 1):
            if mine.said.span.stop == own.said.span.start == noun.said.span.start - 1:
                return Mention(name, (own, noun), ())
        return None

    @cached_property
    def _bare_units(self) -> list[tuple[str, frozenset[Notion]]]:
        return [(part.word, part.notions) for each in self.units for part in (each, *each.members)]

    def is_of_action(self, unit: Unit) -> bool:
        is_plain = not (unit.notions & STATUSES or unit.is_negative)
        return is_plain and any(is_same_word(unit.word, word, self.language) for word in self.action_words)

    def _is_telling(self, unit: Unit) -> bool:
        is_vague = unit.notions & {"valid", "ongoing", "own", "before", "after", "issued"}
        return not is_vague and (not self.is_of_action(unit) or bool(unit.notions & {"licence", "course", "abroad"}))

    def _options(self, needed: Unit, name: str, pool: Sequence[Unit]) -> Iterator[tuple[Unit, list[Match]]]:
        found = [Match(needed, said, fit) for said in pool if (fit := _fit(needed, said, self.language))]
        if needed.members and not any(each.fit > Fit.WIDER for each in found):
            for member in needed.members:
                yield from self._options(member, name, pool)
        else:
            yield needed, found or list(self._by_meaning(needed, name, pool))

    def _by_meaning(self, needed: Unit, name: str, pool: Sequence[Unit]) -> Iterator[Match]:
        if self.cosine is None or needed.notions or not _is_word(needed):
            return
        for said in (each for each in pool if each.span.start in self.unknown and not each.notions and _is_word(each)):
            cosine = self.cosine(_spelt(said, self.as_written), _spelt(needed, WORD.findall(name))) or 0
            if cosine < _AKIN or are_counterparts(said.word, needed.word, self.language):
                continue
            if cosine >= _SYNONYM:
                yield Match(needed, said, Fit.SAME if said.is_negative == needed.is_negative else Fit.OPPOSITE)
            elif said.is_negative == needed.is_negative:
                yield Match(needed, said, Fit.AKIN)

    def _members(self, said: Unit, name: str) -> tuple[Unit, ...]:
        """Those of a compound that is made of the name's words, or of one of them and one of the action's."""
        if said.members or said.notions or len(said.word) < 2 * _SHORTEST_MEMBER:
            return said.members
        for word in (each.word for each in name_units(name) if _is_word(each) and each.word != said.word):
            for rest in {said.word.removeprefix(word), said.word.removesuffix(word)} - {said.word}:
                known = (*words(name), *self.action_words)
                if any(is_same_word(form, each, self.language) for each in known for form in (rest, rest.lstrip("s"))):
                    return replace(said, word=word), replace(said, word=rest)
        return ()


@lru_cache(maxsize=200_000)
def _touches(name: str, said: tuple[str, frozenset[Notion]], language: str) -> bool:
    """Whether a word, with its notions, fits any unit of the name."""
    unit = Unit(range(0), *said)
    needed = (part for each in name_units(name) for part in (each, *each.members))
    return any(_fit_of_notions(each.notions, unit.notions) or _fit_of_words(each, unit, language) for each in needed)


def _is_word(unit: Unit) -> bool:
    return unit.word.isalpha() and len(unit.word) >= _SHORTEST_MEMBER


def _spelt(unit: Unit, as_written: Sequence[str]) -> str:
    written = "".join(as_written[unit.span.start :][:1])
    return written if fold(written) == unit.word else unit.word


def _fit(needed: Unit, said: Unit, language: str) -> Fit | None:
    fit = _fit_of_notions(needed.notions, said.notions) or _fit_of_words(needed, said, language)
    if fit is None or needed.is_negative == said.is_negative:
        return fit
    return Fit.OPPOSITE if fit == Fit.SAME else None


@lru_cache(maxsize=10_000)
def _fit_of_notions(needed: frozenset[Notion], said: frozenset[Notion]) -> Fit | None:
    if needed & said:
        return Fit.SAME
    if any(needed & _WIDER.get(each, set()) for each in said):
        return Fit.NARROWER
    if any(pair & needed and pair & said for pair in _OPPOSITES):
        return Fit.OPPOSITE
    return Fit.WIDER if any(said & _WIDER.get(each, set()) for each in needed) else None


def _fit_of_words(needed: Unit, said: Unit, language: str) -> Fit | None:
    # An approver has not approved, and a supervisor need not be watching.
    if needed.notions & STATUSES:
        return Fit.SAME if _is_declined(said.word, needed.word, language) else None
    if is_same_word(said.word, needed.word, language):
        return Fit.SAME
    if min(len(needed.word), len(said.word)) < _SHORTEST_MEMBER or needed.notions:
        return None
    if closest(said.word, [needed.word], language) != COMPOUND:
        return None
    # At least four letters come before a head: "active" is not "inactive".
    return Fit.WIDER if needed.word[_SHORTEST_MEMBER:].endswith(said.word) else Fit.AKIN


def _is_declined(said: str, needed: str, language: str) -> bool:
    """Only a German participle has its endings after the whole word. "Approver" has one too."""
    return said == needed or (language == "de" and said.startswith(needed) and is_inflection(said, needed))


@lru_cache(maxsize=100_000)
def is_same_word(said: str, needed: str, language: str) -> bool:
    """In any form, and as a verb or as its noun."""
    if said == needed:
        return True
    if {said[:2], needed[:2]} == {"ph", "fo"}:
        return is_same_word(said.replace("ph", "f"), needed.replace("ph", "f"), language)
    is_near = said[:2] == needed[:2] or needed[:3] in said or said[:3] in needed or needed[-5:-1] in said
    if min(len(said), len(needed)) < 3 or " " in said + needed or not is_near:
        return False
    if said[:2] == needed[:2] and likeness(said, needed, language) >= TYPO:
        return True
    forms = {said, *map(fold, lemmas(said, language))}
    is_akin = needed in forms or any(roots(form) & roots(needed) for form in forms)
    return is_akin and not are_counterparts(said, needed, language)
