"""The documents that a pattern which matches nothing was plausibly written for."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.knowledge.listing import DOCUMENTS, FEEDS
from agent.language.words import fold

_ENDING = re.compile(r"\.[A-Za-z]\w{1,4}(?=$|#)")
_LETTERS_A_SLIP = 4


class NearPaths:
    def __init__(self, documents: Iterable[str]) -> None:
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for document in documents:
            for name in _names(document):
                # "Board 2027" is found by each word, and "pay-roll" also by "payroll".
                for word in (*name, "".join(name)):
                    self._by_word[word].add(document)
        self._words = list(self._by_word)

    def find(self, pattern: str) -> tuple[set[str], set[str]]:
        """Those whose path resembles every name in the pattern, and those whose path resembles its last."""
        found = [self._named(name) for name in _names(pattern)]
        return (set.intersection(*sorted(found, key=len)), found[-1]) if found else (set(), set())

    def _named(self, name: list[str]) -> set[str]:
        whole = self._by_word.get("".join(name))
        if len(name) == 1 or not whole:
            return set.intersection(*sorted(map(self._with, name), key=len)) or self._with("".join(name))
        return whole

    def _with(self, word: str) -> set[str]:
        if word in self._by_word:
            return self._by_word[word]
        slips = min(len(word) // _LETTERS_A_SLIP, 2)
        near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return set().union(*(self._by_word[each] for each, _, _ in near))


def _names(path: str) -> list[list[str]]:
    """The words of each folder and of the file, without the top folder and the file's ending."""
    names = (re.findall(r"[^\W_]+", fold(name)) for name in re.split("[/#]", _ENDING.sub("", path)))
    return [name for name in names if name and not _is_top("".join(name))]


def _is_top(name: str) -> bool:
    return any(OSA.distance(f"{name}/", top) <= 1 for top in (DOCUMENTS, FEEDS))
