"""Applies documents.yaml to the stored documents. While it has a slip, no document gets out of an earlier limit."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from agent.documents.listing import DOCUMENTS_FILE, file_of, name_of
from agent.documents.report import IngestReport
from agent.domain.sources import KNOWLEDGE_FOLDER
from agent.domain.standing import LONG_AGO, NOT_YET, DeclaredStanding, DocumentEntry, DocumentsFile, Standing
from agent.ingest.permissions.patterns import PathPattern
from agent.stores.standings import Edition

_NAMED = 3


def day_before(start: date | None) -> date:
    """A successor without a first day has always been in force."""
    return start - timedelta(1) if start and start > LONG_AGO else LONG_AGO


@dataclass
class _OpenStanding:
    valid_from: date | None = None
    valid_until: date | None = None
    scopes: tuple[str, ...] = ()
    successors: dict[str, date] = field(default_factory=dict)


class Declarations:
    def __init__(
        self, file: DocumentsFile, editions: Mapping[str, Edition], scopes: Collection[str], report: IngestReport
    ) -> None:
        self._file, self._editions, self._scopes, self._report = file, editions, scopes, report
        self._has_slips = file.has_slips
        self._fields: dict[str, _OpenStanding] = {}
        # The documents of which the file says `supersedes: []`, and `scopes: []`.
        self.replace_nothing, self.are_for_all = set[str](), set[str]()
        matched = [(entry, self._matching(entry.match, "`match`")) for entry in file.entries]
        for entry, documents in matched:
            self._apply(entry, documents)
        for entry, documents in matched:
            self._supersede(entry, documents)
        self._break_cycles()

    def after(self, before: Mapping[str, DeclaredStanding]) -> dict[str, DeclaredStanding]:
        """`before` is what was declared of the documents that are still there."""
        now = {key: DeclaredStanding(**vars(each)) for key, each in self._fields.items()}
        if not (self._has_slips or self._file.is_missing):
            return now
        kept = {key: self._with_limits_of(old, now.get(key, DeclaredStanding())) for key, old in before.items()}
        if held := sorted(key for key, each in kept.items() if each != now.get(key, DeclaredStanding())):
            named = ", ".join(held[:_NAMED]) + f" and {len(held) - _NAMED} more" * (len(held) > _NAMED)
            stays = f"what it said of {named} stays"
            if self._file.is_missing:
                self._report.error(DOCUMENTS_FILE, f"it is missing or empty ({stays}); to drop that, write `[]` in it")
            else:
                self._report.warn(DOCUMENTS_FILE, f"until it is mended, {stays}")
        return now | kept

    def known_scopes(self, standing: Standing) -> set[str]:
        return {each for each in standing.scopes if each in self._scopes}

    def _with_limits_of(self, old: DeclaredStanding, new: DeclaredStanding) -> DeclaredStanding:
        has_scopes = new.scopes and all(each in self._scopes for each in new.scopes)
        successors = {key: day for key, day in old.successors.items() if key not in new.successors}
        return DeclaredStanding(
            valid_from=new.valid_from or old.valid_from,
            valid_until=new.valid_until or old.valid_until,
            scopes=new.scopes if has_scopes else old.scopes or new.scopes,
            successors=new.successors | successors,
        )

    def _apply(self, entry: DocumentEntry, documents: list[str]) -> None:
        for scope in (each for each in entry.scopes or () if each not in self._scopes):
            close = get_close_matches(scope, list(self._scopes), n=1)
            hint = f" (did you mean {close[0]}?)" if close else ""
            self._slip(f"{scope!r} is not the key of a Scope{hint}", entry)
        for own in (self._fields.setdefault(key, _OpenStanding()) for key in documents):
            own.valid_from, own.valid_until = entry.valid_from or own.valid_from, entry.valid_until or own.valid_until
            own.scopes = own.scopes if entry.scopes is None else entry.scopes
        self.are_for_all.update(documents if entry.scopes == () else ())

    def _supersede(self, entry: DocumentEntry, successors: list[str]) -> None:
        self.replace_nothing.update(successors if entry.supersedes == () else ())
        # A successor that is not found supersedes all the same.
        starts = {key: self._start(key) for key in successors} or {entry.match: entry.valid_from}
        for pattern in entry.supersedes or ():
            named = self._matching(pattern, "`supersedes`")
            if named and set(named) == starts.keys():
                self._slip("a document cannot supersede itself", entry)
            ends = {key: day_before(start) for key, start in starts.items() if start != NOT_YET}
            for old in named:
                own = self._fields.setdefault(old, _OpenStanding())
                own.successors |= {key: day for key, day in ends.items() if key != old}

    def _start(self, document: str) -> date | None:
        claims = self._editions[document].claims
        return self._fields[document].valid_from or (NOT_YET if claims.is_draft else claims.valid_from)

    def _break_cycles(self) -> None:
        """A step that runs against the dates is dropped. Where they do not tell, all of the circle are superseded."""
        for cycle in self._cycles():
            self._has_slips = True
            self._report.error(DOCUMENTS_FILE, f"`supersedes` runs in a circle: {' → '.join(cycle)}")
            for new, old in pairwise(cycle):
                if (self._start(new) or date.max) < (self._start(old) or date.min):
                    del self._fields[old].successors[new]

    def _cycles(self) -> Iterator[list[str]]:
        """Each from successor to predecessor."""
        successors = {key: sorted(each.successors) for key, each in self._fields.items() if each.successors}
        while True:
            try:
                return TopologicalSorter(successors).prepare()
            except CycleError as error:
                for new, old in pairwise(cycle := error.args[1]):
                    successors[old].remove(new)
                yield cycle

    def _matching(self, written: str, place: str) -> list[str]:
        pattern = PathPattern(written)
        near = (key for key in self._editions if key.casefold().startswith(pattern.start))
        if found := [key for key in near if pattern.surely_covers(key) or pattern.surely_covers(file_of(key))]:
            return found
        self._has_slips = True
        close = [key for key in self._editions if name_of(key) == name_of(written)]
        close = close or get_close_matches(written, list(self._editions), n=1, cutoff=0.85)
        source, slash, _ = written.partition("/")
        is_known = source == KNOWLEDGE_FOLDER or any(key.startswith(source + slash) for key in self._editions)
        if close or is_known or not slash:
            hint = f" (did you mean {close[0]}?)" if close else ""
            self._report.error(DOCUMENTS_FILE, f"{place} names no document{hint}", written)
        else:
            self._report.warn(DOCUMENTS_FILE, f"no source called {source} has documents yet", written)
        return []

    def _slip(self, reason: str, entry: DocumentEntry) -> None:
        self._has_slips = True
        self._report.error(DOCUMENTS_FILE, reason, entry.match)
