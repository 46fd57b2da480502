"""A ticket in English for a desk agent, within the size of the desk's fields."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pydantic import ValidationError

from agent.domain.tickets import NotTaken, Quote, Ticket, TicketContent
from agent.drafting.citations import whereabouts
from agent.language.words import clean
from connectors.lengths import utf16_length

REASONS = {
    "no_evidence": "Nothing in the documents answers the question with enough confidence.",
    "no_match": "The question was understood, but no fact matches it.",
    "no_rule": "The action is known, but no rule applies to the role.",
    "conflict": "The rules contradict each other.",
    "doubtful": "The answer would rest on a stale, rejected or incomplete fact.",
    "unreviewed": "A sentence that nobody has reviewed could change the answer.",
    "too_complex": "The answer depends on too many open conditions.",
    "reply_too_long": "The whole answer is too long for a reply.",
    "timed_out": "Proviso could not work the answer out in time.",
    "gate_failed": "The drafted answer failed Proviso's checks.",
    "graph_down": "Proviso's knowledge graph was unavailable.",
    "requested": "The asker asked for a human.",
    "withheld": "The documents that the desk may read give no reason.",
}
_CUT, _HIDDEN = "(shortened)", "not shown: the desk may not read it"
_FIRST_LINE = re.compile(r"Opened by Proviso with trace id ([0-9a-f]{32})\b")


class Markup(NamedTuple):
    """How a desk shows a section so that its text stays text."""

    # Holds {heading} and {text}.
    section: str
    defuse: Callable[[str], str]


def content_of(ticket: Ticket) -> TicketContent:
    try:
        return TicketContent.model_validate(ticket.content)
    except ValidationError:
        raise NotTaken("the stored ticket is damaged: pass it on by hand", is_final=True) from None


def summary(ticket: Ticket, limit: int) -> str:
    return shortened(f"Proviso {ticket.id}: {clean(content_of(ticket).question)}", limit)


def description(ticket: Ticket, markup: Markup, limit: int) -> str:
    opening = f"Opened by Proviso with trace id {ticket.trace_id} as ticket {ticket.id}."
    texts = {heading: markup.defuse(text) for heading, text in _sections(content_of(ticket)).items() if text}
    frames = ("\n\n" + markup.section.format(heading=heading, text="") for heading in texts)
    room = limit - utf16_length(opening) - sum(map(utf16_length, frames))
    # The shortest first, so that each long section gets an equal share of what the short ones leave.
    for done, heading in enumerate(sorted(texts, key=lambda heading: utf16_length(texts[heading]))):
        texts[heading] = shortened(texts[heading], room // (len(texts) - done), keep_end=heading == "Conversation")
        room -= utf16_length(texts[heading])
    return "\n\n".join([opening, *(markup.section.format(heading=h, text=text) for h, text in texts.items())])


def trace_id_in(description: str | None) -> str | None:
    """Only the very start counts: further down, an asker could have typed another ticket's trace id."""
    match = _FIRST_LINE.match(description or "")
    return match[1] if match else None


def shortened(text: str, limit: int, keep_end: bool = False) -> str:
    if utf16_length(text) <= limit:
        return text
    units, size = text.encode("utf-16-le"), 2 * (limit - len(_CUT) - 2)
    part = (units[-size:] if keep_end else units[:size]).decode("utf-16-le", errors="ignore")
    return f"{_CUT} …{part}" if keep_end else f"{part}… {_CUT}"


def _sections(content: TicketContent) -> dict[str, str]:
    """Each item is one line, so that nobody's text can pose as a heading or as another speaker."""
    asker, understood, turns = content.asker, content.understood, content.conversation
    lines = {
        "Question": [f'"{content.question}"'],
        "Asker": [
            f"Name: {asker.name or 'unknown'}",
            f"Email: {asker.email or 'unknown'}",
            f"Roles: {', '.join(role.name for role in asker.roles) or 'none'}",
            f"Language: {content.language}",
        ],
        "Why Proviso handed over": [REASONS[content.reason]],
        "Conversation": [f"{line.by.title()}: {_HIDDEN if line.text is None else line.text}" for line in turns],
        "What Proviso understood": [
            *(f"{entity.type}: {entity.name}" for entity in understood.entities),
            *(f"The asker says {'yes' if given.holds else 'no'} to: {given.name}" for given in understood.settled),
        ],
        "Passages found": [line for passage in content.passages for line in _passage(passage)],
        "Owning teams": [f"Team: {team.name}" for team in content.teams],
    }
    return {heading: "\n".join(map(clean, own)) for heading, own in lines.items()}


def _passage(passage: Quote) -> list[str]:
    parts = [passage.title, passage.section, *whereabouts([passage], "en"), passage.url or passage.document]
    place = ", ".join(dict.fromkeys(filter(None, parts)))
    return [f"From {place}", f'"{passage.quote}"']
