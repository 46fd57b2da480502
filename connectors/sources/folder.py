"""Folders on disk: the knowledge folder, and folders that hold documents alone."""

import io
import os
import posixpath
import stat
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path

from agent.documents.listing import (
    ACCESS_FILE,
    DOCUMENTS,
    DOCUMENTS_FILE,
    FACTS,
    FEEDS,
    GROUPS_FILE,
    INVENTORY_FILE,
    MAX_FEED_BYTES,
    MAX_FILE_BYTES,
    ONTOLOGY_FILE,
    PEOPLE_FILE,
    PROFILES_FILE,
    Listing,
    document_id,
)
from agent.documents.readers.limits import MAX_DOCUMENT_BYTES, within_size
from agent.documents.report import BadFile
from agent.domain.readers import NOBODY, Readers, all_of, within
from agent.domain.sources import Fetched, Scan, SourceDown, SourceEntry
from agent.errors import Refusal
from agent.ingest.permissions.access_file import stray_access_files
from agent.ingest.sync.folders import FolderDocuments
from agent.language.words import clean
from connectors.sources.declarations import DeclaredFolder

_SKIPPED_PREFIXES = (".", "~$")
_SKIPPED_NAMES = ("thumbs.db", "desktop.ini")
_LIMITS = {DOCUMENTS: MAX_DOCUMENT_BYTES, FACTS: MAX_FILE_BYTES, FEEDS: MAX_FEED_BYTES}
# Of the search for strays. A knowledge folder may be the root of a large repository.
_DEPTH, _FILES_A_FOLDER = 3, 500


def list_folder(folder: Path) -> Listing:
    root = folder.resolve()
    has_feeds = (root / FEEDS).is_dir() and (root / ONTOLOGY_FILE).exists()
    if not ((root / DOCUMENTS).is_dir() or has_feeds):
        problem = f"has no {DOCUMENTS} folder" if root.is_dir() else "is not a folder"
        raise Refusal(f"{folder} {problem}. A knowledge folder keeps its documents under {DOCUMENTS}.")
    walked = [_walk(root / top, top) for top in _LIMITS if os.path.lexists(root / top)]
    files = {path: read for each in walked for path, read in each.files.items()}
    gaps = {path: reason for each in walked for path, reason in each.gaps.items()}
    for name in (ACCESS_FILE, DOCUMENTS_FILE, PEOPLE_FILE, GROUPS_FILE, PROFILES_FILE, ONTOLOGY_FILE, INVENTORY_FILE):
        near = {name, name.replace(".yaml", ".yml"), f"{name}.txt"}
        if os.path.lexists(root / name):
            files[name] = partial(read_file, root / name, follow_link=name != INVENTORY_FILE)
        elif misnamed := [entry.name for entry in root.iterdir() if entry.name.lower() in near]:
            # Taken as absent, a misnamed access.yaml would open every document.
            files[name] = partial(_refuse, f"rename {misnamed[0]} to {name}")
    around = {document_id(path.relative_to(root).as_posix()): path for path in _stray_files(root)}
    strays = {key: partial(read_file, path, False) for key, path in around.items() if key not in files}
    return Listing(clean(str(root)), files, gaps, strays)


