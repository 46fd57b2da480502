"""Cuts a long text into sentences, or into parts of limited size, with nothing left out."""

import re
from bisect import bisect_right
from collections.abc import Callable

from agent.language.grammar import grammar
from agent.language.words import fold, words

_END = re.compile(r"""(?<!\S)(\S*?)([.!?])["'»”)\]]*(?:\[\d{1,3}\])*\s+(?=["'«„“(\[]*(\w))""")
# Best first: before a line that is not an indented quote, any line, a sentence, a word.
_BREAKS = [re.compile(pattern) for pattern in (r"\n(?! )", r"\n", r"(?<=[.!?;]) ", r" ")]


def split_text(text: str, limit: int, size: Callable[[str], int] = len) -> list[str]:
    """Each part has a `size` of at most `limit`. Pass the size after escaping, so that no cut falls in an escape."""
    parts = []
    while size(text) > limit:
        fitting = max(1, bisect_right(range(1, limit + 1), limit, key=lambda end: size(text[:end])))
        breaks = (found.start() for each in _BREAKS for found in reversed(list(each.finditer(text, 1, fitting + 1))))
        cut = next((position for position in breaks if position > fitting // 3), fitting)
        parts.append(text[:cut])
        text = text[cut:].lstrip()
    return [part for part in (*parts, text) if part.strip()]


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
