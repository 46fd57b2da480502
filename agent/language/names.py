"""The proper names in a text, as far as capitals and the dictionary tell."""

from agent.grouping import runs
from agent.language.morphology import lemmas
from agent.language.text import ParsedText

_SHORTEST_MEMBER = 4


def names_in(text: ParsedText) -> list[range]:
    """Runs of words with a capital. One that only opens a sentence, or is a German noun, is no name."""
    openings, capitals = {each.start for each in text.sentences}, text.content(text.whole)
    capitals = [i for i in capitals if text.as_written[i][0].isupper()]
    if text.grammar.verb_comes_last:
        # "Der Firma Alpina": the noun before a name is no part of it.
        pairs = {i for i in capitals if i - 1 in capitals and text.gap_before(i) == " "}
        capitals = [i for i in capitals if i in pairs or not _is_listed(text.words[i], text.language)]
    joined = runs(capitals, lambda run, i: i == run[-1] + 1 and text.gap_before(i) in (" ", "-"))
    found = (range(run[0], run[-1] + 1) for run in joined)
    return [
        n for n in found if len(n) > 1 or n.start not in openings or not _is_listed(text.words[n.start], text.language)
    ]


def _is_listed(word: str, language: str) -> bool:
    """Also a compound that ends in a listed word, where nouns have capitals."""
    cuts = range(_SHORTEST_MEMBER, len(word) - _SHORTEST_MEMBER) if language == "de" else ()
    return bool(lemmas(word, language)) or any(
        lemmas(word[n:], language) and lemmas(word[:n].removesuffix("s"), language) for n in cuts
    )
