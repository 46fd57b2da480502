"""Which documents may lend a document their names and rules: those that all its readers may read."""

from collections.abc import Mapping
from functools import lru_cache

from agent.domain.readers import CHECKED, Readers


class Audiences:
    def __init__(self, readers: Mapping[str, Readers]) -> None:
        self._readers = {document: _lasting(each) for document, each in readers.items()}

    def lends(self, source: str | None, document: str) -> bool:
        if source is None or source == document:
            return True
        if source not in self._readers:
            return False
        # Of a document without known readers, nothing can be assumed.
        return _covers(self._readers[source], self._readers.get(document, ()))

    def by_width(self, documents: set[str]) -> list[list[str]]:
        """Groups with the same readers. Each stands after all those that may lend to it."""
        groups: dict[Readers | str, list[str]] = {}
        for document in sorted(documents):
            groups.setdefault(self._readers.get(document, document), []).append(document)
        ordered = list(groups.values())
        return sorted(ordered, key=lambda group: sum(self.lends(other[0], group[0]) for other in ordered))


def _lasting(readers: Readers) -> Readers:
    """Without the demand that a source was checked lately, which all its readers meet or fail together."""
    return tuple(names for names in readers if "everyone" not in names and not _is_check(names))


def _is_check(names: tuple[str, ...]) -> bool:
    return len(names) == 1 and names[0].startswith(CHECKED) and names[0] != CHECKED


@lru_cache(maxsize=100_000)
def _covers(wider: Readers, narrower: Readers) -> bool:
    return all(any(set(held) <= set(needed) for held in narrower) for needed in wider)
