"""Reads a message that is not plain: by its words, and by the chat model if there is one and it is needed."""

from dataclasses import replace

from agent.conversation.amendments import without_lapsed_approvals
from agent.conversation.follow_ups import as_the_same_asker
from agent.conversation.model_moves import conversation_for_model, earlier_keys, move_from
from agent.conversation.moves import MOST_QUESTIONS, Ask, Move, read_message
from agent.conversation.splitting import MessagePart, questions_in
from agent.domain.memory import Inquiry, Memory
from agent.flow.tools import Tools
from agent.models.chat.client import ChatRequest
from agent.planning.identifiers import is_settled_by_identifier
from agent.understanding.kinds import framings
from agent.understanding.model.reading import ModelReading, reading_request
from agent.understanding.model.suggestions import hints_from
from agent.understanding.model.vocabulary import vocabulary_for
from agent.understanding.parsing import ParsedQuestion


def read_locally(said: ParsedQuestion, memory: Memory, tools: Tools) -> Move:
    """Of several questions, the first is read now."""
    if parts := questions_in(said):
        move = _read_part(parts[0], said.language, memory, tools)
        return replace(move, unread=tuple(parts[1:MOST_QUESTIONS]), leaves_some_out=len(parts) > MOST_QUESTIONS)
    return read_message(said, memory, tools.lexicon, tools.snapshot, tools.today)


def read_next(last: Ask, so_far: Memory, tools: Tools) -> Ask:
    """The message's next question, as if it were sent after the answer to the last."""
    move = _read_part(last.unread[0], last.inquiry.text_language, so_far, tools)
    inquiry = without_lapsed_approvals(move.inquiry, None if move.is_new else so_far.topic, tools.lexicon.terms)
    if move.is_new or move.is_completed:
        inquiry = as_the_same_asker(inquiry, last.inquiry, so_far.topic, tools.lexicon)
    else:
        inquiry = inquiry.but(told=so_far.topic.told if so_far.topic else ())
    return replace(
        move, inquiry=inquiry, is_new=last.is_new, unread=last.unread[1:], leaves_some_out=last.leaves_some_out
    )


def _read_part(part: MessagePart, language: str, memory: Memory, tools: Tools) -> Ask:
    move = read_message(ParsedQuestion(part.text, language), memory, tools.lexicon, tools.snapshot, tools.today)
    if not isinstance(move, Ask) or move.is_doubted:
        move = Ask(Inquiry(text=part.text, text_language=language, language=language), is_new=True)
    inquiry = move.inquiry
    is_as_before = memory.inquiry is not None and inquiry.text == memory.inquiry.text
    if part.background and not is_as_before and framings(ParsedQuestion(inquiry.text, inquiry.text_language)):
        inquiry = inquiry.but(text=f"{part.background} {inquiry.text}")
    return replace(move, inquiry=inquiry, words=part.question)


def needs_model(said: ParsedQuestion, local: Move, memory: Memory, tools: Tools) -> bool:
    if tools.chat is None:
        return False
    # In the middle of a question on a permission, a code is more likely a circumstance of that.
    stands_alone = isinstance(local, Ask) and local.is_new and not (memory.topic and memory.is_fresh)
    return not (stands_alone and is_settled_by_identifier(said, tools.snapshot.person, tools.lexicon, tools.models))


def read_by_model(said: ParsedQuestion, local: Move, memory: Memory, tools: Tools) -> Move:
    """The local move stands if the model gives no reply. One that has failed the exam only adds hints to it."""
    lexicon, has_passed = tools.lexicon, tools.model_has_passed()
    if has_passed is None or not (has_passed or (isinstance(local, Ask) and local.is_new)):
        return local
    memory = memory if has_passed else Memory()
    roles = list(filter(lexicon.knows, tools.snapshot.person.roles))

    def request(earlier: Memory) -> ChatRequest[ModelReading]:
        vocabulary = vocabulary_for(said, earlier_keys(earlier), lexicon, tools.models)
        return reading_request(said.text, conversation_for_model(earlier, lexicon), roles, vocabulary, tools.today)

    if (reading := tools.ask_model(request(memory))) is None:
        return local
    move = move_from(reading, said.text, memory, bool(roles), lexicon)
    stands_alone = isinstance(move, Ask) and move.is_new and not any(each.restated for each in reading.questions)
    if stands_alone and memory.exchanges and tools.chat:
        # A new topic may start the memory anew, and its ticket is then worked out without what went before.
        tools.chat.also_answers(request(Memory()), reading, tools.snapshot.view)
    if has_passed:
        return move
    return replace(local, hints=hints_from(move.inquiry)) if isinstance(local, Ask) and isinstance(move, Ask) else local
