"""Shows a conversation to the chat model, and makes a move of its reading."""

from agent.conversation.model_inquiries import ReadingChecker, last_inquiry
from agent.conversation.moves import MOST_QUESTIONS, Ask, Move, Remark
from agent.domain.memory import Memory
from agent.understanding.lexicon import Lexicon
from agent.understanding.model.cases import with_visible_words
from agent.understanding.model.reading import ModelReading

_EXCHANGES_SHOWN = 4


def earlier_keys(memory: Memory) -> list[str]:
    """Those that the last question and the open offer are about, visible today or not."""
    intent = memory.inquiry.intent if memory.inquiry else None
    return [*(intent.entities if intent else ()), *(memory.offer.keys if memory.offer else ())]


def conversation_for_model(memory: Memory, lexicon: Lexicon) -> list[object]:
    """What the asker wrote, and where the last question stands. Proviso's replies quote documents, and stay out."""
    if (inquiry := last_inquiry(memory, lexicon)) is None:
        return []
    assert inquiry.intent is not None
    said = [each.said for each in memory.exchanges if each.said][-_EXCHANGES_SHOWN:]
    topic, offer = memory.topic, memory.offer
    stated = inquiry.conditions | inquiry.scopes | dict.fromkeys(inquiry.intent.faults, True)
    amounts = {key: each for key, each in inquiry.amounts.items() if each and lexicon.knows(key)}
    restated = with_visible_words(inquiry.intent, inquiry.text_language, lexicon).restated
    last = {
        "last_question": restated or inquiry.text,
        "kind": topic and topic.asks,
        "action": topic.action if topic and lexicon.knows(topic.action) else None,
        "roles": list(filter(lexicon.knows, topic.roles if topic else ())),
        "stated": {key: holds for key, holds in stated.items() if lexicon.knows(key)},
        "amounts": {key: each.model_dump(exclude_none=True) for key, each in amounts.items()},
        "day": inquiry.day and inquiry.day.isoformat(),
        "proviso_asks_about": list(filter(lexicon.knows, offer.keys if offer else ())),
    }
    return [*({"employee": each} for each in said), {name: each for name, each in last.items() if each}]


def move_from(reading: ModelReading, message: str, memory: Memory, has_role: bool, lexicon: Lexicon) -> Move:
    """`has_role` says whether the asker's profile gives them one."""
    language, inquiry = reading.language, memory.inquiry
    if reading.move == "asks" and reading.questions:
        checker = ReadingChecker(message, language, memory, has_role, lexicon)
        first, *further = map(checker.inquiry, reading.questions[:MOST_QUESTIONS])
        is_new = inquiry is None or not any(each.continues for each in reading.questions)
        return Ask(first, is_new, tuple(further), leaves_some_out=len(reading.questions) > MOST_QUESTIONS)
    if reading.move == "doubts" and inquiry and memory.exchanges[-1].outcome != "escalated":
        return Ask(inquiry, further=memory.exchanges[-1].others, is_doubted=True)
    if reading.move in ("doubts", "human"):
        return Remark("requested" if inquiry else "no_topic", language)
    if reading.move in ("greeting", "thanks", "help"):
        return Remark(reading.move, language)
    return Remark("unclear_reply" if inquiry else "incomplete", language)
