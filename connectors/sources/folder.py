"""A knowledge folder on disk."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from agent.errors import Refusal
from agent.knowledge.access import document_id
from agent.knowledge.listing import (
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
)
from agent.knowledge.report import BadFile
from agent.language.words import clean

_SKIPPED_PREFIXES = (".", "~$")
_SKIPPED_NAMES = ("thumbs.db", "desktop.ini")


def list_folder(folder: Path) -> Listing:
    root = folder.resolve()
    has_feeds = (root / FEEDS).is_dir() and (root / ONTOLOGY_FILE).exists()
    if not ((root / DOCUMENTS).is_dir() or has_feeds):
        problem = f"has no {DOCUMENTS} folder" if root.is_dir() else "is not a folder"
        raise Refusal(f"{folder} {problem}. A knowledge folder keeps its documents under {DOCUMENTS}.")
    files: dict[str, Callable[[], bytes]] = {}
    gaps: dict[str, str] = {}

    def path_id(path: str | Path) -> str:
        return document_id(Path(path).relative_to(root).as_posix())

    def note_gap(error: OSError) -> None:
        gaps[f"{path_id(error.filename)}/"] = f"it cannot be listed: {error.strerror}"

    for top in (root / name for name in (DOCUMENTS, FACTS, FEEDS) if os.path.lexists(root / name)):
        limit = MAX_FEED_BYTES if top == root / FEEDS else MAX_FILE_BYTES
        for parent, folders, names in os.walk(top, onerror=note_gap):
            folders[:] = [name for name in folders if not name.startswith(_SKIPPED_PREFIXES)]
            for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
                gaps[f"{path_id(link)}/"] = "it is a link, and links to folders are not followed"
            for path in (Path(parent, name) for name in sorted(names)):
                if not path.name.startswith(_SKIPPED_PREFIXES) and path.name.lower() not in _SKIPPED_NAMES:
                    if path_id(path) in files:
                        files[path_id(path)] = partial(_refuse, "two files have this name but for spaces or accents")
                    else:
                        files[path_id(path)] = partial(_read, path, follow_link=top == root / FACTS, limit=limit)

    for name in (ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE, ONTOLOGY_FILE, INVENTORY_FILE):
        near = {name, name.replace(".yaml", ".yml"), f"{name}.txt"}
        if os.path.lexists(root / name):
            files[name] = partial(_read, root / name, follow_link=name != INVENTORY_FILE)
        elif misnamed := [entry.name for entry in root.iterdir() if entry.name.lower() in near]:
            # Taken as absent, a misnamed access.yaml would open every document.
            files[name] = partial(_refuse, f"rename {misnamed[0]} to {name}")
    return Listing(clean(str(root)), files, gaps)


def _read(path: Path, follow_link: bool, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.is_symlink() and not follow_link:
            raise BadFile("it is a link, and the file behind it may have other readers; copy the file instead")
        if not path.is_file():
            raise BadFile("it is not a regular file")
        if path.stat().st_size > limit:
            raise BadFile(f"it is larger than the limit of {limit // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"it cannot be read: {error.strerror}") from error


def _refuse(reason: str) -> bytes:
    raise BadFile(reason)
