"""Decides whether the chat model reads a message, and what comes of its reading."""

from dataclasses import replace

from agent.conversation.model_moves import conversation_for_model, earlier_keys, move_from
from agent.conversation.moves import Ask, Move
from agent.domain.memory import Memory
from agent.flow.tools import Tools
from agent.models.chat.client import ChatRequest
from agent.planning.identifiers import is_settled_by_identifier
from agent.understanding.model.reading import ModelReading, reading_request
from agent.understanding.model.suggestions import hints_from
from agent.understanding.model.vocabulary import vocabulary_for
from agent.understanding.parsing import ParsedQuestion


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
