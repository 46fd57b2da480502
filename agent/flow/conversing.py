"""The steps that tie a turn to its conversation: recall, remark, remember. Each returns the next step's name."""

from langgraph.graph import END

from agent.conversation.moves import Ask, read_choice, read_message
from agent.domain.memory import EXCHANGES_KEPT, Exchange, Memory, Topic
from agent.drafting.offer_text import add_offer
from agent.flow.state import Tools, Turn
from agent.understanding.case import Case
from agent.understanding.parsing import ParsedQuestion


def recall(turn: Turn, tools: Tools) -> str:
    if turn.move is None:
        if turn.question.for_everyone:
            # The asker answers what they were asked in private, which may be about another condition.
            turn.memory = turn.memory.but(offer=None)
        choice = turn.question.choice
        said = turn.reading.question
        turn.move = read_choice(choice, turn.memory) if choice else read_message(said, turn.memory, tools.lexicon)
    if not isinstance(turn.move, Ask):
        return "remark"
    # In a chat without threads, every message follows the one before. Another topic is another conversation.
    if turn.move.is_new and turn.memory.thread != turn.thread:
        turn.memory = Memory()
    turn.reading = Case(ParsedQuestion(turn.case.text, turn.case.text_language))
    return "escalate" if turn.reason == "timed_out" else "understand"


def remark(turn: Turn, tools: Tools) -> str:
    assert turn.move is not None and not isinstance(turn.move, Ask)
    writer = tools.writer(turn.language)
    turn.draft = writer.finish([writer.say(turn.move.kind)])
    offer = turn.memory.offer
    if turn.move.kind == "unclear_reply" and offer and all(map(tools.lexicon.knows, offer.keys)):
        add_offer(turn.draft, offer, writer)
    turn.outcome, turn.reason = ("escalated", "requested") if turn.move.kind == "requested" else ("clarify", None)
    return "remember"


def remember(turn: Turn, tools: Tools) -> str:
    """A remark leaves the memory as it was, so a question stays open across a "thanks"."""
    if isinstance(turn.move, Ask):
        if turn.outcome != "answered":
            turn.draft = tools.writer(turn.language).cut_to_fit(turn.draft)
        question, permission = turn.question, turn.reading.permission
        exchange = Exchange(
            trace_id=turn.trace_id, said=question.text, choice=question.choice, case=turn.case, reply=turn.draft.whole
        )
        topic = None
        if permission:
            denied = tuple(sorted(permission.stated.not_insurance))
            topic = Topic(action=permission.action.key, roles=permission.subject.roles, not_types=denied)
        exchanges = (*turn.memory.exchanges, exchange)[-EXCHANGES_KEPT:]
        turn.memory = Memory(thread=turn.thread, exchanges=exchanges, offer=turn.offer, topic=topic)
    return END
