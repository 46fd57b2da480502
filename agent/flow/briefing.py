"""Fills a ticket. The turn is worked out again from the documents that both the desk and the asker may read."""

from collections.abc import Iterator

from agent.conversation.moves import Ask
from agent.documents.passages import Passage
from agent.domain.answers import ASK_A_HUMAN
from agent.domain.memory import NO, OTHER, UNKNOWN, YES
from agent.domain.ticket_content import Asker, DialogueLine, Quote, Settled, TicketContent, Understood
from agent.drafting.citations import with_origins
from agent.drafting.draft import Writer, shown
from agent.flow.replaying import replay
from agent.flow.state import Tools, Turn
from agent.planning.owners import owning_teams
from agent.settings import Settings
from agent.understanding.circumstances import Stated

_PASSAGES = 5


def brief(turn: Turn, desk: Tools, is_same_view: bool, settings: Settings) -> TicketContent:
    """`turn` is the one that hands over; `desk` reads what may go into the ticket."""
    exchanges, person, is_asked = turn.memory.exchanges, desk.snapshot.person, isinstance(turn.move, Ask)
    case = exchanges[-1].case
    writer = desk.writer(case.language)
    replayed = [turn] if is_same_view and is_asked and len(exchanges) == 1 else list(replay(exchanges, turn, desk))
    seen = [each for each in replayed if each][-1]

    conversation = []
    for exchange, again in zip(exchanges, replayed, strict=True):
        # A button that the desk would not have been offered would tell of a hidden condition.
        if again or exchange.choice is None:
            conversation.append(_asker_line(exchange.said, exchange.choice, writer))
            if exchange.trace_id != turn.trace_id:
                is_readable = again is not None and again.draft.whole == exchange.reply
                conversation.append(DialogueLine(by="proviso", text=exchange.reply if is_readable else None))
    if not is_asked:
        conversation.append(_asker_line(turn.question.text, turn.question.choice, writer))

    return TicketContent(
        question=case.text,
        language=case.language,
        asker=Asker(email=person.email, name=person.name, roles=writer.named(filter(desk.lexicon.knows, person.roles))),
        reason="requested" if turn.reason == "requested" else seen.reason or "withheld",
        conversation=conversation,
        understood=_understood(seen, writer),
        passages=with_origins(list(_passages(seen)), desk.snapshot, settings),
        teams=writer.named(owning_teams(seen.reading.anchors, desk.snapshot, desk.lexicon)),
    )


def bare_brief(turn: Turn, tools: Tools) -> TicketContent:
    """With no time to find out what the desk may read, a ticket holds only what the asker has typed."""
    exchanges, person = turn.memory.exchanges, tools.snapshot.person
    return TicketContent(
        question=exchanges[-1].case.text,
        language=turn.language,
        asker=Asker(email=person.email, name=person.name, roles=[]),
        reason=turn.reason or "timed_out",
        conversation=[DialogueLine(by="asker", text=each.said) for each in exchanges if each.said],
        understood=Understood(entities=[], settled=[]),
        passages=[],
        teams=[],
    )


def _asker_line(said: str, choice: str | None, writer: Writer) -> DialogueLine:
    """A button's label is Proviso's word, not the asker's."""
    if choice is None:
        return DialogueLine(by="asker", text=said)
    if choice in (YES, NO, UNKNOWN, OTHER, ASK_A_HUMAN):
        return DialogueLine(by="asker", text=writer.say(f"choice_{choice}"))
    return DialogueLine(by="asker", text=writer.name(choice) if writer.lexicon.knows(choice) else None)


def _understood(turn: Turn, writer: Writer) -> Understood:
    permission = turn.reading.permission
    stated = permission.stated if permission else Stated()
    keys = [*(permission.subject.roles if permission else ()), *(anchor.key for anchor in turn.reading.anchors)]
    settled = {**stated.conditions, **dict.fromkeys(sorted(stated.not_insurance), False)}
    settled |= {stated.insurance: True} if stated.insurance else {}
    return Understood(
        entities=writer.typed(key for key in dict.fromkeys(keys) if key not in settled and writer.lexicon.knows(key)),
        settled=[Settled(key=each.key, name=each.name, holds=settled[each.key]) for each in writer.named(settled)],
    )


def _passages(turn: Turn) -> Iterator[Quote]:
    windows = dict.fromkeys([*turn.draft.passages.values(), *(hit.window for hit in turn.evidence.hits)])
    quoted: set[Passage] = set()
    for window in windows:
        passage = window.passage
        if window in turn.draft.passages.values() or (passage not in quoted and len(quoted) < _PASSAGES):
            quoted.add(passage)
            yield Quote.at(window, quote=shown(window))
