"""Tells a source that lists too little, as an unmounted folder does, from one that has lost a few documents."""

from collections import Counter
from collections.abc import Mapping

from agent.documents.listing import name_of
from agent.domain.sources import Scan, SourceEntry
from agent.ingest.sync.staging import version_prefix
from agent.stores.ledger import LedgerLine

FLAG = "--allow-deletions"
# Fewer documents than this are deleted on trust, unless they are all there is.
MANY = 10


def doubtful_loss(scan: Scan, lines: Mapping[str, LedgerLine]) -> str | None:
    """Says what would be lost, if that is all of the source or most of a large one. What has only moved is not lost."""
    stored = {key for key, line in lines.items() if line.audience is not None}
    listed = readable_entries(scan)
    missing = {key for key in stored - scan.entries.keys() if not key.startswith(scan.gaps)}
    if missing and not listed and not scan.gaps:
        return f"it lists no document at all, where it had {len(stored)}"
    new, prefix = listed.keys() - stored, version_prefix()
    versions = {prefix + listed[key].version for key in new if listed[key].version}
    names = Counter(name_of(key) for key in missing if lines[key].text.version not in versions)
    lost = (names - Counter(map(name_of, new))).total()
    if (lost >= MANY and 2 * lost > len(stored)) or (lost == len(stored) and 2 * len(listed) < lost):
        return f"it no longer lists {lost} of its {len(stored)} documents"
    return None


def readable_entries(scan: Scan) -> dict[str, SourceEntry]:
    """Without those of a type that is skipped."""
    return {key: entry for key, entry in scan.entries.items() if entry.is_error or not entry.fault}
