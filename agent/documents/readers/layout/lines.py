"""Joins words into lines, and lines into text. A hyphen at a line's end goes if it only divides a word."""

import re
from collections.abc import Iterable, Sequence
from functools import partial, reduce

from agent.documents.readers.conventions import MARKER
from agent.documents.readers.layout.boxes import TextRun, around, in_rows
from agent.grouping import runs

# In multiples of the type size.
_WORD_GAP, _MARKER_GAP = 1.1, 4
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_LAST_WORD = re.compile(r"([^\W\d]+)-$")
# As in "Ein- und Ausgang".
_CONJUNCTIONS = ("und", "oder", "bzw", "sowie", "and", "or", "et", "ou")
_PREFIXES = ("self", "non", "well", "half", "cross", "full", "long", "short", "e")
_SOFT_HYPHEN = "\xad"


def joined(spans: Sequence[TextRun]) -> TextRun:
    longest = max(spans, key=lambda span: len(span.text))
    lettered = [span for span in spans if any(map(str.isalnum, span.text))] or spans
    is_bold, is_code = all(span.is_bold for span in lettered), all(span.is_code for span in lettered)
    text = " ".join(span.text for span in spans)
    return TextRun(*around(spans).edges, text, longest.size, is_bold, is_code, is_boxed=longest.is_boxed)


def in_lines(words: Iterable[TextRun]) -> list[TextRun]:
    """A wide gap ends a line, since another column or cell may follow."""
    # The file's own order first: the lines of two columns need not be level.
    parts = map(joined, runs(words, partial(_is_in_line, _WORD_GAP)))
    return [joined(run) for row in in_rows(parts) for run in runs(row, partial(_is_in_line, _WORD_GAP / 2))]


def _is_in_line(gap: float, line: list[TextRun], span: TextRun) -> bool:
    last = line[-1]
    is_marker = len(line) == 1 and MARKER.fullmatch(last.text) and last.text not in "-–—"
    is_near = span.left - last.right <= (_MARKER_GAP if is_marker else gap) * max(span.size, last.size)
    return is_near and abs(span.y - last.y) < span.size / 2 and span.left > last.left


def cell_lines(words: Sequence[TextRun]) -> list[TextRun]:
    return [joined(row) for row in ([words] if any(word.turns for word in words) else in_rows(words))]


class Hyphenation:
    """Joins lines by how the document writes its words where no line ends."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        is_divided = False
        for line in lines:
            ends_divided = line.endswith(("-", _SOFT_HYPHEN))
            found = _WORD.findall(line.lower())
            self._words.update(found[is_divided : len(found) - ends_divided])
            is_divided = ends_divided

    def text_of(self, lines: Iterable[TextRun]) -> str:
        return reduce(self.join, (line.text for line in lines), "")

    def join(self, text: str, following: str) -> str:
        if not text or text.endswith(_SOFT_HYPHEN):
            return text[:-1] + following
        if not re.search(r"\w[-—]$", text[-2:]):
            return f"{text} {following}"
        before, after = _LAST_WORD.search(text[-60:]), re.match(r"[^\W\d]+", following)
        if not (before and after):
            return text + following
        start, rest = before[1], after[0]
        if (start + rest).lower() in self._words:
            return text[:-1] + following
        if rest in _CONJUNCTIONS:
            return f"{text} {following}"
        is_compound = rest[0].isupper() or start.isupper() or f"{start}-{rest}".lower() in self._words
        are_words = all(len(part) > 3 and part.lower() in self._words for part in (start, rest))
        return (text if is_compound or are_words or start.lower() in _PREFIXES else text[:-1]) + following
