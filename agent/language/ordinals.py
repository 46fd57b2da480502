"""The place in a list that a reply such as "the second one" picks."""

from agent.language.lists import Phrases, WordLists


class _OrdinalWords(WordLists):
    section = "ordinals"

    places: dict[int, Phrases]
    around: Phrases


def place_named(said: str, language: str) -> int | None:
    """Counted from 1, if the folded words say no more than that."""
    known = _OrdinalWords.load(language)
    bare = known.around.sub("", said).strip()
    return next((place for place, words in known.places.items() if words.fullmatch(bare)), None)
