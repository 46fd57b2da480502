"""A question's words and clauses, and what kind of question it is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from agent.language.grammar import Grammar, grammar
from agent.language.words import WORD, fold

_CLAUSE_END = re.compile(r"[,;:.!?()]+(\s|$)|\s[-–—(]\s?")


@dataclass(frozen=True)
class ParsedQuestion:
    text: str
    language: str

    @cached_property
    def grammar(self) -> Grammar:
        return grammar(self.language)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [match.span() for match in WORD.finditer(self.text)]

    @cached_property
    def words(self) -> list[str]:
        """Folded. Clauses and mentions are ranges of positions in this list."""
        return [fold(self.text[start:end]) for start, end in self.spans]

    def written(self, span: range) -> str:
        return self.text[self.spans[span[0]][0] : self.spans[span[-1]][1]]

    def joined(self, span: Iterable[int]) -> str:
        return " ".join(self.words[i] for i in span)

    def has(self, span: Iterable[int], word_class: frozenset[str]) -> bool:
        return any(self.words[i] in word_class and not self._is_verb(i) for i in span)

    def content(self, span: Iterable[int]) -> list[int]:
        return [i for i in span if self.words[i] not in self.grammar.function_words]

    def is_adjunct(self, position: int) -> bool:
        """Whether the word follows a preposition, and so tells where, when or for whom rather than what."""
        before = [i for i in range(max(0, position - 3), position) if not self.has([i], self.grammar.articles)]
        return self.has(before[-1:], self.grammar.prepositions - self.grammar.infinitive_marks)

    def gap_before(self, position: int) -> str:
        """What stands between this word and the one before; past the last word, the rest of the text."""
        end = self.spans[position][0] if position < len(self.spans) else len(self.text)
        return self.text[self.spans[position - 1][1] : end]

    @cached_property
    def clauses(self) -> list[range]:
        starts = [
            i
            for i in range(len(self.words))
            if i == 0 or _CLAUSE_END.search(self.gap_before(i)) or self.has([i], self.grammar.conjunctions)
        ]
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(self.words)], strict=False)]

    def clause_of(self, position: int) -> range:
        return next(clause for clause in self.clauses if position in clause)

    @cached_property
    def modal(self) -> int | None:
        """The position of the word that asks for permission, unless the question asks how, what or where."""
        asks_openly = any(self._opens_with_question_word(clause) for clause in self.clauses)
        for clause in reversed(self.clauses):
            text = self.joined(clause)
            if found := self.grammar.may.search(text):
                position = clause[text[: found.start()].count(" ")]
                # "I cannot send it, what now?" and "Can you tell me how ...?" only look like it.
                is_aside = asks_openly and self.has(clause, self.grammar.negations)
                is_open = self.has(clause, self.grammar.question_words - self.grammar.for_me) and not (
                    self.grammar.when_may.search(text) or self.has(clause[:1], self.grammar.who)
                )
                if not (is_aside or (is_open and self._question_word_leads(clause, position))):
                    return position
        return None

    @cached_property
    def request(self) -> range:
        """The clause with the modal, and those that "and" or a bare comma joins to it."""
        if self.modal is None:
            return range(len(self.words))
        first = self.clause_of(self.modal)
        end = first.stop
        for clause in (clause for clause in self.clauses if clause.start >= first.stop):
            gap = self.gap_before(clause.start).strip()
            continues = not gap and self.has(clause[:1], self.grammar.both)
            completes = gap == "," and not self.content(range(first.start, end))
            if not (continues or completes):
                break
            end = clause.stop
        return range(first.start, end)

    @property
    def deed(self) -> range:
        """The request without its "may I", which says nothing about the action and blurs its embedding."""
        content = [i for i in self.content(self.request) if self.modal is None or i > self.modal]
        return range(content[0], self.request.stop) if len(content) > 1 else self.request

    @property
    def expects_yes_or_no(self) -> bool:
        return self.modal is not None or not self.has(range(len(self.words)), self.grammar.question_words)

    @property
    def asks_who_may(self) -> bool:
        return self.modal is not None and self.has(self.request[:1], self.grammar.who)

    @property
    def is_plain_may(self) -> bool:
        """Whether a bare "yes" would mean "you may", as it would not after "is it forbidden" or "when may I"."""
        text = self.joined(self.request)
        turned = self.grammar.when_may.search(text) or self.has(self.request, self.grammar.prohibitions)
        negated = self.has(self.request, self.grammar.negations - self.grammar.without)
        return self.modal is not None and not (turned or negated)

    def _is_verb(self, position: int) -> bool:
        """Folding turns the Italian "è" into the conjunction "e"."""
        start, end = self.spans[position]
        return self.text[start : end + 1].lower().startswith(("è", "e'"))

    def _opens_with_question_word(self, clause: range) -> bool:
        return self.has(clause[:2], self.grammar.question_words)

    def _question_word_leads(self, clause: range, modal: int) -> bool:
        before = range(clause.start, modal)
        # The Italian "come" is both "how" and "as".
        if self.grammar.as_role.search(self.joined(before)) and self.content(before):
            return False
        is_polite = self.has(clause, self.grammar.for_me) and not self.has(
            range(modal, modal + 2), self.grammar.first_person
        )
        return self.has(before, self.grammar.question_words) or is_polite
