"""What a message does in a conversation: it asks something, goes on with the last question, or is only a remark."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from agent.conversation.completing import Completer, pointing_words
from agent.conversation.doubts import asks_for_exceptions, asks_for_grounds
from agent.conversation.follow_ups import LONGEST_TEXT, carry_subject, follow_up, reopened, with_addition
from agent.conversation.fragments import Fragment
from agent.conversation.noun_phrases import noun_phrases
from agent.conversation.replies import Message
from agent.conversation.splitting import MessagePart
from agent.domain.answers import ASK_A_HUMAN
from agent.domain.memory import NO, OTHER, TAKE_BACK, UNKNOWN, WHY, YES, Inquiry, Memory, Offer
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import find_anchors, unknown_codes
from agent.understanding.kinds import asks_for_a_list
from agent.understanding.lexicon import Lexicon
from agent.understanding.model.suggestions import ModelHints
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import CONDITION, MODULE, QUANTITY, ROLE, SCOPE_CLASSES

# A longer message is a question of its own.
_SHORT_WORDS = 20
_FEW_WORDS = 3
# More would not fit into one reply, nor into a turn's calls.
MOST_QUESTIONS = 3

# Each is the name of its message.
RemarkKind = Literal[
    "greeting", "thanks", "help", "incomplete", "unclear_reply", "no_topic", "requested", "handed_over"
]


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    language: str


@dataclass(frozen=True)
class Ask:
    inquiry: Inquiry
    is_new: bool = False
    # The other questions of the same message, and whether it had still more.
    further: tuple[Inquiry, ...] = ()
    leaves_some_out: bool = False
    # Without a chat model, those are read one by one, each after the answer to the one before.
    unread: tuple[MessagePart, ...] = ()
    # Of a message with several questions, the words of this one.
    words: str | None = None
    # Its subject was taken from the question before.
    is_completed: bool = False
    # The asker only wants to know whether the answer is sure, or why it is so.
    is_doubted: bool = False
    # From a chat model that has failed the exam.
    hints: ModelHints | None = None


Move = Ask | Remark


def read_choice(choice: str, memory: Memory, lexicon: Lexicon) -> Move:
    inquiry, offer = memory.inquiry, memory.offer
    if inquiry and choice == ASK_A_HUMAN:
        return Remark("requested", inquiry.language)
    if inquiry is None or offer is None or choice not in offer.choices:
        raise Refusal("This choice is not one of the options of the answer that it follows.")
    if choice == WHY and offer.can_explain:
        return Ask(inquiry, further=memory.exchanges[-1].others, is_doubted=True)
    return Ask(_chosen(inquiry, offer, choice, lexicon))


def read_plain_message(message: ParsedQuestion, memory: Memory, lexicon: Lexicon, today: date) -> Move | None:
    """A courtesy, or one of the options on offer and no more. That takes no chat model."""
    readings = _in_each_language(message, memory, lexicon, today).values()
    return next(filter(None, (read(each, memory) for read in (_courtesy, _option) for each in readings)), None)


def read_message(message: ParsedQuestion, memory: Memory, lexicon: Lexicon, snapshot: Snapshot, today: date) -> Move:
    """The local reading of a message that is not plain, as one question."""
    is_list = bool(lexicon.actions_of and asks_for_a_list(message))
    if not is_list and (readings := _in_each_language(message, memory, lexicon, today)):
        moves = (read(each, memory) for read in (_doubt, _reply, _follow_up, _address) for each in readings.values())
        move = next(filter(None, moves), None) or _leaning(readings[message.language], readings, memory, snapshot)
        if move := move or _not_a_question(readings[message.language], readings, memory):
            return move
    inquiry = Inquiry(text=message.text, text_language=message.language, language=message.language)
    return Ask(carry_subject(inquiry, message, memory.topic, lexicon), is_new=True)


def _in_each_language(message: ParsedQuestion, memory: Memory, lexicon: Lexicon, today: date) -> dict[str, Message]:
    """A few words do not tell their language, so each language gets to read them."""
    languages = [*([memory.inquiry.language] if memory.inquiry else []), message.language, *LANGUAGES]
    is_short = len(message.words) <= _SHORT_WORDS
    return {language: Message(message.text, language, lexicon, today) for language in languages if is_short}


def _chosen(inquiry: Inquiry, offer: Offer, choice: str, lexicon: Lexicon) -> Inquiry:
    if choice == TAKE_BACK and offer.can_take_back:
        return inquiry.taken_back()
    if offer.kind == "action":
        return inquiry.but(action=choice)
    if offer.kind == "reading":
        return inquiry.but(reading=choice, plan=offer.plan)
    if offer.kind == "role":
        # A chat model that reads the next message as the asker's own must find the role there.
        is_own = inquiry.roles is None and inquiry.intent is not None and inquiry.intent.person is None
        return inquiry.but(roles=(choice,), speaks_as=is_own)
    if choice == UNKNOWN:
        return inquiry.but(skipped=(*inquiry.skipped, *offer.keys))
    if offer.kind == "condition":
        return inquiry.but(conditions=inquiry.conditions | {offer.keys[0]: choice == YES})
    said = dict.fromkeys(offer.keys, False) if choice == OTHER else {choice: True}
    return inquiry.but(scopes=lexicon.terms.updated(inquiry.scopes, said))


def _courtesy(message: Message, memory: Memory) -> Move | None:
    if message.dialogue.human.fullmatch(message.without_courtesies):
        return Remark("requested" if memory.inquiry else "no_topic", message.language)
    if message.dialogue.help.fullmatch(message.without_courtesies):
        return Remark("help", message.language)
    return None if message.without_courtesies else Remark(message.opening_courtesy or "thanks", message.language)


def _address(message: Message, memory: Memory) -> Move | None:
    """A courtesy with a name: "thanks, Anna"."""
    is_one_name = len(message.without_courtesies.split()) == 1 and message.content(message.whole[-1:])
    if not (is_one_name and message.opening_courtesy) or "?" in message.text or find_anchors(message, message.lexicon):
        return None
    return Remark(message.opening_courtesy, message.language)


def _option(message: Message, memory: Memory) -> Move | None:
    inquiry, offer = memory.inquiry, memory.offer
    if inquiry is None:
        return None
    if memory.topic and message.dialogue.why.fullmatch(message.without_courtesies):
        return _explained(memory)
    if offer and offer.kind == "desk" and message.plain_reply in (YES, NO):
        return Remark("requested" if message.plain_reply == YES else "thanks", inquiry.language)
    if offer and offer.kind == "amount" and (amount := message.amount_of(offer.keys[0])):
        return Ask(inquiry.with_amount(offer.keys[0], amount))
    if offer and offer.kind != "desk" and (choice := message.choice_in(offer)):
        return read_choice(choice, memory, message.lexicon)
    if offer and offer.kind in ("action", "reading", "role") and message.plain_reply == NO:
        return Remark("requested", inquiry.language)  # Nothing that Proviso knows is meant.
    return None


def _doubt(message: Message, memory: Memory) -> Move | None:
    if not (asks_for_grounds(message) or (memory.topic and asks_for_exceptions(message))):
        return None
    if memory.inquiry_before_last_reply and "?" not in message.text and message.expects_yes_or_no:
        return None  # "I was wrong" takes a reply back.
    if memory.inquiry:
        return _explained(memory)
    return Remark("incomplete", message.language) if len(message.words) <= _FEW_WORDS else None


def _explained(memory: Memory) -> Move:
    """To work a hand-over out again would open a second ticket."""
    last = memory.exchanges[-1]
    if last.outcome == "escalated":
        return Remark("handed_over", last.inquiry.language)
    return Ask(last.inquiry, further=last.others, is_doubted=True)


def _leaning(message: Message, readings: dict[str, Message], memory: Memory, snapshot: Snapshot) -> Move | None:
    """It adds a circumstance to the last question, or takes its subject from that."""
    inquiry, lexicon = memory.inquiry, message.lexicon
    if inquiry is None:
        phrases = (
            noun_phrases(message, find_anchors(message, lexicon)) if len(message.content(message.whole)) <= 1 else None
        )
        return Remark("incomplete", message.language) if phrases == [] and pointing_words(message, ()) else None
    added = next(filter(None, (with_addition(each, memory) for each in readings.values())), None)
    if added:
        # What it says of a condition was not understood, so that is open again.
        again = reopened(readings[added.language], memory)
        return Ask(added.but(conditions=again.conditions, scopes=again.scopes) if again else added)
    # A chat model's reading of the old text would not fit a changed one.
    if inquiry.intent or len(inquiry.text) > LONGEST_TEXT:
        return None
    completer, fragments = Completer(inquiry, memory.topic, lexicon, snapshot), map(Fragment.of, readings.values())
    fragment = next((each for each in fragments if each and each.is_led), None)
    if fragment and memory.topic and fragment.asks_only_the_kind:
        return None
    if not (whole := completer.of_fragment(fragment) if fragment else None):
        is_led = bool(fragment and not fragment.widens and memory.is_fresh)
        asked = ParsedQuestion(f"{fragment.text.rstrip('?! ')}?", fragment.language) if fragment else message
        is_asked = "?" in asked.text or asked.modal is not None or not asked.expects_yes_or_no
        whole = completer.of_question(asked, is_led) if is_asked else None
    return Ask(carry_subject(whole, message, memory.topic, lexicon), is_completed=True) if whole else None


def _reply(message: Message, memory: Memory) -> Move | None:
    """A yes or no that goes on: "yes, and I have the permit"."""
    inquiry, offer, (reply, tail) = memory.inquiry, memory.offer, message.opening_reply
    if inquiry is None or reply is None or not tail:
        return None
    rest = Message(message.text[message.spans[tail[0]][0] :], message.language, message.lexicon, message.today)
    more = follow_up(rest, memory)
    if more and offer and offer.kind == "condition":
        (key,), is_yes = offer.keys, reply == YES
        # "Yes, I have B" may be a misreading of a question about A; "yes, and I have B" is not.
        if rest.has([0], rest.grammar.conjunctions) or more.conditions.get(key) is not None:
            holds = is_yes if more.conditions.get(key, is_yes) == is_yes else None
            more = more.but(conditions=more.conditions | {key: holds})
    return Ask(more) if more and more.text == inquiry.text else None


def _follow_up(message: Message, memory: Memory) -> Move | None:
    return Ask(inquiry) if (inquiry := follow_up(message, memory)) else None


def _not_a_question(message: Message, readings: dict[str, Message], memory: Memory) -> Move | None:
    """A reply that is not understood must not open a ticket, nor be answered by a passage that happens to match."""
    inquiry, anchors = memory.inquiry, find_anchors(message, message.lexicon)
    leans = any(each and each.is_led and each.is_circumstance for each in map(Fragment.of, readings.values()))
    leans |= bool(memory.topic) and any(
        each and each.asks_only_the_kind for each in map(Fragment.of, readings.values())
    )
    is_empty = not (message.content(message.whole) or anchors) or any(each.plain_reply for each in readings.values())
    if inquiry is None or (memory.offer is None and memory.topic is None):
        return Remark("incomplete", message.language) if is_empty or (leans and inquiry is None) else None
    asks = "?" in message.text or message.modal is not None or not message.expects_yes_or_no
    other_classes = {anchor.type for anchor in anchors} - {ROLE, CONDITION, QUANTITY, MODULE, *SCOPE_CLASSES}
    has_matter = other_classes or unknown_codes(message, anchors, message.lexicon.ontology)
    if not (is_empty or leans) and (asks or has_matter or not memory.is_fresh):
        return None
    has_asked = memory.offer is not None and memory.offer.kind != "nothing"
    is_correction = not has_asked and any(each.opening_reply[0] == NO for each in readings.values())
    again = reopened(readings[inquiry.language], memory) or (
        memory.inquiry_before_last_reply if is_correction else None
    )
    return Ask(again) if again else Remark("unclear_reply", inquiry.language)
