"""Which reviewed entity each proposed one is. No two are the same one, so a split or a duplicate counts as a fault."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from agent.domain.written_facts import quotes_overlap
from agent.extraction.linking.known_rules import KnownRule
from agent.language.grammar import share_in
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

# A proposed name may say more than the reviewed one, up to as much again.
_OF_PROPOSED_NAME = 0.5


def align(
    proposed: Sequence[Entity], reviewed: Sequence[Entity], ours: Sequence[KnownRule], theirs: Sequence[KnownRule]
) -> dict[str, str]:
    """By equal names; then by their places in rules that quote the same sentences; then by a name within a name."""
    same = {each.key: each.key for each in proposed if any(each.key == other.key for other in reviewed)}
    fits = sorted(_name_fits(proposed, reviewed), key=lambda fit: -fit[0])

    def pair(pairs: Iterable[tuple[str, str]]) -> None:
        for own, other in pairs:
            if own not in same and other not in same.values():
                same[own] = other

    twins = [(one, other) for one, other in product(ours, theirs) if quote_the_same(one, other)]
    used = Counter(each for one, other in twins for each in product(sorted(one.governs), sorted(other.governs)))
    pair(sorted(((own, other) for share, own, other in fits if share == 1), key=lambda each: -used[each]))
    pair(each for each, _ in used.most_common())
    for part in ("roles", "scopes"):
        left = ((getattr(one, part) - same.keys(), getattr(other, part) - {*same.values()}) for one, other in twins)
        votes = Counter((min(own), min(other)) for own, other in left if len(own) == len(other) == 1)
        pair(each for each, _ in votes.most_common())
    pair((own, other) for _, own, other in fits)
    return same


def quote_the_same(one: KnownRule, other: KnownRule) -> bool:
    return (one.source, one.effect) == (other.source, other.effect) and quotes_overlap(one.quote, other.quote)


def _name_fits(proposed: Sequence[Entity], reviewed: Sequence[Entity]) -> Iterator[tuple[float, str, str]]:
    for one, other in product(proposed, reviewed):
        if one.type == other.type or {one.type, other.type} == set(desk.SCOPE_CLASSES):
            names = product(one.names, other.names)
            share = max((share_in(own, name) for own, name in names if share_in(name, own) == 1), default=0)
            if share >= _OF_PROPOSED_NAME:
                yield share, one.key, other.key
