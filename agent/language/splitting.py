"""Cuts a long text into parts, with nothing left out."""

import re
from bisect import bisect_right
from collections.abc import Callable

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
