"""The files around a knowledge folder's own, among which a facts file may have ended up."""

import os
from collections.abc import Iterator
from pathlib import Path

from agent.documents.listing import DOCUMENTS, FEEDS

# A knowledge folder may be the root of a large repository.
_DEPTH, _FILES_A_FOLDER = 3, 500


def stray_files(root: Path) -> Iterator[Path]:
    """Hidden ones too. Documents and feeds are left out."""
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
