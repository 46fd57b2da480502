"""How a sentence's words stand to a rule: whether they go against its effect, and how much of a name they have."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache

from agent.documents.passages import Passage
from agent.language.force import Force, forces
from agent.language.grammar import any_language, telling_words
from agent.language.morphology import members, roots
from agent.language.quantities import Quantity, names_approval, quantities
from agent.language.words import words

_MODAL = Force.ALLOWS | Force.ENABLES
_RELAXING = Force.EXCEPTS | Force.WAIVES
_OPPOSITE = {"permit": "forbid", "forbid": "permit", "require": "waive", "waive": "require"}
# How much a word counts of which only a part is there, as "Ausleihe" for "Fahrradausleihe".
_OF_A_PART, _SHORTEST_PART = 0.6, 5
_SUBJECT_WORDS = 6


class Opposition(IntEnum):
    NONE = 0
    POSSIBLE = 1
    PROBABLE = 2
    PLAIN = 3


@dataclass(frozen=True)
class Worded:
    """A sentence, item or row."""

    text: str
    force: Force
    _shares: dict[tuple[str, ...], float] = field(default_factory=dict, compare=False)

    @cached_property
    def effect(self) -> str | None:
        """What it would be as a rule, by its words alone."""
        force, is_denied = self.force, Force.DENIES in self.force
        if Force.BANS in force or (is_denied and force & _MODAL):
            return "forbid"
        if Force.OBLIGES in force and not is_denied:
            return "permit" if Force.ALLOWS in force else "require"
        return "permit" if force & _MODAL else "waive" if force & (Force.WAIVES | Force.OBLIGES) else None

    @property
    def narrows(self) -> bool:
        """Whether it has a word that denies or narrows, or asks for an approval."""
        return bool(self.force & (Force.BANS | Force.DENIES | Force.NARROWS | Force.LIFTS)) or names_approval(self.text)

    @cached_property
    def amounts(self) -> list[Quantity]:
        return [each for each in quantities(self.text) if each.dimension]

    def against(self, effect: str, is_limited: bool, amounts: Iterable[Quantity]) -> Opposition:
        """`amounts` are those in the rule's own words."""
        if effect == "set":
            return self._against_value(list(amounts))
        found = self._against.get(effect, Opposition.NONE)
        if is_limited and self._against.get(_OPPOSITE.get(effect, "")) == Opposition.PLAIN:
            return max(found, Opposition.POSSIBLE)
        return found

    def share_of(self, names: tuple[str, ...]) -> float:
        """Of the name that it has most of, from 0 to 1. A long word tells more than a short one."""
        if names not in self._shares:
            shares = (sum(weight * self._has(*forms) for weight, *forms in _name_words(name)) for name in names)
            self._shares[names] = max(shares, default=0)
        return self._shares[names]

    def is_only_for(self, name: str) -> bool:
        """Whether it opens with this role alone, and says no more than what that role may do."""
        own, opening, small = _name_words(name), words(self.text), any_language()
        opening = opening[bool(opening) and opening[0] in small.articles :][: len(words(name)) + 1]
        opens = all(any(not whole.isdisjoint(roots(word)) for word in opening[:-1]) for _, whole, _ in own)
        is_listed = not (small.both | small.alternatives).isdisjoint(words(self.text)[: _SUBJECT_WORDS + len(own)])
        binds_others = Force.NARROWS in self.force or names_approval(self.text)
        return bool(own) and opens and self.effect in ("permit", "forbid") and not (is_listed or binds_others)

    def _has(self, whole: frozenset[str], parts: frozenset[str]) -> float:
        return 1 if not whole.isdisjoint(self._roots) else 0 if parts.isdisjoint(self._roots) else _OF_A_PART

    @cached_property
    def _roots(self) -> frozenset[str]:
        return frozenset(root for word in telling_words(self.text) for root in roots(word) | members(word))

    @cached_property
    def _against(self) -> dict[str, Opposition]:
        def has(signs: Force) -> bool:
            return bool(self.force & signs)

        denies, may, must, lifts = map(has, (Force.DENIES, _MODAL, Force.OBLIGES, Force.LIFTS))
        limits, has_bound = has(Force.NARROWS) or names_approval(self.text), any(e.is_bound for e in self.amounts)
        qualifies, in_a_case = denies or has(Force.EXCEPTS | Force.NARROWS), has(Force.SUPPOSES | Force.EXCEPTS)
        # For each effect, the signs that speak against it: plainly, probably and possibly.
        signs = {
            "permit": (
                has(Force.BANS) or ((may or must) and (denies or limits)) or (must and has_bound),
                (in_a_case and (denies or limits)) or (may and has_bound),
                qualifies or limits or must or has_bound,
            ),
            "forbid": (
                may and not (denies or has(Force.BANS)),
                may and has(Force.NARROWS),
                has(_RELAXING) or (has_bound and not (denies or must or has(Force.BANS))),
            ),
            "require": (has(Force.WAIVES) or (must and (denies or has(Force.NARROWS))), may and in_a_case, qualifies),
            "waive": (must and not denies, has(Force.BANS) or (may and qualifies), qualifies or must),
        }
        return {
            effect: Opposition(3 if lifts or plainly else 2 if probably else possibly)
            for effect, (plainly, probably, possibly) in signs.items()
        }

    def _against_value(self, own: list[Quantity]) -> Opposition:
        like = [each for each in self.amounts if not own or any(map(each.is_like, own))]
        ends = {end for each in own for reading in each.readings for end in reading if abs(end) < float("inf")}
        if any(ends.isdisjoint(each.readings[0]) for each in like) or Force.LIFTS in self.force:
            return Opposition.PLAIN
        return Opposition(bool(self.amounts or self.force & (Force.EXCEPTS | Force.BANS | Force.DENIES)))


@lru_cache(maxsize=20_000)
def worded(passage: Passage) -> list[Worded]:
    """One for each piece. An item also has the force of the words that open its list."""
    own, found, opening = forces([piece.shown for piece in passage.pieces]), [], Force(0)
    for piece, force in zip(passage.pieces, own, strict=True):
        if piece.kind != "item":
            opening = force & ~Force.SUPPOSES if piece.shown.endswith(":") else Force(0)
        found.append(Worded(piece.shown, force | opening))
    return found


@lru_cache(maxsize=20_000)
def _name_words(name: str) -> list[tuple[float, frozenset[str], frozenset[str]]]:
    """Each word's share of the name's letters, its roots, and those of its parts."""
    own = telling_words(name)
    parts = (frozenset(part for part in members(word) if len(part) >= _SHORTEST_PART) for word in own)
    return [(len(word) / sum(map(len, own)), roots(word), each) for word, each in zip(own, parts, strict=True)]
