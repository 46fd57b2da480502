"""The documents that a person may read: their list, and one of them with a quote highlighted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from agent.clock import today
from agent.console.layout import ShownBlock, lay_out, place_name
from agent.documents.highlighting import fingerprint, highlight
from agent.documents.lines import DocumentLine, document_lines
from agent.documents.originals import link_into
from agent.domain.standing import ALWAYS, LONG_AGO, NOT_YET, Standing
from agent.drafting.citations import original_url
from agent.errors import NotFound
from agent.settings import Settings
from agent.stores.browsing import document_titles, documents_matching
from agent.stores.snapshot import Snapshot

DOCUMENTS_A_PAGE = 50
# A longer document is shown in parts of about this size, some 20 printed pages.
_PART_CHARACTERS = 60_000
_MOST_CONTENTS = 150


@dataclass(frozen=True)
class ListedDocument:
    id: str
    title: str
    date: date | None
    is_in_force: bool


@dataclass(frozen=True)
class ContentsEntry:
    text: str
    level: int
    part: int
    # Of its line.
    number: int


@dataclass(frozen=True)
class OpenDocument:
    id: str
    title: str
    date: date | None
    # At the quote, if there is one.
    original: str | None
    is_in_force: bool
    # Its days in force, as a sentence. Empty if it always is.
    days: str
    scopes: list[str]
    # By id, the titles of those that replace it and that the viewer may read.
    successors: dict[str, str]
    # The fingerprint that was asked for, and its quote. None if the document does not have that.
    at: str
    quote: str | None
    # The number of the first highlighted line, and its part.
    marked: int | None
    marked_part: int | None
    part: int
    parts: int
    last_page: int | None
    contents: list[ContentsEntry]
    blocks: list[ShownBlock]


def list_documents(snapshot: Snapshot, text: str, page: int) -> tuple[list[ListedDocument], int]:
    """One page of those whose title and path hold every word of the text, and how many there are in all."""
    found, total = documents_matching(snapshot, text, DOCUMENTS_A_PAGE, (page - 1) * DOCUMENTS_A_PAGE)
    origins, standings, day = snapshot.origins(key for key, _ in found), snapshot.standings(), today()
    dates = {key: origin.date for key, origin in origins.items()}
    return [
        ListedDocument(key, title or key, dates.get(key), standings.get(key, ALWAYS).holds_on(day))
        for key, title in found
    ], total


def open_document(
    snapshot: Snapshot,
    settings: Settings,
    document: str,
    *,
    quote: str = "",
    at: str = "",
    part: int | None = None,
    page: int | None = None,
) -> OpenDocument:
    """The part that is asked for, else the one with the page or the quote. `at` is a quote's fingerprint."""
    if (title := document_titles(snapshot, [document]).get(document)) is None:
        raise NotFound("There is no such document, or you may not read it.")
    lines, at = document_lines(snapshot.passages([document])), at or fingerprint(quote)
    found = highlight(lines, snapshot.folded_texts([document])[document], at) if at else None
    spans = found.spans if found else {}
    parts, marked = _parts(lines), min(spans, default=None)
    part_of = {number: nth for nth, numbers in enumerate(parts, 1) for number in numbers}
    at_page = next((n for n, line in enumerate(lines) if page and (line.piece.page or 0) >= page), None)
    marked_part = None if marked is None else part_of[marked]
    part = min(part or (part_of[at_page] if at_page is not None else marked_part) or 1, len(parts))
    shown = parts[part - 1]
    if part == marked_part:
        shown = range(shown.start, max(shown.stop, max(spans) + 1))
    origin = snapshot.origins([document]).get(document)
    if original := origin and original_url(document, origin, settings):
        first = lines[marked].piece.page if marked is not None else None
        original = link_into(original, first, found.blocks(lines) if found else ())
    standing = snapshot.standings().get(document, ALWAYS)
    scopes = {each.fact.key: each.fact.name for each in snapshot.entities(standing.scopes)}
    _, successors = snapshot.stored_standings().get(document, (None, []))
    return OpenDocument(
        id=document,
        title=title,
        date=origin.date if origin else None,
        original=original,
        is_in_force=standing.holds_on(today()),
        days=_days(standing),
        scopes=list(scopes.values()),
        successors=document_titles(snapshot, successors),
        at=at,
        quote=found.quote if found else None,
        marked=marked,
        marked_part=marked_part,
        part=part,
        parts=len(parts),
        last_page=lines[-1].piece.page if lines else None,
        contents=_contents(lines, parts, part),
        blocks=lay_out(lines, shown, spans),
    )


def _parts(lines: Sequence[DocumentLine]) -> list[range]:
    """Cut before a heading where one comes in time, else before a paragraph, else anywhere."""
    starts, size = [0], 0
    for number, line in enumerate(lines):
        room = 1 if line.kind == "heading" else 1.25 if line.piece.opens_paragraph else 1.5
        if size > _PART_CHARACTERS * room:
            starts.append(number)
            size = 0
        size += len(line.shown)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _contents(lines: Sequence[DocumentLine], parts: Sequence[range], shown: int) -> list[ContentsEntry]:
    """As many levels as fit. Where not even one does, the other parts are listed by how they begin."""
    headings = [
        ContentsEntry(lines[number].text, lines[number].level, part, number)
        for part, numbers in enumerate(parts, 1)
        for number in numbers
        if lines[number].kind == "heading"
    ]
    for depth in (3, 2, 1):
        listed = [each for each in headings if each.level <= depth]
        if len(listed) <= _MOST_CONTENTS and (len(parts) == 1 or len({each.part for each in listed}) > 1):
            return listed
    entries = []
    for part, numbers in enumerate(parts, 1):
        first = lines[numbers.start]
        name = " · ".join(filter(None, (place_name(first.piece), first.section))) or f"Part {part}"
        entries.append(ContentsEntry(name, 1, part, numbers.start))
        own = (each for each in headings if each.part == part == shown and each.number != numbers.start)
        entries += [ContentsEntry(each.text, 2, part, each.number) for each in own][:_MOST_CONTENTS]
    return entries


def _days(standing: Standing) -> str:
    start, end, day = standing.valid_from, standing.valid_until, today()
    if end and end < day:
        return "This document is no longer in force." + f" Its last day was {end}." * (end != LONG_AGO)
    if start and start > day:
        return "This document is not yet in force." + f" Its first day is {start}." * (start != NOT_YET)
    days = " ".join(f"{word} {each}" for word, each in (("from", start), ("until", end)) if each)
    return days and f"In force {days}."
