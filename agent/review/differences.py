"""What has changed around stale facts, as a reviewer is shown it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from agent.domain.candidates import stable_key
from agent.domain.review_items import Item, TextDifference

_CONTEXT_LINES = 3


class DiffLine(NamedTuple):
    state: Literal["same", "removed", "added", "skipped"]
    text: str


class Changed(NamedTuple):
    """One difference, and the facts that it has made stale."""

    document: str
    difference: TextDifference
    items: list[Item]


def confirmable(items: Iterable[Item], document: str = "") -> list[Item]:
    found = [item for item in items if item.is_confirmable and item.documents[0].startswith(document)]
    return [item for item in found if item.documents[0] == document] or found


def code_of(items: Iterable[Item]) -> str:
    """It changes with any of the items, as their ids change with the text."""
    return stable_key(*sorted(item.id for item in items))


def by_change(items: Sequence[Item]) -> list[Changed]:
    groups: dict[tuple[str, TextDifference], list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda item: item.documents):
        if item.difference:
            groups[item.documents[0], item.difference].append(item)
    return [Changed(document, difference, own) for (document, difference), own in groups.items()]


def lines_of(difference: TextDifference) -> list[DiffLine]:
    """Without the old text, all of the new one. Else what has changed, with the headings and some lines around it."""
    before, now = difference.before, difference.now
    if before is None:
        return [DiffLine("same", text) for text in now]
    lines: list[DiffLine] = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, before, now).get_opcodes():
        if kind != "equal":
            lines += (DiffLine("removed", text) for text in before[old_start:old_end])
            lines += (DiffLine("added", text) for text in now[start:end])
            continue
        for at in range(start, end):
            if now[at].startswith("#") or min(at - start, end - 1 - at) < _CONTEXT_LINES:
                lines.append(DiffLine("same", now[at]))
            elif lines[-1].state != "skipped":
                lines.append(DiffLine("skipped", "…"))
    return lines
