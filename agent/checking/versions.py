"""Versions of one document that disagree, where nothing says which of them holds."""

from collections.abc import Iterator
from datetime import date
from itertools import combinations

from agent.checking.findings import CheckFinding, FindingLocation, finding
from agent.documents.passages import Window
from agent.retrieval.versions import DocumentVersion, disagreements, version_groups
from agent.stores.snapshot import Snapshot

# Of a document's versions, the newest. Of each pair, the first passages.
_MOST_VERSIONS, _MOST_PASSAGES = 5, 200


def find_versions(snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    for group in version_groups(snapshot):
        current = [each for each in group if each.standing.holds_on(max(each.start or today, today))]
        for new, old in combinations([each for each in current if each.start != date.max][:_MOST_VERSIONS], 2):
            first_day = max(today, new.start or today, old.start or today)
            if not (new.rivals(old) and new.standing.holds_on(first_day) and old.standing.holds_on(first_day)):
                continue
            windows = [Window(each, 0, len(each.pieces) - 1) for each in snapshot.passages([new.id])[:_MOST_PASSAGES]]
            if found := next(disagreements(new, old, windows, snapshot), None):
                message = f"{_dated(new)} and {_dated(old)} disagree, and nothing says which holds. Answers show both."
                remedy = "In documents.yaml, let one supersede the other, or give each its scopes."
                yield finding("versions", message, remedy, _place(found.own_words), _place(found.other_words))


def _dated(version: DocumentVersion) -> str:
    day = version.edition.day
    return f"{version.id} ({f'in force from {version.start}' if version.start else day or 'undated'})"


def _place(window: Window) -> FindingLocation:
    quote = " ".join(piece.shown for piece in window.pieces)
    return FindingLocation(document=window.passage.document, section=window.passage.section or None, quote=quote)
