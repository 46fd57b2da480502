"""What a message does in a conversation: it asks something, goes on with the last question, or is only a remark."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.conversation.follow_ups import Fragment, carry_subject, follow_up, reopened
from agent.conversation.replies import choice_in, chosen, opening_reply, plain_reply, without_courtesies
from agent.domain.answers import ASK_A_HUMAN
from agent.domain.memory import NO, YES, Inquiry, Memory
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from agent.understanding.anchors import find_anchors, unknown_codes
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import CONDITION, INSURANCE_TYPE, MODULE, ROLE

# A longer message is a question of its own.
_SHORT_WORDS = 20

# Each is the name of its message.
RemarkKind = Literal["greeting", "thanks", "help", "incomplete", "unclear_reply", "no_topic", "requested"]


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    language: str


@dataclass(frozen=True)
class Ask:
    case: Inquiry
    is_new: bool = False


Move = Ask | Remark


def read_choice(choice: str, memory: Memory) -> Move:
    inquiry, offer = memory.case, memory.offer
    if inquiry and choice == ASK_A_HUMAN:
        return Remark("requested", inquiry.language)
    if inquiry is None or offer is None or choice not in offer.choices:
        raise Refusal("This choice is not one of the options of the answer that it follows.")
    return Ask(chosen(inquiry, offer, choice, memory))


def read_message(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move:
    if len(message.words) <= _SHORT_WORDS:
        # A few words do not tell their language, so each language gets to read them.
        languages = dict.fromkeys([*([memory.case.language] if memory.case else []), message.language, *LANGUAGES])
        readings = [ParsedQuestion(message.text, language) for language in languages]
        for read in (_courtesy, _reply, _follow_up, _courtesy_with_a_name):
            if move := next(filter(None, (read(each, memory, lexicon) for each in readings)), None):
                return move
        if move := _not_a_question(message, readings, memory, lexicon):
            return move
    inquiry = Inquiry(text=message.text, text_language=message.language, language=message.language)
    return Ask(carry_subject(inquiry, message, memory.topic, lexicon), is_new=True)


def _courtesy(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    talk, rest = message.grammar.dialogue, without_courtesies(message)
    if talk.human.fullmatch(rest):
        return Remark("requested" if memory.case else "no_topic", message.language)
    if talk.help.fullmatch(rest):
        return Remark("help", message.language)
    return None if rest else _greeting_or_thanks(message)


def _courtesy_with_a_name(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    talk, said = message.grammar.dialogue, message.joined(message.whole)
    is_one_name = len(without_courtesies(message).split()) == 1 and message.content(message.whole[-1:])
    is_address = is_one_name and "?" not in message.text and (talk.greeting.match(said) or talk.thanks.match(said))
    return _greeting_or_thanks(message) if is_address and not find_anchors(message, lexicon) else None


def _greeting_or_thanks(message: ParsedQuestion) -> Remark:
    talk, said = message.grammar.dialogue, message.joined(message.whole)
    greets = talk.greeting.match(said) and not talk.thanks.search(said)
    return Remark("greeting" if greets else "thanks", message.language)


def _reply(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    inquiry, offer = memory.case, memory.offer
    if inquiry is None:
        return None
    if offer and offer.kind == "desk":
        if (reply := plain_reply(message)) in (YES, NO):
            return Remark("requested" if reply == YES else "thanks", inquiry.language)
    elif offer and (choice := choice_in(message, offer, lexicon)):
        return Ask(chosen(inquiry, offer, choice, memory))
    if offer and offer.kind in ("action", "reading", "role") and plain_reply(message) == NO:
        return Remark("requested", inquiry.language)  # Nothing that Proviso knows is meant.
    reply, tail = opening_reply(message)
    if reply is None or not tail:
        return None
    rest = ParsedQuestion(message.text[message.spans[tail[0]][0] :], message.language)
    more = follow_up(rest, memory, lexicon)
    if more and offer and offer.kind == "condition":
        (key,) = offer.keys
        # "Yes, I have B" may be a misreading of a question about A; "yes, and I have B" is not.
        if rest.has([0], rest.grammar.conjunctions) or more.conditions.get(key) is not None:
            holds = reply == YES if more.conditions.get(key, reply == YES) == (reply == YES) else None
            more = more.but(conditions=more.conditions | {key: holds})
    return Ask(more) if more and more.text == inquiry.text else None


def _follow_up(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    return Ask(inquiry) if (inquiry := follow_up(message, memory, lexicon)) else None


def _not_a_question(
    message: ParsedQuestion, readings: Sequence[ParsedQuestion], memory: Memory, lexicon: Lexicon
) -> Move | None:
    """A reply that is not understood must not open a ticket, nor be answered by a passage that happens to match."""
    fragments, anchors = (Fragment.of(each, lexicon) for each in readings), find_anchors(message, lexicon)
    leans = any(each and each.is_led and each.is_circumstance for each in fragments)
    is_empty = not (message.content(message.whole) or anchors) or any(map(plain_reply, readings))
    inquiry, is_open = memory.case, memory.offer is not None or memory.topic is not None
    if inquiry is None or not is_open:
        return Remark("incomplete", message.language) if is_empty or (leans and inquiry is None) else None

    asks = "?" in message.text or message.modal is not None or not message.expects_yes_or_no
    other_classes = {anchor.type for anchor in anchors} - {ROLE, CONDITION, INSURANCE_TYPE, MODULE}
    has_matter = other_classes or unknown_codes(message, anchors, lexicon.ontology)
    if not (is_empty or leans) and (asks or has_matter or not memory.is_fresh):
        return None
    if opened := reopened(readings[0], memory, lexicon):
        return Ask(opened)
    is_correction = memory.offer is None and any(opening_reply(each)[0] == NO for each in readings)
    if is_correction and (earlier := memory.case_before_last_reply):
        return Ask(earlier)
    return Remark("unclear_reply", inquiry.language)
