"""Holds a conversation again for other readers, since a hidden alias may have led to the keys that it has settled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.conversation.amendments import without_lapsed_approvals
from agent.conversation.moves import Ask, Move, read_choice, read_plain_message
from agent.domain.answers import Question
from agent.domain.memory import Exchange, Inquiry, Memory
from agent.flow.graph import run_flow
from agent.flow.moves import needs_model, read_by_model, read_locally
from agent.flow.results import Reply
from agent.flow.steps.reading import RecallStep
from agent.flow.tools import Tools
from agent.understanding.reading import parse


def replay(exchanges: Sequence[Exchange], question: Question, trace_id: str, tools: Tools) -> Iterator[Reply | None]:
    """For each exchange the reply that these readers would have had, or None if its message means otherwise to them.

    The first is never None.
    """
    memory = Memory()
    tools.recall_replies(exchanges)
    for exchange in exchanges:
        inquiry = exchange.inquiry
        # A turn's new calls to the chat model go to the last question.
        own = tools if inquiry.text in exchanges[-1].inquiry.text else replace(tools, released=None)
        move = _read(exchange, memory, question, own)
        read = [move.inquiry, *move.further] if isinstance(move, Ask) else []
        read += [without_lapsed_approvals(each, memory.topic, tools.lexicon.terms) for each in read]
        is_alike = any(_are_alike(inquiry, each) for each in read)
        is_own_reading = isinstance(move, Ask) and (move.unread or (move.is_new and exchange.said == inquiry.text))
        if not (is_alike or is_own_reading):
            if memory.inquiry and memory.inquiry.text == inquiry.text:
                yield None
                continue
            move = Ask(inquiry.bare())
        said = replace(question, text=exchange.said, choice=exchange.choice)
        reply = run_flow(RecallStep(said, trace_id, memory=memory, move=move), own)
        memory = reply.turn.memory
        yield reply


def reply_for_others(exchanges: Sequence[Exchange], question: Question, trace_id: str, tools: Tools) -> Reply:
    """The last answer as these readers would have had it. If they do not come to that question, a hand-over."""
    *_, reply = filter(None, replay(exchanges, question, trace_id, tools))
    last = exchanges[-1].inquiry
    # The local reader's follow-ups only settle conditions, or stand whole in the inquiry's text.
    if last.intent is None or exchanges[-1].said == last.text or reply.turn.inquiry.asks_the_same_as(last):
        return reply
    return run_flow(
        RecallStep(question, trace_id, memory=Memory(), move=Ask(last.bare()), gives_up="no_evidence"), tools
    )


def _are_alike(one: Inquiry, other: Inquiry) -> bool:
    return one.asks_the_same_as(other) and one.but(intent=None, told=()) == other.but(intent=None, told=())


def _read(exchange: Exchange, memory: Memory, question: Question, tools: Tools) -> Move | None:
    if exchange.choice is not None:
        is_offered = memory.offer and exchange.choice in memory.offer.choices
        return read_choice(exchange.choice, memory, tools.lexicon) if is_offered else None
    said = parse(exchange.said, tools.snapshot.person)
    if plain := read_plain_message(said, memory, tools.lexicon, tools.today):
        return plain
    local = read_locally(said, memory, tools)
    is_for_model = question.strategy == "graph" and needs_model(said, local, memory, tools)
    return read_by_model(said, local, memory, tools) if is_for_model else local
