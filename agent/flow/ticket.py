"""Fills a ticket. The turn is worked out again from the documents that both the desk and the asker may read."""

from collections.abc import Iterator

from agent.conversation.moves import Ask
from agent.documents.passages import Passage
from agent.domain.answers import ASK_A_HUMAN
from agent.domain.memory import NO, OTHER, TAKE_BACK, UNKNOWN, WHY, YES
from agent.domain.people import Person
from agent.domain.tickets import Asker, DialogueLine, Quote, Settled, TicketContent, Understood
from agent.drafting.citations import with_origins
from agent.drafting.draft import Writer, shown
from agent.flow.other_readers import replay
from agent.flow.results import Reply
from agent.flow.tools import Tools
from agent.planning.planner import owning_teams
from agent.settings import Settings
from agent.understanding.case import Case
from agent.understanding.circumstances import Stated

_PASSAGES = 5


def ticket_for(reply: Reply, desk: Tools, is_same_view: bool, settings: Settings) -> TicketContent:
    """`reply` is the one that hands over; `desk` reads what may go into the ticket."""
    turn = reply.turn
    exchanges, person, is_asked = turn.memory.exchanges, desk.snapshot.person, isinstance(turn.move, Ask)
    inquiry = exchanges[-1].inquiry
    writer = desk.writer(inquiry.language)
    is_as_given = is_same_view and is_asked and len(exchanges) == 1
    replayed = [reply] if is_as_given else list(replay(exchanges, turn.question, turn.trace_id, desk))
    *_, seen = filter(None, replayed)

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
        question=exchanges[-1].question,
        language=inquiry.language,
        asker=Asker(email=person.email, name=person.name, roles=writer.named(filter(desk.lexicon.knows, person.roles))),
        reason="requested" if reply.reason == "requested" else seen.reason or "withheld",
        conversation=conversation,
        understood=_understood(seen.turn.case, writer),
        passages=with_origins(list(_passages(seen)), desk.snapshot, settings),
        teams=writer.named(owning_teams(seen.turn.case.anchors, desk.snapshot, desk.lexicon)),
    )


def bare_ticket(reply: Reply, person: Person) -> TicketContent:
    """With no time to find out what the desk may read, a ticket holds only what the asker has typed."""
    exchanges = reply.turn.memory.exchanges
    return TicketContent(
        question=exchanges[-1].inquiry.text,
        language=reply.turn.language,
        asker=Asker(email=person.email, name=person.name, roles=[]),
        reason=reply.reason or "timed_out",
        conversation=[DialogueLine(by="asker", text=each.said) for each in exchanges if each.said],
        understood=Understood(entities=[], settled=[]),
        passages=[],
        teams=[],
    )


def _asker_line(said: str, choice: str | None, writer: Writer) -> DialogueLine:
    """A button's label is Proviso's word, not the asker's."""
    if choice is None:
        return DialogueLine(by="asker", text=said)
    if choice in (YES, NO, UNKNOWN, OTHER, TAKE_BACK, WHY, ASK_A_HUMAN):
        return DialogueLine(by="asker", text=writer.say(f"choice_{choice}"))
    return DialogueLine(by="asker", text=writer.name(choice) if writer.lexicon.knows(choice) else None)


def _understood(case: Case, writer: Writer) -> Understood:
    permission = case.permission
    stated = permission.stated if permission else Stated()
    keys = [*(permission.subject.roles if permission else ()), *(anchor.key for anchor in case.anchors)]
    own = permission.from_profile if permission else frozenset[str]()
    settled = {key: holds for key, holds in {**stated.conditions, **stated.scopes}.items() if key not in own}
    return Understood(
        entities=writer.typed(key for key in dict.fromkeys(keys) if key not in settled and writer.lexicon.knows(key)),
        settled=[Settled(key=each.key, name=each.name, holds=settled[each.key]) for each in writer.named(settled)],
    )


def _passages(reply: Reply) -> Iterator[Quote]:
    windows = dict.fromkeys([*reply.draft.passages.values(), *(hit.window for hit in reply.found.evidence.hits)])
    quoted: set[Passage] = set()
    for window in windows:
        passage = window.passage
        if window in reply.draft.passages.values() or (passage not in quoted and len(quoted) < _PASSAGES):
            quoted.add(passage)
            yield Quote.at(window, quote=shown(window))
