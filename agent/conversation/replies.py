"""Reads a short message for its courtesies, and as a reply to what Proviso has asked: yes, no, a number or a name."""

import re
from datetime import date
from functools import cached_property
from typing import Literal

from agent.domain.amounts import Interval
from agent.domain.memory import NO, OTHER, UNKNOWN, YES, Offer
from agent.language.ordinals import place_named
from agent.language.quantities import Quantity
from agent.understanding.amounts import whole_amount
from agent.understanding.anchors import find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion


class Message(ParsedQuestion):
    def __init__(self, text: str, language: str, lexicon: Lexicon, today: date) -> None:
        super().__init__(text, language)
        self.lexicon, self.today, self.dialogue = lexicon, today, self.grammar.dialogue
        self.without_courtesies = self.dialogue.without_courtesies(self.joined(self.whole))
        self.after_courtesies = self.whole[len(self.matching(re.compile(f"^((?:{self.dialogue.courtesy}) ?)+"))) :]

    @property
    def opening_courtesy(self) -> Literal["greeting", "thanks", None]:
        said, talk = self.joined(self.whole), self.dialogue
        if talk.greeting.match(said):
            return "thanks" if talk.thanks.search(said) else "greeting"
        return "thanks" if talk.thanks.match(said) else None

    def choice_in(self, offer: Offer) -> str | None:
        said, reply = self.without_courtesies, self.plain_reply
        # Where the answer has asked nothing, a number is no option's.
        if said.isdecimal() and offer.kind not in ("amount", "nothing"):
            return dict(enumerate(offer.choices, start=1)).get(int(said[:9]))
        if reply in offer.choices:
            return reply
        if offer.kind == "scope" and (reply == NO or self.dialogue.other.fullmatch(said)):
            return OTHER
        if offer.kind in ("condition", "amount"):
            return None
        if reply == YES and len(offer.keys) == 1:
            return offer.keys[0]
        # An option may have "first" in its name.
        place = None if "?" in self.text else place_named(said, self.language)
        return self._named(offer) or dict(enumerate(offer.keys, start=1)).get(place or 0)

    def amount_of(self, quantity: str) -> Interval | str | None:
        """If the message is an amount and no more. For one in another currency, its words."""
        if not (unit := self.lexicon.terms.units.get(quantity)):
            return None
        found = whole_amount(self.text, unit, self.language)
        return self.text[found.start : found.end] if isinstance(found, Quantity) else found

    @property
    def plain_reply(self) -> str | None:
        """YES, NO or UNKNOWN, if the message says no more than that."""
        if self.dialogue.unknown.fullmatch(self.without_courtesies):
            return UNKNOWN
        reply, tail = self.opening_reply
        return reply if reply and self._only_confirms(tail, reply) else None

    @cached_property
    def opening_reply(self) -> tuple[str | None, range]:
        """A leading yes or no, and the words after it."""
        for reply, pattern in ((NO, self.dialogue.deny), (YES, self.dialogue.agree)):
            if found := pattern.match(self.joined(self.after_courtesies)):
                tail = self.after_courtesies[len(found[0].split()) :]
                # Without a comma, the "no" of "no deposit" is part of what follows.
                is_set_off = not (tail and self.gap_before(tail[0]).isspace())
                if is_set_off or self.has(tail[:1], self.grammar.conjunctions) or self._only_confirms(tail, reply):
                    return reply, tail
        return None, self.whole

    def _only_confirms(self, tail: range, reply: str) -> bool:
        """As in "yes, I have" and "no, I do not", but not "yes, soon", "no, I am" or "yes?"."""
        grammar = self.grammar
        rest = set(self.dialogue.without_courtesies(self.joined(tail)).split()) - self.dialogue.echoes
        denials = rest & (grammar.negations | grammar.lapsed)
        plain = grammar.affirmations | grammar.first_person | grammar.impersonal | grammar.articles
        agrees = not denials if reply == YES else bool(denials) or not rest
        return "?" not in self.text and agrees and rest - denials <= plain

    def _named(self, offer: Offer) -> str | None:
        """An option by words that only its name has."""
        grammar, lexicon, content = self.grammar, self.lexicon, set(self.content(self.whole))
        asks = "?" in self.text or self.modal is not None or self.has(self.whole[:1], grammar.affirmations)
        if not content or asks or self.has(self.whole, grammar.negations | grammar.uncertain | grammar.question_words):
            return None
        # "Manager" is a role of its own, even where only "site manager" is on offer.
        named = {anchor.key for anchor in find_anchors(self, lexicon) if set(anchor.span) >= content}
        options = filter(lexicon.knows, (key for key in offer.keys if key in named or not named))
        fitting = [key for key in options if content <= lexicon.words_of(key, self)]
        return fitting[0] if len(fitting) == 1 else None
