"""Cuts a German compound into two words that the dictionary has: "Gartenschlauch" into "Garten" and "Schlauch"."""

from functools import lru_cache

from agent.language.morphology import lemmas

_SHORTEST_PART, _LONGEST_WORD = 4, 40


@lru_cache(maxsize=50_000)
def compound_parts(word: str, language: str) -> tuple[str, ...]:
    """Of a folded word, cut as near its middle as may be. Empty if it is no compound."""
    if language != "de" or not word.isalpha() or len(word) > _LONGEST_WORD:
        return ()
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(word))):
        first, head = word[:cut], word[cut:]
        # The joint may add an "s" to the first part, or take its ending.
        forms = (first, first.removesuffix("s"), f"{first}e", f"{first}en") if lemmas(head, language) else ()
        if own := next((each for each in forms if lemmas(each, language)), None):
            return own, head
    return ()
