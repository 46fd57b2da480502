"""Words of one root: "cancel", "cancelled" and "cancellation", in whichever of the four languages."""

from functools import lru_cache

from agent.extraction.reading.cues import in_any_language
from agent.language.grammar import key_words
from agent.language.words import fold, infinitive

_SHORTEST = 4


@lru_cache(maxsize=100_000)
def roots(word: str) -> frozenset[str]:
    """What is left of a folded word without each ending that it may have."""
    if not word.isalpha():
        return frozenset([word])
    endings = in_any_language("derivations")
    found = {word, word.removesuffix("s") if len(word) > 3 else word}
    for form in {word, infinitive(word)}:
        found |= {form[:cut] for cut in range(_SHORTEST, len(form) + 1) if form[cut:] in endings}
    return frozenset(found | {root[:-1] for root in found if len(root) > _SHORTEST and root[-1] == root[-2]})


@lru_cache(maxsize=100_000)
def members(word: str) -> frozenset[str]:
    """The roots that a compound may begin or end with. A short prefix, such as "un", makes another word."""
    if not word.isalpha():
        return frozenset()
    cuts = range(_SHORTEST, len(word) - _SHORTEST + 1)
    heads = {root for cut in cuts for root in roots(word[: cut + 1]) if len(root) > _SHORTEST}
    return frozenset(heads.union(*(roots(word[cut:]) for cut in cuts))) - roots(word)


@lru_cache(maxsize=100_000)
def telling_words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(fold, key_words(text))))


def share_in(text: str, other: str) -> float:
    """How many of the text's words stand in the other, from 0 to 1."""
    there = {root for word in telling_words(other) for root in roots(word)}
    own = telling_words(text)
    return sum(not there.isdisjoint(roots(word)) for word in own) / len(own) if own else 0.0
