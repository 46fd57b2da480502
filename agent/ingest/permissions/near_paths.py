"""The documents that a pattern which matches nothing was plausibly written for."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, reduce

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.documents.listing import DOCUMENTS, FEEDS
from agent.language.words import fold

_ENDING = re.compile(r"\.[A-Za-z]\w{1,4}(?=$|#)")
_LETTERS_A_SLIP = 4


class NearPaths:
    def __init__(self, documents: Collection[str]) -> None:
        self._anywhere = _Names({each: each for each in documents})
        self._folders = _Names({each: posixpath.dirname(each) for each in documents})

    def find(self, pattern: str) -> tuple[set[str], set[str]]:
        """Those whose path resembles every name in the pattern, and those whose path resembles its last."""
        folder, _, file = pattern.rpartition("/")
        if not (names := _names(pattern)):
            return set(), set()
        # notice-board.md does not explain a pattern for the folder board/.
        found = [*map(self._folders.like, _names(folder)), *map(self._anywhere.like, _names(file))]
        return _common(found), self._anywhere.like(names[-1])


class _Names:
    def __init__(self, paths: Mapping[str, str]) -> None:
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for document, path in paths.items():
            for name in _names(path):
                # "Board 2027" is found by each word, and "pay-roll" also by "payroll".
                for word in (*name, "".join(name)):
                    self._by_word[word].add(document)
        self._words = [word for word in self._by_word if word.isalpha()]
        self._with = cache(self._find_word)

    def like(self, name: Sequence[str]) -> set[str]:
        return _common(map(self._with, name)) or self._with("".join(name))

    def _find_word(self, word: str) -> set[str]:
        slips = min(len(word) // _LETTERS_A_SLIP, 2)
        near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return self._by_word[word].union(*(self._by_word[each] for each, _, _ in near))


def _common(sets: Iterable[set[str]]) -> set[str]:
    return reduce(set.intersection, sorted(sets, key=len))


def _names(path: str) -> list[list[str]]:
    """The words of each folder and of the file, without the top folder and the file's ending."""
    names = (re.findall(r"[^\W_]+", fold(name)) for name in re.split("[/#]", _ENDING.sub("", path)))
    return [name for name in names if name and not _is_top("".join(name))]


def _is_top(name: str) -> bool:
    return any(OSA.distance(f"{name}/", top) <= 1 for top in (DOCUMENTS, FEEDS))
