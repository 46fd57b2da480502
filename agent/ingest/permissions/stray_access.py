"""Finds what was meant as a folder's access.yaml, under another name or in another place."""

import re
from collections.abc import Callable, Iterator

from rapidfuzz.distance import OSA

from agent.documents.listing import Listing, decode
from agent.documents.report import BadFile

_HEAD_BYTES = 64 * 1024
_YAML = {"yaml", "yml"}
# By the look of it and not by parsing, since the file may have a second mistake.
_FIELDS = [re.compile(rf"""(?m)(?:^[ \t-]*|[{{,] *)["']?{name}["']? *:""") for name in ("match", "readers")]
_LIST_START = re.compile(r"""(?:(?:#.*|---)?\s*+)*+(?:-\s|\[)[\s{"']*(?:match|readers)\b""")


def stray_access_files(listing: Listing) -> Iterator[str]:
    for path, read in sorted({**listing.files, **listing.strays}.items()):
        folder, _, name = path.lower().rpartition("/")
        stem, *endings = name.strip(". ").split(".")
        is_yaml, is_near = not _YAML.isdisjoint(endings), OSA.distance(stem, "access") <= 1
        if (is_yaml and is_near and not folder) or ((is_yaml or is_near or not folder) and _has_entries(read, is_yaml)):
            yield path


def _has_entries(read: Callable[[], bytes], is_yaml: bool) -> bool:
    """A file of another type must begin with one, or it could be a page that explains them."""
    try:
        text = decode(read()[:_HEAD_BYTES])
    except BadFile:
        return False
    return all(field.search(text) for field in _FIELDS) and (is_yaml or bool(_LIST_START.match(text)))
