"""What a message does in a conversation: it asks something, goes on with the last question, or is only a remark."""

from dataclasses import dataclass
from typing import Literal

from agent.answers import ASK_A_HUMAN
from agent.conversation.follow_ups import carry_subject, follow_up, is_fragment
from agent.conversation.memory import NO, OTHER, UNKNOWN, YES, Case, Insurance, Memory, Offer
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from agent.understanding.anchors import find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

# A longer message is a question of its own.
_SHORT_WORDS = 24

# Each is the name of its message.
RemarkKind = Literal["greeting", "thanks", "help", "incomplete", "unclear_reply", "requested"]


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    language: str


@dataclass(frozen=True)
class Ask:
    case: Case
    is_new: bool = False


Move = Ask | Remark


def read_choice(choice: str, memory: Memory) -> Move:
    case, offer = memory.case, memory.offer
    if case and choice == ASK_A_HUMAN:
        return Remark("requested", case.language)
    if case is None or offer is None or choice not in offer.choices:
        raise Refusal("This choice is not one of the options of the answer that it follows.")
    return Ask(_chosen(case, offer, choice, memory))


def read_message(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move:
    if len(message.words) <= _SHORT_WORDS:
        # A few words do not tell their language, so each language gets to read them.
        languages = dict.fromkeys([memory.case.language if memory.case else message.language, message.language])
        readings = [ParsedQuestion(message.text, language) for language in languages | dict.fromkeys(LANGUAGES)]
        for read in (_courtesy, _reply, _follow_up):
            if move := next(filter(None, (read(each, memory, lexicon) for each in readings)), None):
                return move
        has_substance = message.content(message.whole) or find_anchors(message, lexicon)
        if not has_substance or any(is_fragment(each, lexicon) for each in readings):
            return Remark("incomplete", message.language)
    case = Case(text=message.text, text_language=message.language, language=message.language)
    return Ask(carry_subject(case, message, memory, lexicon), is_new=True)


def _courtesy(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    talk, said = message.grammar.dialogue, message.joined(message.whole)
    rest = talk.without_courtesies(said)
    if talk.human.fullmatch(rest):
        return Remark("requested" if memory.case else "incomplete", message.language)
    if talk.help.fullmatch(rest):
        return Remark("help", message.language)
    if rest:
        return None
    return Remark(
        "greeting" if talk.greeting.match(said) and not talk.thanks.search(said) else "thanks", message.language
    )


def _reply(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    """An answer to what Proviso has asked."""
    talk, case, offer = message.grammar.dialogue, memory.case, memory.offer
    said = talk.without_courtesies(message.joined(message.whole))
    reply, tail = _opening_reply(message)
    if talk.unknown.fullmatch(said):
        reply, tail = UNKNOWN, range(0)
    is_whole = reply is not None and _only_confirms(message, tail, reply)
    if case is None or offer is None:
        return Remark("incomplete", message.language) if is_whole else None
    if picked := _picked(message, said, offer, lexicon):
        return Ask(_chosen(case, offer, picked, memory))
    if reply is None:
        return Remark("unclear_reply", case.language) if said.isdecimal() and len(said) < 3 else None
    if is_whole:
        return _replied(case, offer, reply, memory)

    rest = ParsedQuestion(message.text[message.spans[tail[0]][0] :], message.language)
    if more := follow_up(rest, memory, lexicon):
        # "Yes, I have B" may be a misreading of a question about A; "yes, and I have B" is not.
        if offer.kind == "condition" and rest.has([0], rest.grammar.conjunctions):
            (key,) = offer.keys
            holds = reply == YES if more.conditions.get(key, reply == YES) == (reply == YES) else None
            more = more.but(conditions=more.conditions | {key: holds})
        return Ask(more)
    asks = "?" in rest.text or rest.modal is not None or rest.has(rest.whole, rest.grammar.question_words)
    return None if asks else Remark("unclear_reply", case.language)


def _follow_up(message: ParsedQuestion, memory: Memory, lexicon: Lexicon) -> Move | None:
    case = follow_up(message, memory, lexicon)
    return Ask(case) if case else None


def _opening_reply(message: ParsedQuestion) -> tuple[str | None, range]:
    """A leading yes or no, and the words after it."""
    talk, said = message.grammar.dialogue, message.joined(message.whole)
    for reply, pattern in ((NO, talk.deny), (YES, talk.agree)):
        if found := pattern.match(said):
            tail = message.whole[len(found[0].split()) :]
            # Without a comma, the "no" of "no deposit" is part of what follows.
            if not (tail and message.gap_before(tail[0]).isspace()) or _only_confirms(message, tail, reply):
                return reply, tail
    return None, message.whole


def _only_confirms(message: ParsedQuestion, tail: range, reply: str) -> bool:
    """As in "yes, I have" and "no, I do not", but not "yes, soon" or "yes?"."""
    grammar = message.grammar
    rest = grammar.dialogue.without_courtesies(message.joined(tail)).split()
    plain = grammar.affirmations | grammar.first_person | grammar.impersonal | grammar.articles
    allowed = plain | grammar.dialogue.echoes | (grammar.negations | grammar.lapsed if reply == NO else frozenset())
    return "?" not in message.text and set(rest) <= allowed


def _picked(message: ParsedQuestion, said: str, offer: Offer, lexicon: Lexicon) -> str | None:
    """An option by its number, or by words that only its name has."""
    if said.isdecimal():
        return dict(enumerate(offer.choices, start=1)).get(int(said))
    grammar, content = message.grammar, set(message.content(message.whole))
    if offer.kind == "insurance" and grammar.dialogue.other.fullmatch(said):
        return OTHER
    hedges = grammar.negations | grammar.uncertain | grammar.question_words
    if offer.kind == "condition" or not content or message.modal is not None or message.has(message.whole, hedges):
        return None
    fitting = [key for key in offer.keys if lexicon.knows(key) and content <= lexicon.words_of(key, message)]
    # "Manager" is a role of its own, even where only "site manager" is on offer.
    named = {anchor.key for anchor in find_anchors(message, lexicon) if set(anchor.span) >= content}
    fitting = [key for key in fitting if key in named or not named]
    return fitting[0] if len(fitting) == 1 else None


def _replied(case: Case, offer: Offer, reply: str, memory: Memory) -> Move:
    if reply in offer.choices:
        return Ask(_chosen(case, offer, reply, memory))
    if reply == YES and len(offer.keys) == 1:
        return Ask(_chosen(case, offer, offer.keys[0], memory))
    if reply == NO and offer.kind == "insurance":
        return Ask(_chosen(case, offer, OTHER, memory))
    # None of the suggestions is meant, so the question has no answer.
    return Remark("requested" if reply == NO and offer.kind == "action" else "unclear_reply", case.language)


def _chosen(case: Case, offer: Offer, choice: str, memory: Memory) -> Case:
    if offer.kind == "action":
        return case.but(action=choice)
    if offer.kind == "role":
        return case.but(roles=(choice,))
    if choice == UNKNOWN:
        return case.but(skipped=(*case.skipped, *offer.keys))
    if offer.kind == "condition":
        return case.but(conditions=case.conditions | {offer.keys[0]: choice == YES})
    denied = memory.topic.not_types if memory.topic else ()
    return case.but(
        insurance=Insurance(not_types=(*denied, *offer.keys)) if choice == OTHER else Insurance(type=choice)
    )
