"""Who may read the documents of a knowledge folder: those whom access.yaml names, unless a slip has let them in."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property

from agent.documents.listing import ACCESS_FILE, DOCUMENTS, FEEDS, Listing, file_of, record_id
from agent.documents.report import BadFile, IngestReport
from agent.domain.readers import EVERYONE, NOBODY, Readers, all_of, within
from agent.ingest.permissions.access_file import AccessFile, AccessRule, read_access, stray_access_files
from agent.ingest.permissions.moves import AccessHistory, AccessMemory, FormerDocument, Moves, Origins
from agent.ingest.permissions.patterns import NearPaths

_TO_OPEN_ALL = f'to let everyone read everything, write `- {{match: "**", readers: [everyone]}}` in {ACCESS_FILE}'
_STAY_CLOSED = "documents keep their readers; nobody may read new ones"
_MOST_GONE = 10_000
_MOST_JOINED = 20


class FolderAccess:
    def __init__(
        self,
        listing: Listing,
        report: IngestReport,
        composed: Iterable[str] = (),
        history: AccessHistory | None = None,
        pulse: Callable[[], None] = lambda: None,
    ) -> None:
        """`composed` are the ids of the documents that feeds and the inventory give."""
        self._listing, self._report, self._history = listing, report, history or AccessHistory()
        self._documents = dict.fromkeys([*listing.under(DOCUMENTS), *composed])
        moves = Moves(listing, self._documents, self._history, pulse)
        found = moves.find()
        self.is_same_folder = moves.has_sure_move or self._is_same_folder(bool(found))
        self._before = self._history.readers if self.is_same_folder else {}
        self._last = self._history.memory if self.is_same_folder else AccessMemory()
        self._text = self._last.text
        # Only a folder that shows no sign of an access.yaml is open to everyone.
        self._is_open = False
        self._access = self._read(has_restricted_text=moves.has_sure_move)

        # What holds beside the last matching entry.
        self._demands: dict[str, Readers] = {}
        self._stated = cache(self._read_stated)
        if self._access:
            self._keep_shadowed(self._access)
        held, released = self._keep_moved(found if self.is_same_folder else {})
        if self._access:
            self._check_unmatched(self._access)
        gone = {each.id: each for each in (*self._history.memory.gone, *moves.vanished)}
        back = self._documents.keys() & self._history.digests
        self._gone = {key: each for key, each in gone.items() if key not in back}
        latest = list(self._gone.values())[-_MOST_GONE:]
        self.memory = AccessMemory(text=self._text, held=held, released=released, gone=latest)

    def readers(self, path: str) -> Readers:
        # The facts that still name a document's old path may quote it.
        left = self._gone.get(path) if path not in self._documents else None
        return all_of(self._so_far(path), left.readers) if left else self._so_far(path)

    def _read_stated(self, path: str) -> Readers:
        if self._access:
            return self._access.readers(path) or NOBODY
        # The old patterns could open a new document that the lost or broken file was meant to restrict.
        return EVERYONE if self._is_open else self._before.get(path, NOBODY)

    def _so_far(self, path: str) -> Readers:
        return all_of(self._stated(path), self._demands[path]) if path in self._demands else self._stated(path)

    def _narrow(self, document: str, readers: Readers) -> bool:
        """Returns whether that takes any reader away."""
        if within(self._so_far(document), readers):
            return False
        self._demands[document] = all_of(self._demands.get(document, EVERYONE), readers)
        return True

    def _is_same_folder(self, has_moves: bool) -> bool:
        """Or a copy of it. The path alone does not tell: folders are moved, and in a container all have the same."""
        history, documents = self._history, self._documents
        restricted = {key for key, readers in history.readers.items() if readers != EVERYONE}
        if restricted & documents.keys():
            return True
        common = [key for key in history.readers if key in documents or self._listing.in_gap(key)]
        if history.location not in (None, self._listing.location):
            return bool(common) and 2 * (len(common) + has_moves) > len(history.readers)
        folders = set(map(posixpath.dirname, restricted)) - {DOCUMENTS.rstrip("/")}
        is_empty = not (history.readers and documents)
        return is_empty or has_moves or bool(common) or not folders.isdisjoint(map(posixpath.dirname, documents))

    def _read(self, has_restricted_text: bool) -> AccessFile | None:
        if ACCESS_FILE in self._listing.files:
            try:
                access = read_access(text := self._listing.text(ACCESS_FILE))
            except BadFile as error:
                self._report.error(ACCESS_FILE, f"{error} ({_STAY_CLOSED})")
                return None
            if not access.rules:
                self._report.error(ACCESS_FILE, f"it has no entries, so nobody may read anything; {_TO_OPEN_ALL}")
            self._text = text
            return access
        # Release 0.1.0 kept no text, so there only the readers tell that it had one.
        had_one = self._last.text is not None or any(each != EVERYONE for each in self._before.values())
        if stray := next(stray_access_files(self._listing), None):
            reason = f"not found, but {stray} looks like it ({_STAY_CLOSED}); make that the folder's {ACCESS_FILE}"
            self._report.error(ACCESS_FILE, f"{reason} or, {_TO_OPEN_ALL}")
        elif had_one or has_restricted_text:
            reason = f"not found, but these documents had one ({_STAY_CLOSED}); put it back or, {_TO_OPEN_ALL}"
            self._report.error(ACCESS_FILE, reason)
        else:
            self._is_open = True
            self._report.warn(ACCESS_FILE, "not found, so every document is readable by everyone")
        return None

    def _keep_shadowed(self, access: AccessFile) -> None:
        closed: dict[tuple[AccessRule, AccessRule], list[str]] = defaultdict(list)
        for document in self._documents:
            for rule in access.shadowed(document):
                if self._narrow(document, (rule.readers,)):
                    closed[rule, access.matching(document)[-1]].append(document)
        for (rule, later), documents in closed.items():
            self._report.error(
                ACCESS_FILE,
                f"the later entry for {later.match} is not more specific, and would open {_some(documents)} "
                "(this restriction still holds); move this entry below that one or, to open them on purpose, "
                f"remove it or add at the end {_entry(documents[0], later)}",
                rule.match,
            )

    def _keep_moved(self, moves: Origins) -> tuple[dict[str, FormerDocument], list[str]]:
        """Returns what is to be remembered: the documents that are held, and those that are released."""
        released = [key for key in self._last.released if key in moves]
        others = {key: [each for each in own if each.id != key] for key, own in moves.items() if key not in released}
        held: dict[str, FormerDocument] = {}
        for key, origin in ({key: self._origin(own) for key, own in others.items() if own} | self._last.held).items():
            if not self._access or key not in self._documents:
                held |= {key: origin} if key in self._documents or key in self._before else {}
            elif self._is_opened(key, origin, self._access):
                released.append(key)
            elif not within(self._stated(key), origin.readers):
                self._narrow(key, origin.readers)
                held[key] = origin
                self._report.error(
                    key,
                    f"it seems to come from {origin.id}, which was restricted (that still holds); give it an entry "
                    f"at the end of {ACCESS_FILE}, such as {_entry(key, self._access.deciding(key))} to open it",
                )
        return held, released

    def _origin(self, origins: Sequence[FormerDocument]) -> FormerDocument:
        rule = self._last_access.deciding(origins[0].id) if self._last_access else None
        # After a second move, the entry that decides the place in between is not the one that restricted it.
        match = rule.match if rule and origins[0].id not in self._last.held else None
        return FormerDocument(id=origins[0].id, readers=_jointly({each.readers for each in origins}), match=match)

    def _is_opened(self, document: str, origin: FormerDocument, access: AccessFile) -> bool:
        """On purpose: by an entry that names it, by one just written for its new place, or by editing its old one."""
        if (rule := access.deciding(document)) is None:
            return False
        is_new = self._last_access is not None and rule not in self._last_access.matching(document)
        return rule.names(document) or (is_new and (rule.match == origin.match or not rule.may_cover(origin.id)))

    @cached_property
    def _last_access(self) -> AccessFile | None:
        if self._last.text == self._text and self._access:
            return self._access
        with suppress(BadFile):
            return read_access(self._last.text or "")
        return None

    def _keep_meant(self, access: AccessFile, dead: Collection[AccessRule]) -> None:
        """Gives the readers of a restriction that matches nothing to the documents that it may have been meant for."""
        was_alive = {rule for key in self._history.digests for rule in access.matching(key)}
        was_alive |= {rule for each in self._history.memory.gone for rule in access.matching(each.id)}
        # What was open beside a working pattern is not what it meant. One that has never worked may mean anything.
        published = self._documents.keys() & self._history.digests & self._before.keys()
        doubtful = self._documents.keys() - {key for key in published if within(self._stated(key), self._before[key])}
        everywhere, among_doubtful = NearPaths(self._documents), NearPaths(doubtful)
        demands: dict[str, set[Readers]] = defaultdict(set)
        untold: set[Readers] = set()
        for rule in dead:
            likely, possible = (among_doubtful if rule in was_alive else everywhere).find(rule.pattern.text)
            # One that has these readers anyway does not explain the entry.
            likely = {key for key in likely if not within(self._stated(key), (rule.readers,))}
            for key in likely or possible:
                demands[key].add((rule.readers,))
            untold |= set() if likely else {(rule.readers,)}
            closed = f"it holds for {_some(likely)}" if likely else "it holds for all that was not open before"
            self._report.error(
                ACCESS_FILE,
                f"this restriction matches no document (so {closed}); correct the pattern or, if it is "
                "meant to match none, add `may_be_empty: true` to the entry or remove it",
                rule.match,
            )
        for_all = _jointly(untold)
        for key in self._documents:
            self._narrow(key, all_of(_jointly(demands[key]), for_all if key in doubtful else EVERYONE))

    def _check_unmatched(self, access: AccessFile) -> None:
        """Entries that match no document, and documents that no entry matches."""
        listing, documents = self._listing, self._documents
        names = [*documents, *listing.under(FEEDS), *filter(listing.in_gap, self._before)]
        alive = {rule for name in names for rule in access.matching(name)}
        dead = [rule for rule in access.rules if not (rule in alive or rule.may_be_empty or listing.in_gap(rule.match))]
        if restrictions := [rule for rule in dead if rule.restricts]:
            self._keep_meant(access, restrictions)
        for rule in (rule for rule in dead if not rule.restricts):
            self._report.warn(ACCESS_FILE, "this pattern matches no document", rule.match)
        for path in sorted({file_of(document) for document in documents if not access.matching(document)}):
            what = "it, so it is" if path in documents else "some or all of its records, so those are"
            self._report.warn(path, f"no pattern in {ACCESS_FILE} matches {what} readable by nobody")
        records = (document for document in documents if document != file_of(document))
        for pattern in sorted({rule.match for rule in map(access.fails_to_widen, records) if rule}):
            reason = f"an earlier entry still restricts its records; to lift that, write {record_id(pattern, '*')}"
            self._report.warn(ACCESS_FILE, reason, pattern)


def _jointly(demands: Collection[Readers]) -> Readers:
    """Hardly anyone would satisfy more than a few, and joining them takes quadratic time."""
    return all_of(*demands) if len(demands) <= _MOST_JOINED else NOBODY


def _some(documents: Collection[str]) -> str:
    return min(documents) + f" and {len(documents) - 1} more" * (len(documents) > 1)


def _entry(document: str, rule: AccessRule | None) -> str:
    """The line that gives one document the readers of a rule."""
    readers = ", ".join(rule.readers) if rule else "everyone"
    return f"`- {{match: {json.dumps(document, ensure_ascii=False)}, readers: [{readers}]}}`"
