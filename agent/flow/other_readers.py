"""Holds a conversation again for other readers, since a hidden alias may have led to the keys that it has settled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.conversation.moves import Ask, Move, read_choice, read_message
from agent.domain.answers import Question
from agent.domain.memory import Exchange, Memory
from agent.flow.graph import run_flow
from agent.flow.results import Reply
from agent.flow.steps.reading import RecallStep
from agent.flow.tools import Tools
from agent.understanding.reading import parse


def replay(exchanges: Sequence[Exchange], question: Question, trace_id: str, tools: Tools) -> Iterator[Reply | None]:
    """For each exchange the reply that these readers would have had, or None if its message means otherwise to them.

    The first is never None.
    """
    memory, last = Memory(), exchanges[-1]
    for exchange in exchanges:
        inquiry = exchange.inquiry
        # A turn's calls to the chat model go to the last question and the last answer.
        reads, words = tools.model_reads and inquiry.text == last.inquiry.text, tools.model_words and exchange is last
        if not (isinstance(move := _read(exchange, memory, tools), Ask) and move.inquiry == inquiry):
            if memory.inquiry and memory.inquiry.text == inquiry.text:
                yield None
                continue
            inquiry = inquiry.bare()
        first = RecallStep(question, trace_id, memory=memory, move=Ask(inquiry))
        reply = run_flow(first, replace(tools, model_reads=reads, model_words=words))
        memory = reply.turn.memory
        yield reply


def _read(exchange: Exchange, memory: Memory, tools: Tools) -> Move | None:
    if exchange.choice is None:
        return read_message(parse(exchange.said, tools.snapshot.person), memory, tools.lexicon)
    return read_choice(exchange.choice, memory) if memory.offer and exchange.choice in memory.offer.choices else None
