"""Patterns for paths, matched without backtracking, and an index that finds the few that can match a path."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase

_WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\?)")
# What a wildcard stands for in a pattern's sample. No path or pattern has control characters.
_SAMPLES = {"**/": "\1\1/\1\1/", "**": "\1\1/\1\1", "*": "\1\1", "?": "\1"}


class PathPattern:
    def __init__(self, written: str) -> None:
        self.text, self._folded = written.rstrip("/"), written.rstrip("/").casefold()
        self._parts, self._folded_parts = (list(filter(None, _WILDCARD.split(t))) for t in (self.text, self._folded))
        self._may_be_folder = written.endswith("/") or not _WILDCARD.search(written)
        # What each path that it may cover begins and ends with, in folded case.
        literals = re.split(r"\*\*/|[*?\[\]]", self._folded)
        self.start, self.end = literals[0], "" if self._may_be_folder else literals[-1]

    def surely_covers(self, path: str) -> bool:
        """As a shell would read it: only `**` crosses folders, and a folder covers what is in it."""
        return self._matches(self._parts, path)

    def may_cover(self, path: str) -> bool:
        """On a wider reading: in any letter case, with `[a-z]`, and with `*` crossing folders."""
        path = path.casefold()
        return self._matches(self._folded_parts, path) or fnmatchcase(path, self._folded)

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


class PatternIndex:
    def __init__(self, patterns: Sequence[PathPattern]) -> None:
        self._patterns = patterns
        self._by_ends: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, pattern in enumerate(patterns):
            self._by_ends[pattern.start, pattern.end].append(number)
        self._lengths = {(len(start), len(end)) for start, end in self._by_ends}

    def may_cover(self, path: str) -> set[int]:
        """The positions of the patterns that do."""
        folded = path.casefold()
        keys = ((folded[:start], folded[len(folded) - end :]) for start, end in self._lengths)
        return {n for key in keys for n in self._by_ends.get(key, ()) if self._patterns[n].may_cover(path)}
