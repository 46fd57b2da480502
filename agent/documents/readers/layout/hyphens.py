"""Joins lines. A hyphen at a line's end goes if it only divides a word."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_LAST_WORD = re.compile(r"([^\W\d]+)-$")
# As in "Ein- und Ausgang".
_CONJUNCTIONS = ("und", "oder", "bzw", "sowie", "and", "or", "et", "ou")
_PREFIXES = ("self", "non", "well", "half", "cross", "full", "long", "short", "e")
SOFT_HYPHEN = "\xad"


class Hyphenation:
    """How the document writes its words where no line ends."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        is_divided = False
        for line in lines:
            ends_divided = line.endswith(("-", SOFT_HYPHEN))
            found = _WORD.findall(line.lower())
            self._words.update(found[is_divided : len(found) - ends_divided])
            is_divided = ends_divided

    def join(self, text: str, following: str) -> str:
        if not text or text.endswith(SOFT_HYPHEN):
            return text[:-1] + following
        if not re.search(r"\w[-—]$", text[-2:]):
            return f"{text} {following}"
        start, rest = _LAST_WORD.search(text[-60:]), re.match(r"[^\W\d]+", following)
        if not (start and rest):
            return text + following
        if rest[0] in _CONJUNCTIONS and (start[1] + rest[0]).lower() not in self._words:
            return f"{text} {following}"
        return (text if self._is_compound(start[1], rest[0]) else text[:-1]) + following

    def _is_compound(self, start: str, rest: str) -> bool:
        if (start + rest).lower() in self._words:
            return False
        if rest[0].isupper() or start.isupper() or f"{start}-{rest}".lower() in self._words:
            return True
        return start.lower() in _PREFIXES or all(
            len(part) > 3 and part.lower() in self._words for part in (start, rest)
        )
