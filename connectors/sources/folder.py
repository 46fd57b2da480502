"""Folders on disk: the knowledge folder, and folders that hold documents alone."""

import os
import posixpath
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from agent.documents.listing import (
    ACCESS_FILE,
    DOCUMENTS,
    FACTS,
    FEEDS,
    GROUPS_FILE,
    INVENTORY_FILE,
    MAX_FEED_BYTES,
    MAX_FILE_BYTES,
    ONTOLOGY_FILE,
    PEOPLE_FILE,
    Listing,
    document_id,
)
from agent.documents.readers.limits import MAX_DOCUMENT_BYTES, within_size
from agent.documents.report import BadFile
from agent.domain.readers import NOBODY, Readers, all_of
from agent.domain.sources import Fetched, Scan, SourceDown, SourceEntry
from agent.errors import Refusal
from agent.ingest.permissions.access_file import stray_access_files
from agent.ingest.sync.folders import FolderDocuments
from agent.language.words import clean

_SKIPPED_PREFIXES = (".", "~$")
_SKIPPED_NAMES = ("thumbs.db", "desktop.ini")
_LIMITS = {DOCUMENTS: MAX_DOCUMENT_BYTES, FACTS: MAX_FILE_BYTES, FEEDS: MAX_FEED_BYTES}
# Of the search for strays. A knowledge folder may be the root of a large repository.
_DEPTH, _FILES_A_FOLDER = 3, 500

_Files = dict[str, Callable[[], bytes]]


def list_folder(folder: Path) -> Listing:
    root = folder.resolve()
    has_feeds = (root / FEEDS).is_dir() and (root / ONTOLOGY_FILE).exists()
    if not ((root / DOCUMENTS).is_dir() or has_feeds):
        problem = f"has no {DOCUMENTS} folder" if root.is_dir() else "is not a folder"
        raise Refusal(f"{folder} {problem}. A knowledge folder keeps its documents under {DOCUMENTS}.")
    files: _Files = {}
    gaps: dict[str, str] = {}
    for top in (name for name in _LIMITS if os.path.lexists(root / name)):
        _walk(root / top, top, partial(read_file, follow_link=top == FACTS, limit=_LIMITS[top]), files, gaps)
    for name in (ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE, ONTOLOGY_FILE, INVENTORY_FILE):
        near = {name, name.replace(".yaml", ".yml"), f"{name}.txt"}
        if os.path.lexists(root / name):
            files[name] = partial(read_file, root / name, follow_link=name != INVENTORY_FILE)
        elif misnamed := [entry.name for entry in root.iterdir() if entry.name.lower() in near]:
            # Taken as absent, a misnamed access.yaml would open every document.
            files[name] = partial(_refuse, f"rename {misnamed[0]} to {name}")
    around = {document_id(path.relative_to(root).as_posix()): path for path in _stray_files(root)}
    strays: _Files = {key: partial(read_file, path, False) for key, path in around.items() if key not in files}
    return Listing(clean(str(root)), files, gaps, strays)


@dataclass(frozen=True)
class Enclosed:
    """Another source's folder within a folder, whose restriction the outer one's readers must not get round."""

    name: str
    # From the outer folder.
    path: Path
    readers: Readers


def folder_readers(source: str) -> Readers:
    return ((f"{source}/readers",),)


class Folder:
    """A folder of documents alone, all with the readers that sources.yaml states."""

    max_age = None

    def __init__(
        self, name: str, path: Path, readers: Collection[str], url: str | None, enclosed: Collection[Enclosed] = ()
    ) -> None:
        self.name, self._path, self._readers, self._url, self._enclosed = name, path, readers, url, enclosed

    def scan(self, scan: Scan) -> None:
        # First, so that a change of readers holds even while the folder is away.
        scan.members[scan.principal("readers")] = set(self._readers)
        for each in self._enclosed:
            if not (self._path / each.path).is_dir():
                # It may have been renamed, and its documents would come in as this source's.
                raise SourceDown(
                    f"its folder {each.path}, which the source {each.name} restricts, is missing; "
                    "correct that source's path or, to open its documents, take it out of sources.yaml"
                )
        for path in self._access_files:
            scan.report.error(
                f"{self.name}/{path.removeprefix(DOCUMENTS)}",
                "only the knowledge folder has an access file (nobody may read the documents beside and below it); "
                "declare its folder as `docs` or, to give them this source's readers, delete the file",
            )
        self._files.scan(scan)

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched:
        return self._files.fetch(entry)

    @cached_property
    def _listing(self) -> Listing:
        files: _Files = {}
        gaps: dict[str, str] = {}
        _walk(self._path, DOCUMENTS, partial(read_file, follow_link=False, limit=MAX_DOCUMENT_BYTES), files, gaps)
        if DOCUMENTS in gaps:
            raise SourceDown(f"{self._path}: {gaps[DOCUMENTS]}")
        return Listing(str(self._path), files, gaps)

    @cached_property
    def _access_files(self) -> list[str]:
        return list(stray_access_files(self._listing))

    @cached_property
    def _files(self) -> FolderDocuments:
        limits = [(document_id(Path(DOCUMENTS, each.path).as_posix()), each.readers) for each in self._enclosed]
        limits += [(posixpath.dirname(path), NOBODY) for path in self._access_files]

        def readers(path: str) -> Readers:
            return all_of(folder_readers(self.name), *(each for top, each in limits if path.startswith(f"{top}/")))

        return FolderDocuments(self.name, self._listing, readers, self._url)


def is_skipped(name: str) -> bool:
    return name.startswith(_SKIPPED_PREFIXES) or name.lower() in _SKIPPED_NAMES


def _walk(top: Path, prefix: str, read: Callable[[Path], bytes], files: _Files, gaps: dict[str, str]) -> None:
    def path_id(path: str | Path) -> str:
        return document_id(Path(prefix, Path(path).relative_to(top)).as_posix())

    def note_gap(error: OSError) -> None:
        gaps[f"{path_id(error.filename)}/"] = f"it cannot be listed: {error.strerror}"

    for parent, folders, names in os.walk(top, onerror=note_gap):
        folders[:] = [name for name in folders if not is_skipped(name)]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            gaps[f"{path_id(link)}/"] = "it is a link, and links to folders are not followed"
        for path in (Path(parent, name) for name in sorted(names) if not is_skipped(name)):
            if path_id(path) in files:
                files[path_id(path)] = partial(_refuse, "two files have this name but for spaces or accents")
            else:
                files[path_id(path)] = partial(read, path)


def _stray_files(root: Path) -> Iterator[Path]:
    """Where a facts file may have ended up: all but documents and feeds, and hidden files too."""
    for parent, folders, names in os.walk(root):
        depth = len(Path(parent).relative_to(root).parts)
        # A copy of a whole knowledge folder has facts of its own.
        if depth and DOCUMENTS.rstrip("/") in folders:
            folders.clear()
            continue
        folders[:] = filter(_is_searched, folders if depth < _DEPTH else ())
        yield from (Path(parent, name) for name in sorted(names)[:_FILES_A_FOLDER])


def _is_searched(folder: str) -> bool:
    return f"{folder}/" not in (DOCUMENTS, FEEDS) and (not folder.startswith(".") or "facts" in folder.lower())


def read_file(path: Path, follow_link: bool, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.is_symlink() and not follow_link:
            raise BadFile("it is a link, and the file behind it may have other readers; copy the file instead")
        if not path.is_file():
            raise BadFile("it is not a regular file")
        within_size(path.stat().st_size, limit)
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"it cannot be read: {error.strerror}") from error


def _refuse(reason: str) -> bytes:
    raise BadFile(reason)
