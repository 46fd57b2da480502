"""Sentence ends, and sentences that cannot be read without the one before."""

import re

from agent.language.grammar import grammar
from agent.language.words import fold, words

_END = re.compile(r"""(?<!\S)(\S*?)([.!?])["'»”)\]]*(?:\[\d{1,3}\])*\s+(?=["'«„“(\[]*(\w))""")


def sentences(text: str, language: str) -> list[str]:
    found, start = [], 0
    for end in _END.finditer(text):
        before, mark, following = end.groups()
        if following.islower() or (mark == "." and _goes_on(before, language)):
            continue
        found.append(text[start : end.end()].strip())
        start = end.end()
    return [*found, text[start:]] if text[start:] else found


def qualifies_previous(sentence: str, language: str) -> bool:
    return grammar(language).qualifiers.search(" ".join(words(sentence))) is not None


def _goes_on(word: str, language: str) -> bool:
    """Whether the full stop after this word marks an abbreviation, an initial or a German ordinal."""
    word = fold(word).lstrip("([«„\"'")
    if word.isdigit():
        return language == "de" and len(word) <= 2
    return word in grammar(language).abbreviations or re.fullmatch(r"[^\W\d](\.[^\W\d])*", word) is not None
