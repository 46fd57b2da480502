"""The records of facts/, with stand-ins for those of a file that is broken or has gone astray."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from agent.documents.listing import DOCUMENTS, FACTS, Listing, decode
from agent.documents.report import BadFile, IngestReport
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.fact_files import FACT_SUFFIXES, read_facts
from agent.ingest.facts.restrictions import MEANWHILE
from agent.ingest.facts.unread_facts import is_notes, looks_like_facts, make_out, may_restrict, unknown

_SUFFIX = re.compile(r"\.(?:ya?ml|csv)", re.IGNORECASE)
_PLAIN_SUFFIXES = ("", ".txt", ".bak", ".old", ".orig")
_TYPES = ", ".join(FACT_SUFFIXES)
_MEND = f"give it a name in {FACTS} that ends in one of {_TYPES}, or take it out of the knowledge folder"
_UNREAD = f"it holds facts, but is not read; {_MEND} ({MEANWHILE})"

_Files = Mapping[str, list[FactRecord]]


class FactsFolder:
    def __init__(self, listing: Listing, last_good: Mapping[str, str], report: IngestReport) -> None:
        self._listing, self._report = listing, report
        self._last_good = {path: text for path, text in last_good.items() if path.startswith(FACTS)}
        self._vanished = sorted(self._last_good.keys() - listing.files.keys())

    def records(self, read: Callable[[str], list[FactRecord] | None]) -> list[FactRecord]:
        """`read` reports a bad file, and gives its last good version if there is one."""
        files: dict[str, list[FactRecord]] = {}
        unread: list[FactRecord] = []
        changed: list[FactRecord] = []
        for path in filter(self._is_facts_file, self._listing.under(FACTS)):
            errors, records = len(self._report.errors), read(path)
            files[path] = records or []
            if records is None:
                unread += self._stand_ins(path)
                self._report.warn(path, f"correct it, or delete it ({MEANWHILE})")
            elif len(self._report.errors) > errors:
                changed += make_out(path, self._text(path) or "") or ()
        unread += self._misnamed(files)
        gaps = (gap for gap in self._listing.gaps if gap.startswith(FACTS))
        unread += (unknown(gap) for gap in gaps if not any(path.startswith(gap) for path in self._last_good))
        strays = list(self._strays(files))
        stated = {record.title for records in files.values() for record in records}
        for path in self._vanished:
            lost = {record.title for record in read_facts(path, self._last_good[path])} - stated
            if stray := next((record.file for record in strays if record.title in lost), None):
                self._report.error(stray, f"it holds the facts of {path}, which stay as they were; {_MEND}")
            elif unread or self._listing.in_gap(path):
                # A new file that cannot be read may be this one under another name.
                self._report.warn(path, "not found, but its facts stay until all facts files can be read")
            else:
                continue
            files[path] = read(path) or []
        return [*(record for path in sorted(files) for record in files[path]), *unread, *changed, *strays]

    def _is_facts_file(self, path: str) -> bool:
        return path.lower().endswith(FACT_SUFFIXES) and (path in self._last_good or not self._is_notes(path))

    def _is_notes(self, path: str) -> bool:
        return is_notes(path, self._text(path) or "")

    def _stand_ins(self, path: str) -> list[FactRecord]:
        return make_out(path, self._text(path) or "") or [unknown(path)]

    def _misnamed(self, files: _Files) -> Iterator[FactRecord]:
        for path in (path for path in self._listing.under(FACTS) if path not in files):
            if self._holds_facts(path) and not self._is_backup(path, files):
                self._report.error(path, _UNREAD)
                yield from self._stand_ins(path)
            else:
                self._report.warn(path, f"skipped; facts are read from {_TYPES} files that hold entities or relations")

    def _holds_facts(self, path: str) -> bool:
        if _SUFFIX.search(PurePosixPath(path).name):
            return not self._is_notes(path)
        text = self._text(path)
        return self._is_named_as_vanished(path) if text is None else looks_like_facts(path, text)

    def _is_named_as_vanished(self, path: str) -> bool:
        return any(_stem(path) == _stem(each) for each in self._vanished)

    def _is_backup(self, path: str, files: _Files) -> bool:
        """Of a file that is read. What only the backup states was taken out on purpose."""
        titles = {record.title for each in files if _stem(each) == _stem(path) for record in files[each]}
        records = make_out(path, self._text(path) or "") if titles else []
        return records is None or any(record.title in titles for record in records)

    def _strays(self, files: _Files) -> Iterator[FactRecord]:
        """Their fault is reported only if they restrict something that no other fact states."""
        for path in sorted((*self._listing.strays, *self._listing.under(DOCUMENTS))):
            is_plain = path in self._listing.strays and PurePosixPath(path).suffix.lower() in _PLAIN_SUFFIXES
            is_likely = is_plain or _SUFFIX.search(path) or self._is_named_as_vanished(path)
            text = (self._text(path) or "") if is_likely else ""
            if (
                (may_restrict(text) or self._is_named_as_vanished(path))
                and looks_like_facts(path, text)
                and not self._is_backup(path, files)
            ):
                yield from (replace(record, fault=_UNREAD) for record in self._stand_ins(path))

    def _text(self, path: str) -> str | None:
        with suppress(BadFile):
            return decode((self._listing.files.get(path) or self._listing.strays[path])())
        return None


def _stem(path: str) -> str:
    return PurePosixPath(path).name.lower().strip(".#").partition(".")[0]
