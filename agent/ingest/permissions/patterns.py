"""Patterns for paths: matching without backtracking, and what one that matches nothing was plausibly meant for."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, reduce

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.documents.listing import DOCUMENTS, FEEDS
from agent.language.words import fold

_WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\?)")
# What a wildcard stands for in a pattern's sample. No path or pattern has control characters.
_SAMPLES = {"**/": "\1\1/\1\1/", "**": "\1\1/\1\1", "*": "\1\1", "?": "\1"}
_ENDING = re.compile(r"\.[A-Za-z]\w{1,4}(?=$|#)")
_LETTERS_A_SLIP = 4
_TOPS = (DOCUMENTS, FEEDS)


class PathPattern:
    def __init__(self, written: str) -> None:
        self.text, self._folded = written.rstrip("/"), written.rstrip("/").casefold()
        self._parts, self._folded_parts = (list(filter(None, _WILDCARD.split(t))) for t in (self.text, self._folded))
        self._may_be_folder = written.endswith("/") or not _WILDCARD.search(written)
        # Of the commonest kind, `FOLDER/**`, which a scan tries on every file.
        self._tree = self._parts[0] if self._parts[1:] == ["**"] and not _WILDCARD.match(self.text) else ""
        # What each path that it may cover begins and ends with, in folded case.
        literals = re.split(r"\*\*/|[*?\[\]]", self._folded)
        self.start, self.end = literals[0], "" if self._may_be_folder else literals[-1]

    def surely_covers(self, path: str) -> bool:
        """As a shell would read it: only `**` crosses folders, and a folder covers what is in it."""
        return path.startswith(self._tree) if self._tree else self._matches(self._parts, path)

    def may_cover(self, path: str) -> bool:
        """On a wider reading: in any letter case, with `[a-z]`, and with `*` crossing folders."""
        path = path.casefold()
        return fnmatchcase(path, self._folded) or self._matches(self._folded_parts, path)

    def sample(self, top: str) -> str:
        """A path in the folder `top`, such that a pattern which covers it covers all that this one does there."""
        sample = "".join(_SAMPLES.get(part, part) for part in self._parts) + "/\1\1/\1\1" * self._may_be_folder
        return sample if self.start else top + sample

    def _matches(self, parts: Sequence[str], path: str) -> bool:
        ends = {0}
        for part in parts:
            if not (ends := _advance(ends, part, path)):
                return False
        return len(path) in ends or (self._may_be_folder and any(path[end] == "/" for end in ends))


def _advance(starts: set[int], part: str, path: str) -> set[int]:
    """Every place where the part can end. Keeping them all at once is what spares the backtracking."""
    if part == "**":
        return set(range(min(starts), len(path) + 1))
    if part == "**/":
        return starts | {at + 1 for at in range(min(starts), len(path)) if path[at] == "/"}
    if part == "*":
        ends = set(starts)
        for at in range(min(starts), len(path)):
            if at in ends and path[at] != "/":
                ends.add(at + 1)
        return ends
    if part == "?":
        return {at + 1 for at in starts if path[at : at + 1] not in ("", "/")}
    return {at + len(part) for at in starts if path.startswith(part, at)}


class NearPaths:
    """Finds the documents whose paths resemble a pattern."""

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
    return [name for name in names if name and all(OSA.distance(f"{''.join(name)}/", top) > 1 for top in _TOPS)]
