"""What a short message says about a subject, an insurance type and conditions. A doubt settles nothing."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, Self

from agent.domain.memory import Insurance
from agent.language.words import fold
from agent.understanding.anchors import Anchor, find_anchors
from agent.understanding.bounds import weigh_amounts
from agent.understanding.circumstances import read_insurance
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.statements import Statements
from graph_schema.service_desk import ROLE

# After "as", a clipped word may stand for the one role whose name begins with it.
_SHORTEST_CLIPPING = 4


class Fragment:
    """A message without its "thanks, and what about"."""

    def __init__(self, question: ParsedQuestion, is_led: bool, lexicon: Lexicon) -> None:
        self.question, self.is_led = question, is_led
        self._grammar, self._lexicon = question.grammar, lexicon

    @cached_property
    def anchors(self) -> list[Anchor]:
        named = find_anchors(self.question, self._lexicon)
        return [*named, *self._clipped_roles(named)]

    @classmethod
    def of(cls, message: ParsedQuestion, lexicon: Lexicon) -> Self | None:
        grammar, talk = message.grammar, message.grammar.dialogue
        start = talk.opening_courtesies(message.joined(message.whole))
        lead = talk.lead.match(message.joined(message.whole[start:]))
        rest = message.whole[start + (len(lead[0].split()) if lead else 0) :]
        if not rest:
            return None
        text = message.text[message.spans[rest[0]][0] :]
        # "And with a permit?" supposes it; "do I have a permit?" does not.
        if lead or message.has(rest[:1], grammar.circumstantial):
            text = text.rstrip("?! ")
        return cls(ParsedQuestion(text, message.language), lead is not None, lexicon)

    def of_class(self, *classes: str) -> list[Anchor]:
        return [anchor for anchor in self.anchors if anchor.type in classes]

    def unexplained(self, anchors: Sequence[Anchor], conditions: Iterable[str] = ()) -> set[int]:
        question, grammar = self.question, self._grammar
        named = {i for anchor in anchors for i in anchor.span} | self._words_of(conditions)
        named |= self._amounts_for(conditions)
        harmless = grammar.lapsed | grammar.dialogue.echoes
        return {i for i in question.content(question.whole) if i not in named and not question.has([i], harmless)}

    @cached_property
    def asks_openly(self) -> bool:
        question, grammar = self.question, self._grammar
        asking = [i for i in question.whole if question.has([i], grammar.question_words - grammar.conjunctions)]
        # The Italian "come" is both "how" and "as".
        return asking != [i for i in asking if grammar.as_role.fullmatch(question.words[i]) and self.of_class(ROLE)]

    @cached_property
    def is_hedged(self) -> bool:
        """A guess or a question, with or without its mark."""
        question, grammar = self.question, self._grammar
        if question.modal is not None:
            return question.has(question.whole, grammar.doubts)
        verb_first = question.has([0], grammar.affirmations - grammar.prepositions)
        return verb_first or "?" in question.text or question.has(question.whole, grammar.uncertain)

    def conditions(self, action: str) -> dict[str, bool | None]:
        """Those that are mentioned. A bare name states nothing: "and the permit?"."""
        question, grammar, lexicon = self.question, self._grammar, self._lexicon
        said = Statements(question, self.anchors, action, lexicon).settle(lexicon.conditions_for(action))
        states = question.has(question.whole, grammar.affirmations | grammar.with_ | grammar.negations | grammar.lapsed)
        states |= bool(self._amounts_for(said))
        return said if states and not self.is_hedged else dict.fromkeys(said)

    def insurance(self, denied_before: Sequence[str]) -> Insurance:
        stated, denied = (None, ()) if self.is_hedged else read_insurance(self.question, self.anchors)
        return Insurance(type=stated, not_types=tuple(sorted({*denied, *denied_before})) if denied else ())

    def other_roles(self, conditions: Iterable[str]) -> list[Anchor]:
        """Those that are not part of a condition's name."""
        taken = self._words_of(conditions)
        return [role for role in self.of_class(ROLE) if role.span.start not in taken]

    def subject(self, conditions: Iterable[str]) -> tuple[str, ...] | Literal["own"] | None:
        """Only on positive evidence: in "the manager is not here", a role is named but nobody is asked about."""
        question, roles = self.question, self.other_roles(conditions)
        if named := [role for role in roles if self._is_subject(role)]:
            clauses = (question.clause_of(role.span.start) for role in named)
            is_denied = any(question.has(clause, self._grammar.negations - self._grammar.without) for clause in clauses)
            return () if is_denied else tuple(dict.fromkeys(role.key for role in named))
        return "own" if not roles and self._asks_for_oneself() else None

    def speaks_as(self, conditions: Iterable[str]) -> bool:
        """ "I am a clerk", and not "and a clerk?"."""
        return any(self._is_introduced(role.span.start) for role in self.other_roles(conditions))

    @property
    def names_an_unknown_role(self) -> bool:
        last = self.question.whole[-1]
        is_one_word = self.question.content(self.question.whole) == [last]
        return self.is_led and is_one_word and not self.anchors and self._is_introduced(last)

    def _words_of(self, keys: Iterable[str]) -> set[int]:
        return set[int]().union(*(self._lexicon.words_of(key, self.question) for key in keys))

    def _amounts_for(self, conditions: Iterable[str]) -> set[int]:
        return weigh_amounts(self.question, list(conditions), set(), self._lexicon).weighed

    def _is_subject(self, role: Anchor) -> bool:
        question, grammar = self.question, self._grammar
        before, after = question.before(role.span.start), question.after(role.span)
        if question.joined(after[:1]) == "s":
            return False
        if question.modal is None and question.has(after, grammar.affirmations - grammar.prepositions):
            return False
        if self._is_introduced(role.span.start) or grammar.for_role.search(question.joined(before)):
            return True
        if question.modal is not None:
            return not question.has(question.whole, grammar.first_person) and not question.is_adjunct(role.span.start)
        return self.is_led and all(question.has([i], grammar.articles) for i in range(role.span.start))

    def _asks_for_oneself(self) -> bool:
        question, grammar = self.question, self._grammar
        if question.modal is not None:
            return question.has(question.whole, grammar.first_person)
        is_bare = self.is_led and not question.content(question.whole) and len(question.words) <= 2
        return is_bare and question.has(question.whole, grammar.first_person | grammar.for_me)

    def _is_introduced(self, position: int) -> bool:
        return self._grammar.as_role.search(self.question.joined(self.question.before(position))) is not None

    def _clipped_roles(self, named: Sequence[Anchor]) -> list[Anchor]:
        question, lexicon, found = self.question, self._lexicon, []
        for i in sorted(self.unexplained(named)):
            if len(question.words[i]) >= _SHORTEST_CLIPPING and self._is_introduced(i):
                begins = re.compile(rf"{question.words[i]}\w*").fullmatch
                roles = [key for key in lexicon.keys(ROLE) if any(begins(fold(name)) for name in lexicon.names(key))]
                if len(roles) == 1:
                    found.append(Anchor(roles[0], ROLE, "fuzzy", 1.0, range(i, i + 1)))
        return found
