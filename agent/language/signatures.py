"""Signatures under which a name is filed, so that a question finds it in any spelling without a scan.

Spellings that `likeness` takes for the same share a signature. That proves nothing, so the words are then compared.
"""

import re
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import combinations

from agent.language.morphology import infinitive, stem
from agent.language.words import LANGUAGES

SHAPED_WORDS = 5


def of_name(words: Sequence[str]) -> list[str]:
    """The first word's likely forms, with the beginnings of the next ones; and the name as one word."""
    rest = "".join(f" {word[:2] if word.isalpha() else word}" for word in words[1:SHAPED_WORDS])
    return [*(f"w:{form[:60]}{rest[:200]}" for form in _forms(words[0])), joined(words)]


def joined(words: Sequence[str]) -> str:
    """The same however it is cut into words: "tier1" and "Tier 1", a compound with or without its hyphen."""
    return f"j:{''.join(words)[:300]}"


def part(word: str) -> str:
    return f"p:{word[:60]}"


def code(words: Sequence[str]) -> str:
    return f"c:{''.join(words)[:300]}"


def code_number(number: str) -> str:
    return f"n:{number[:300]}"


def code_family(text: str) -> str:
    """The letters that an identifier starts with. `text` is folded."""
    start = re.match(r"0x|[^\W\d_]*", text)
    return f"f:{start[0][:60] if start else ''}"


@lru_cache(maxsize=50_000)
def _forms(word: str) -> Set[str]:
    if not word.isalpha():
        return {word}
    forms = {word[:4], *(stem(word, language)[:4] for language in LANGUAGES), infinitive(word)[:4]}
    for spelling in {word, re.sub("([aou])e", r"\1", word)} if len(word) >= 6 else ():
        # One slip among the first letters leaves two of the third to fifth in their order.
        forms |= {spelling[:2] + "".join(pair) for pair in combinations(spelling[2:5], 2)}
    return forms | ({word[:3]} if len(word) == 4 and word.endswith("s") else set())
