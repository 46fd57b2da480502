"""Finds a quote in a document by its fingerprint, which can stand in a link because it holds none of the words."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from agent.documents.lines import DocumentLine
from agent.documents.quotes import find_quote, fold_markup, quote_forms

# The section's digest, then the length and the digest of each form of the quote.
_FINGERPRINT = re.compile(r"([0-9a-f]{4})((?:-[1-9]\d{0,4}\.[0-9a-f]{10}){1,2})")


@dataclass(frozen=True)
class Highlight:
    quote: str
    # By the line's number, the part of its `shown`. Empty if the quote is in no line, as the title is not.
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)

    def blocks(self, lines: Sequence[DocumentLine]) -> list[str]:
        """The quote's words as the original has them, cut wherever a line, a cell or an inner list item ends."""
        parts = []
        for number, (start, end) in self.spans.items():
            line = lines[number]
            if (offset := line.shown.find(line.text)) < 0 or line.kind == "row":
                parts += re.split(r" ?[|◦] ?", line.shown.partition(" ")[2] if line.kind == "item" else line.text)
            else:
                parts.append(line.shown[max(start, offset) : end])
        return parts


def fingerprint(quote: str, section: str = "") -> str:
    """The section tells apart the places of a sentence that the document repeats. Empty without a quote."""
    forms = "".join(f"-{len(form)}.{_digest(form)}" for form in quote_forms(quote))
    return forms and _digest(section)[:4] + forms


def highlight(lines: Sequence[DocumentLine], folded_text: str, at: str) -> Highlight | None:
    """None if the document no longer has the quote with this fingerprint."""
    if not (parsed := _FINGERPRINT.fullmatch(at)):
        return None
    forms = [(int(length), digest) for length, digest in (form.split(".") for form in parsed[2][1:].split("-"))]
    sections = groupby(range(len(lines)), lambda number: lines[number].section)
    named = [list(numbers) for section, numbers in sections if _digest(section).startswith(parsed[1])]
    for numbers in (*named, range(len(lines))):
        for is_as_shown in (False, True):
            if found := _in_lines(lines, numbers, forms, is_as_shown):
                return found
    # It may take in the title or a table's header, which no line holds.
    for start, end in _places(folded_text, forms):
        quote = folded_text[start:end]
        inside = [n for n, line in enumerate(lines) if " " in line.text and fold_markup(line.text) in quote]
        run = [number for step, number in enumerate(inside) if number == inside[0] + step]
        return Highlight(quote, {number: (0, len(lines[number].shown)) for number in run})
    return None


def _in_lines(
    lines: Sequence[DocumentLine], numbers: Sequence[int], forms: Sequence[tuple[int, str]], is_as_shown: bool
) -> Highlight | None:
    folded = {n: text for n in numbers if (text := fold_markup(lines[n].shown if is_as_shown else lines[n].text))}
    whole, order = " ".join(folded.values()), list(folded)
    starts = [0, *accumulate(len(text) + 1 for text in folded.values())]
    for start, end in _places(whole, forms):
        spans = {}
        for at in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
            line, text = lines[order[at]], folded[order[at]]
            own = line.shown if is_as_shown else line.text
            if (offset := line.shown.find(own)) < 0 or line.kind == "row":
                spans[order[at]] = (0, len(line.shown))
            else:
                first, last = _unfolded(own, text, max(0, start - starts[at]), end - starts[at])
                spans[order[at]] = (offset + first, offset + last)
        return Highlight(whole[start:end], spans)
    return None


def _places(text: str, forms: Sequence[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    for length, digest in forms:
        # Neither end lies between two letters.
        runs = re.finditer(rf"(?:(?<!\w)(?=\w)|(?=[^\w ]))(?=(.{{{length}}})(?:(?!\w)|(?<!\w)))", text, re.DOTALL)
        for run in runs:
            start, end = run.span(1)
            if _digest(run[1]) == digest and find_quote(run[1], text[max(0, start - 2) : end + 2]):
                yield start, end


def _unfolded(text: str, folded: str, start: int, end: int) -> tuple[int, int]:
    """Where a part of the folded text lies in the text itself."""
    counts = list(accumulate(len(fold_markup(character).replace(" ", "")) for character in text))
    before, until = (len(folded[:at].replace(" ", "")) for at in (start, end))
    return bisect_right(counts, before), min(len(text), bisect_left(counts, until) + 1)


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()
