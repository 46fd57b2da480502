"""Who may read the documents of a knowledge folder."""

from collections.abc import Callable, Mapping

from agent.knowledge.access import EVERYONE, NOBODY, Access, Readers, file_of, read_access, record_id
from agent.knowledge.listing import ACCESS_FILE, Listing
from agent.knowledge.report import BadFile, Report


class FolderAccess:
    def __init__(self, listing: Listing, report: Report) -> None:
        self._listing, self._report = listing, report
        self._access: Access | None = None

    def readers(self, stored: Mapping[str, Readers]) -> Callable[[str], Readers]:
        """Who may read each path."""
        if ACCESS_FILE not in self._listing.files:
            self._report.warn(ACCESS_FILE, "not found, so every document is readable by everyone")
            return lambda _: EVERYONE
        try:
            self._access = access = read_access(self._listing.text(ACCESS_FILE))
        except BadFile as error:
            # The old patterns could open a new document that the broken file was meant to restrict.
            self._report.error(ACCESS_FILE, f"{error} (documents keep their readers; nobody may read new ones)")
            return lambda path: stored.get(path, NOBODY)
        return lambda path: access.readers(path) or NOBODY

    def check_patterns(self, documents: set[str]) -> None:
        """Warns where the patterns that `readers` has read do not fit the documents."""
        if (access := self._access) is None:
            return
        names = documents | set(map(file_of, documents))
        for rule in access.rules:
            if not any(map(rule.may_cover, names)):
                self._report.warn(ACCESS_FILE, "this pattern matches no document", rule.match)
        for path in sorted({file_of(document) for document in documents if access.readers(document) is None}):
            what = "it, so it is" if path in documents else "some or all of its records, so those are"
            self._report.warn(path, f"no pattern in {ACCESS_FILE} matches {what} readable by nobody")
        records = (document for document in documents if document != file_of(document))
        for pattern in sorted({rule.match for rule in map(access.fails_to_widen, records) if rule}):
            reason = f"an earlier entry still restricts its records; to lift that, write {record_id(pattern, '*')}"
            self._report.warn(ACCESS_FILE, reason, pattern)
