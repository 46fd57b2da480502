"""A cited source, for whoever clicks on it: its sections with the quotes highlighted, if they may read it now.

The button holds digests of the document and its quotes. It grants nothing, so it may be forwarded or stand in a room.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence

from agent.chat.platform import Button, ChatMessage, SourceLink, Stretch
from agent.clock import today
from agent.documents.highlighting import fingerprint, highlight
from agent.documents.lines import DocumentLine, document_lines
from agent.documents.originals import link_into
from agent.domain.answers import Citation, Location
from agent.domain.standing import ALWAYS
from agent.drafting.citations import original_url, whereabouts
from agent.drafting.wording import Wording
from agent.errors import NotFound
from agent.language.words import LANGUAGES
from agent.settings import Settings
from agent.stores.browsing import document_with_digest
from agent.stores.snapshot import Snapshot

SOURCE = "source"

# A button's value holds 2,000 characters in Slack, and a fingerprint has up to 38.
_MOST_QUOTES = 40
_VALUE = re.compile(rf"{SOURCE}:({'|'.join(LANGUAGES)}):([0-9a-f]{{16}}):([0-9a-f.,-]*)")
# Of a section, on each side of all its quotes together.
_CHARACTERS_AROUND = 1200
_GAP = [Stretch("…")]


def source_button(citations: Sequence[Citation], language: str) -> Button:
    """For the citations of one document."""
    quotes = [*dict.fromkeys(filter(None, (fingerprint(each.quote, each.section) for each in citations)))]
    digest = hashlib.sha256(citations[0].document.encode()).hexdigest()[:16]
    value = f"{SOURCE}:{language}:{digest}:{','.join(quotes[:_MOST_QUOTES])}"
    return Button(Wording(language).say("choice_source"), value)


def excerpt_message(value: str, snapshot: Snapshot, settings: Settings) -> ChatMessage:
    if not (parsed := _VALUE.fullmatch(value)):
        raise NotFound
    language, digest, quotes = parsed[1], parsed[2], [*filter(None, parsed[3].split(","))][:_MOST_QUOTES]
    say = Wording(language).say
    if not (named := document_with_digest(snapshot, digest)):
        return ChatMessage(say("source_closed"))
    document, title = named
    lines, text = document_lines(snapshot.passages([document])), snapshot.folded_texts([document])[document]
    found = list(filter(None, (highlight(lines, text, at) for at in quotes)))
    spans: dict[int, list[tuple[int, int]]] = {}
    for number, span in (pair for each in found for pair in each.spans.items()):
        spans.setdefault(number, []).append(span)
    is_in_force = snapshot.standings().get(document, ALWAYS).holds_on(today())
    notes = ["source_not_in_force"] * (not is_in_force) + ["source_changed"] * (len(found) < len(quotes))
    pieces = [lines[number].piece for number in sorted(spans)]
    places = [Location(document=document, page=each.page, slide=each.slide, sheet=each.sheet) for each in pieces]
    origin = snapshot.origins([document]).get(document)
    if original := origin and original_url(document, origin, settings):
        first = min((each for each in found if each.spans), key=lambda each: min(each.spans), default=None)
        original = link_into(original, pieces[0].page, first.blocks(lines)) if first else original
    # Where nothing was quoted, the document's opening is shown. Where a quote is gone, no other text stands in for it.
    around = sorted(spans) or [0] * bool(lines and len(found) == len(quotes))
    return ChatMessage(
        "\n".join(map(say, notes)),
        heading=" · ".join([title, *(whereabouts(places, language) if places else ())]),
        excerpt=list(_paragraphs(lines, _with_context(lines, around), spans)),
        sources=[SourceLink("", title, original)] if original else [],
    )


def _with_context(lines: Sequence[DocumentLine], quoted: Sequence[int]) -> list[int]:
    shown = set(quoted)
    ends = {step: [number for number in quoted if number + step not in shown] for step in (-1, 1)}
    for step, numbers in ends.items():
        for number in numbers:
            room, at = _CHARACTERS_AROUND // len(numbers), number + step
            while 0 <= at < len(lines) and lines[at].section == lines[number].section:
                # What qualifies a sentence is never cut off from it, unless it is a long list.
                is_bound = lines[max(at, at - step)].piece.bound and room > -_CHARACTERS_AROUND
                if (room := room - len(lines[at].shown)) < 0 and not is_bound:
                    break
                shown.add(at)
                at += step
    return sorted(shown)


def _paragraphs(
    lines: Sequence[DocumentLine], shown: Sequence[int], spans: Mapping[int, Sequence[tuple[int, int]]]
) -> Iterator[list[Stretch]]:
    """Each section under its headings, with a mark wherever some of it is left out."""
    paragraph: list[Stretch] = []
    previous = None
    for number in shown:
        line = lines[number]
        before, after = (0 <= at < len(lines) and lines[at].section == line.section for at in (number - 1, number + 1))
        if previous is None or lines[previous].section != line.section:
            yield from filter(None, (paragraph, [Stretch(f"▸ {line.section}")] * bool(line.section)))
            paragraph = []
            if before:
                yield _GAP
        runs_on = previous == number - 1 and line.kind in ("text", "warning") and lines[number - 1].kind == line.kind
        if paragraph and (line.piece.opens_paragraph or not runs_on):
            yield paragraph
            paragraph = []
        if line.kind != "heading" or line.text not in line.section:
            paragraph += [Stretch(" ")] * bool(paragraph) + list(_stretches(line.shown, spans.get(number, ())))
        if after and number + 1 not in shown:
            yield from filter(None, (paragraph, _GAP))
            paragraph = []
        previous = number
    if paragraph:
        yield paragraph


def _stretches(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[Stretch]:
    at = 0
    for start, end in sorted(spans):
        start, end = max(at, start), max(at, end)
        yield from (each for each in (Stretch(text[at:start]), Stretch(text[start:end], True)) if each.text)
        at = end
    if text[at:]:
        yield Stretch(text[at:])
