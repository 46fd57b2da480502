"""A document may draw only on documents that all its readers may read."""

from collections.abc import Iterable, Mapping

from agent.domain.readers import CHECKED, Readers, within
from agent.grouping import grouped


class Readership:
    def __init__(self, readers: Mapping[str, Readers]) -> None:
        self._readers = {document: _without_checks(each) for document, each in readers.items()}

    def may_draw_on(self, document: str, source: str | None) -> bool:
        if source is None or source == document:
            return True
        # Of a document without known readers, nothing can be assumed.
        return source in self._readers and within(self._readers.get(document, ()), self._readers[source])

    def may_draw_on_all(self, document: str, sources: Iterable[str]) -> bool:
        """On those that are still there."""
        return all(self.may_draw_on(document, each) for each in sources if each in self._readers)

    def of(self, source: str | None) -> Readers | str:
        """The same for all sources with the same readers. What has no source is everyone's."""
        return self._readers.get(source, source) if source else ()

    def groups(self, documents: Iterable[str]) -> list[list[str]]:
        """Those with the same readers. Each group stands after all that it may draw on."""
        groups = grouped((self._readers.get(each, each), each) for each in sorted(set(documents))).values()
        firsts = [group[0] for group in groups]
        return sorted(groups, key=lambda group: sum(self.may_draw_on(group[0], each) for each in firsts))


def _without_checks(readers: Readers) -> Readers:
    """All readers of a source meet or fail together the demand that it was checked lately."""
    checks = [names for names in readers if len(names) == 1 and names[0].startswith(CHECKED) and names[0] != CHECKED]
    return tuple(names for names in readers if "everyone" not in names and names not in checks)
