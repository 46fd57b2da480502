"""Replies to what Proviso has asked: a choice, yes or no, an option's number or name."""

import re

from agent.domain.memory import NO, OTHER, UNKNOWN, YES, Inquiry, Insurance, Memory, Offer
from agent.understanding.anchors import find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion


def chosen(inquiry: Inquiry, offer: Offer, choice: str, memory: Memory) -> Inquiry:
    if offer.kind == "action":
        return inquiry.but(action=choice)
    if offer.kind == "reading":
        return inquiry.but(reading=choice, plan=offer.plan)
    if offer.kind == "role":
        return inquiry.but(roles=(choice,), speaks_as=False)
    if choice == UNKNOWN:
        return inquiry.but(skipped=(*inquiry.skipped, *offer.keys))
    if offer.kind == "condition":
        return inquiry.but(conditions=inquiry.conditions | {offer.keys[0]: choice == YES})
    denied = (*(memory.topic.not_types if memory.topic else ()), *offer.keys)
    return inquiry.but(insurance=Insurance(not_types=denied) if choice == OTHER else Insurance(type=choice))


def without_courtesies(message: ParsedQuestion) -> str:
    return message.grammar.dialogue.without_courtesies(message.joined(message.whole))


def after_courtesies(message: ParsedQuestion) -> range:
    return message.whole[len(message.matching(re.compile(f"^((?:{message.grammar.dialogue.courtesy}) ?)+"))) :]


def choice_in(message: ParsedQuestion, offer: Offer, lexicon: Lexicon) -> str | None:
    said, reply = without_courtesies(message), plain_reply(message)
    if said.isdecimal():
        return dict(enumerate(offer.choices, start=1)).get(int(said[:9]))
    if reply in offer.choices:
        return reply
    if offer.kind == "insurance" and (reply == NO or message.grammar.dialogue.other.fullmatch(said)):
        return OTHER
    if offer.kind == "condition":
        return None
    return offer.keys[0] if reply == YES and len(offer.keys) == 1 else _named(message, offer, lexicon)


def plain_reply(message: ParsedQuestion) -> str | None:
    """YES, NO or UNKNOWN, if the message says no more than that."""
    if message.grammar.dialogue.unknown.fullmatch(without_courtesies(message)):
        return UNKNOWN
    reply, tail = opening_reply(message)
    return reply if reply and _only_confirms(message, tail, reply) else None


def opening_reply(message: ParsedQuestion) -> tuple[str | None, range]:
    """A leading yes or no, and the words after it."""
    grammar, rest = message.grammar, after_courtesies(message)
    for reply, pattern in ((NO, grammar.dialogue.deny), (YES, grammar.dialogue.agree)):
        if found := pattern.match(message.joined(rest)):
            tail = rest[len(found[0].split()) :]
            # Without a comma, the "no" of "no deposit" is part of what follows.
            runs_on = tail and message.gap_before(tail[0]).isspace() and not message.has(tail[:1], grammar.conjunctions)
            if not runs_on or _only_confirms(message, tail, reply):
                return reply, tail
    return None, message.whole


def _only_confirms(message: ParsedQuestion, tail: range, reply: str) -> bool:
    """As in "yes, I have" and "no, I do not", but not "yes, soon", "no, I am" or "yes?"."""
    grammar = message.grammar
    rest = set(grammar.dialogue.without_courtesies(message.joined(tail)).split()) - grammar.dialogue.echoes
    denials = rest & (grammar.negations | grammar.lapsed)
    plain = grammar.affirmations | grammar.first_person | grammar.impersonal | grammar.articles
    agrees = not denials if reply == YES else bool(denials) or not rest
    return "?" not in message.text and agrees and rest - denials <= plain


def _named(message: ParsedQuestion, offer: Offer, lexicon: Lexicon) -> str | None:
    """An option by words that only its name has."""
    grammar, content = message.grammar, set(message.content(message.whole))
    hedges = grammar.negations | grammar.uncertain | grammar.question_words
    asks = "?" in message.text or message.modal is not None or message.has([0], grammar.affirmations)
    if not content or asks or message.has(message.whole, hedges):
        return None
    fitting = [key for key in offer.keys if lexicon.knows(key) and content <= lexicon.words_of(key, message)]
    # "Manager" is a role of its own, even where only "site manager" is on offer.
    named = {anchor.key for anchor in find_anchors(message, lexicon) if set(anchor.span) >= content}
    fitting = [key for key in fitting if key in named or not named]
    return fitting[0] if len(fitting) == 1 else None