class Folder:
    """A folder of documents alone, all with the readers that sources.yaml states."""

    max_age = None

    def __init__(self, name: str, folders: Mapping[str, DeclaredFolder]) -> None:
        self.name, self._declared, self._folders = name, folders[name], folders

    def scan(self, scan: Scan) -> None:
        # First, so that a change of readers holds even while the folder is away.
        scan.members[scan.principal("readers")] = set(self._declared.readers or ())
        for source, inner, _ in self._enclosed():
            if not (self._declared.path / inner).is_dir():
                # It may have been renamed, and its documents would come in as this source's.
                raise SourceDown(
                    f"its folder {inner}, which the source {source} restricts, is missing; "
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

    def _enclosed(self) -> Iterator[tuple[str, Path, Readers]]:
        """The other sources within it whose restriction its readers must not get round: name, path and readers."""
        outer, own = self._declared.path.resolve(), (self._declared.readers or (),)
        for name, other in self._folders.items():
            if other.readers is None:
                if (inner := (other.path / DOCUMENTS).resolve()).is_relative_to(outer):
                    yield name, inner.relative_to(outer), NOBODY
            elif outer in (inner := other.path.resolve()).parents and not within(own, (other.readers,)):
                yield name, inner.relative_to(outer), ((f"{name}/readers",),)

    @cached_property
    def _listing(self) -> Listing:
        if DOCUMENTS in (listing := _walk(self._declared.path, DOCUMENTS)).gaps:
            raise SourceDown(f"{listing.location}: {listing.gaps[DOCUMENTS]}")
        return listing

    @cached_property
    def _access_files(self) -> list[str]:
        return list(stray_access_files(self._listing))

    @cached_property
    def _files(self) -> FolderDocuments:
        limits = [(document_id(Path(DOCUMENTS, inner).as_posix()), readers) for _, inner, readers in self._enclosed()]
        limits += [(posixpath.dirname(path), NOBODY) for path in self._access_files]

        def readers(path: str) -> Readers:
            return all_of(((f"{self.name}/readers",),), *(each for top, each in limits if path.startswith(f"{top}/")))

        return FolderDocuments(self.name, self._listing, readers, self._declared.link)


def is_skipped(name: str) -> bool:
    return name.startswith(_SKIPPED_PREFIXES) or name.lower() in _SKIPPED_NAMES


def _walk(top: Path, prefix: str) -> Listing:
    files: dict[str, Callable[[], bytes]] = {}
    gaps: dict[str, str] = {}

    def path_id(path: str | Path) -> str:
        return document_id(Path(prefix, Path(path).relative_to(top)).as_posix())

    def note_gap(error: OSError) -> None:
        gaps[f"{path_id(error.filename)}/"] = f"it cannot be listed: {error.strerror}"

    for parent, folders, names in os.walk(top, onerror=note_gap):
        folders[:] = [name for name in folders if not is_skipped(name)]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            gaps[f"{path_id(link)}/"] = "it is a link, and links to folders are not followed"
        # As strings, since pathlib would take longer than reading the files does.
        within_top = Path(prefix, Path(parent).relative_to(top)).as_posix()
        for name in (name for name in sorted(names) if not is_skipped(name)):
            if (key := document_id(f"{within_top}/{name}")) in files:
                files[key] = partial(_refuse, "two files have this name but for spaces or accents")
            else:
                files[key] = partial(read_file, f"{parent}/{name}", prefix == FACTS, _LIMITS[prefix])
    return Listing(str(top), files, gaps)


def _stray_files(root: Path) -> Iterator[Path]:
    """Where a facts file may have ended up: all but documents and feeds, and hidden files too."""
    for parent, folders, names in os.walk(root):
        depth = len(Path(parent).relative_to(root).parts)
        # A copy of a whole knowledge folder has facts of its own.
        if depth and DOCUMENTS.rstrip("/") in folders:
            folders.clear()
            continue
        others = (name for name in folders if depth < _DEPTH and f"{name}/" not in (DOCUMENTS, FEEDS))
        folders[:] = [name for name in others if not name.startswith(".") or "facts" in name.lower()]
        yield from (Path(parent, name) for name in sorted(names)[:_FILES_A_FOLDER])


def read_file(path: Path | str, follow_link: bool, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        status = os.stat(path, follow_symlinks=follow_link)  # noqa: PTH116
        if stat.S_ISLNK(status.st_mode):
            raise BadFile("it is a link, and the file behind it may have other readers; copy the file instead")
        if not stat.S_ISREG(status.st_mode):
            raise BadFile("it is not a regular file")
        within_size(status.st_size, limit)
        with io.FileIO(path) as file:
            return file.readall()
    except OSError as error:
        raise BadFile(f"it cannot be read: {error.strerror}") from error


def _refuse(reason: str) -> bytes:
    raise BadFile(reason)
