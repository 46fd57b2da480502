"""Words the rules and exceptions that go with a passage: the nearest by their opening, the rest by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agent.documents.passages import Passage, Window
from agent.drafting.draft import Writer
from agent.drafting.wording import TAG, inert
from agent.retrieval.provisos import QUOTED_EXCEPTIONS, Provisos, overlap, section_of

_OPENING_CHARACTERS = 550
# A second exception is quoted only if the first is shorter than this.
_ROOM_FOR_ANOTHER = 200
_NAMED = 5


@dataclass(frozen=True)
class Selection:
    rules: list[Window]
    exceptions: list[Window]
    named_rules: list[Window]
    named_exceptions: list[Window]

    @property
    def quoted(self) -> list[Window]:
        return [*self.rules, *self.exceptions]


def select(provisos: Provisos, shown: Window) -> Selection:
    """What to quote and what to name beside the words that are shown anyway."""
    taken = [shown]

    def is_new(window: Window) -> bool:
        return not any(overlap(window, each) for each in taken)

    rules = [opening_of(window, taken) for window in provisos.rules[:1] if is_new(window)]
    taken += rules
    exceptions: list[Window] = []
    for window in provisos.exceptions[:QUOTED_EXCEPTIONS]:
        if is_new(window) and sum(each.characters for each in exceptions) < _ROOM_FOR_ANOTHER:
            exceptions.append(opening_of(window, taken))
            taken.append(exceptions[-1])
    return Selection(
        rules,
        exceptions,
        list(filter(is_new, provisos.rules)),
        list(filter(is_new, (*provisos.exceptions, *provisos.further))),
    )


def quote_opening(writer: Writer, window: Window) -> list[str]:
    is_whole = window.first == 0 and window.last == len(window.passage.pieces) - 1
    return quote_with_lead(writer, window) + ([] if is_whole else [writer.say("opening_only")])


def quote_with_lead(writer: Writer, window: Window) -> list[str]:
    """An item from a long list says nothing, or too much, without the words that open the list."""
    lead = window.list_opening
    parts = [window] if lead == window.first else [Window(window.passage, lead, lead), window]
    return [writer.quote(part) for part in parts]


def name_sections(
    writer: Writer,
    message: str,
    windows: Sequence[Window],
    called: Callable[[Passage], str] | None = None,
    limit: int = _NAMED,
) -> list[str]:
    by_section = {section_of(window.passage): window for window in reversed(windows)}
    distinct, names = [window for window in windows if window in by_section.values()], []
    for window in distinct[:limit]:
        name = called(window.passage) if called else _name(writer, window.passage)
        # The words go into the citation only.
        names.append(f"{inert(name)} [{TAG.findall(writer.quote(window))[-1]}]")
    if len(distinct) > limit:
        names.append(writer.more(len(distinct) - limit))
    return [writer.say(message, sections="; ".join(names))] if names else []


def _name(writer: Writer, passage: Passage) -> str:
    is_only = all(citation.document == passage.document for citation in writer.citations)
    section = passage.section.rpartition(" › ")[2]
    title = "" if is_only and section else passage.title or passage.document
    return " › ".join(filter(None, (title, section)))


def opening_of(window: Window, taken: Sequence[Window]) -> Window:
    """With as much of what it is bound to as fits, the words before it first."""
    wide, passage = window.widened(), window.passage

    def fits(first: int, last: int) -> bool:
        longer = Window(passage, first, last)
        return longer.characters <= _OPENING_CHARACTERS and not any(overlap(longer, each) for each in taken)

    first, last = wide.first if fits(wide.first, window.last) else window.first, window.last
    while last < wide.last and fits(first, last + 1):
        last += 1
    return Window(passage, first, last)
