"""Holds a conversation again for other readers, since a hidden alias may have led to the keys in its cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.conversation.moves import Ask, Move, read_choice, read_message
from agent.domain.memory import Exchange, Memory
from agent.flow.graph import State, run_flow
from agent.flow.state import Tools, Turn
from agent.understanding.reading import parse


def replay(exchanges: Sequence[Exchange], like: Turn, tools: Tools) -> Iterator[Turn | None]:
    """For each exchange the turn that these readers would have had, or None if its message means otherwise to them.

    The first is never None.
    """
    memory = Memory()
    for exchange in exchanges:
        case = exchange.case
        # A turn's calls to the chat model go to the last question and the last answer.
        own = replace(
            tools,
            reader=tools.reader if case.text == exchanges[-1].case.text else None,
            phraser=tools.phraser if exchange is exchanges[-1] else None,
        )
        if not (isinstance(move := _read(exchange, memory, tools), Ask) and move.case == case):
            if memory.case and memory.case.text == case.text:
                yield None
                continue
            case = case.bare()
        turn = Turn(like.question, like.reading, like.trace_id, move=Ask(case))
        run_flow(turn, own, start=State(memory=memory.model_dump_json()))
        memory = turn.memory
        yield turn


def last_answer(exchanges: Sequence[Exchange], like: Turn, tools: Tools) -> Turn:
    """To the last question, as far as these readers can follow what was said about it."""
    return [turn for turn in replay(exchanges, like, tools) if turn][-1]


def _read(exchange: Exchange, memory: Memory, tools: Tools) -> Move | None:
    if exchange.choice is None:
        return read_message(parse(exchange.said, tools.snapshot.person), memory, tools.lexicon)
    return read_choice(exchange.choice, memory) if memory.offer and exchange.choice in memory.offer.choices else None
