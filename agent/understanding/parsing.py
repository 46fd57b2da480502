"""What kind of question a text is, and which of its words ask for permission."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from agent.language.text import ParsedText


class ParsedQuestion(ParsedText):
    @cached_property
    def fillers(self) -> set[int]:
        """The words that say nothing of what is asked: "actually", "good morning", "any objection if"."""
        return self.positions(self.grammar.additions.harmless, self.grammar.dialogue.greeting) | self._modal_words

    @cached_property
    def _modal_words(self) -> set[int]:
        """Those of the phrase that asks for permission, where they are no function words."""
        phrases = (span for span in self.matches(self.grammar.may, self.whole) if span.start == self.modal)
        return set(self.content(next(phrases, ())))

    @property
    def asked(self) -> list[int]:
        """The words of the sentences that end in a question mark."""
        return [i for sentence in self.sentences if self.is_asked(sentence.start) for i in sentence]

    @cached_property
    def asking(self) -> frozenset[int]:
        """Those words, or without a question mark the last sentence's and the modal's."""
        modal = self.sentence_of(self.modal) if self.modal is not None else ()
        return frozenset(self.asked or [*modal, *self.sentences[-1]])

    def characters(self, span: range) -> tuple[int, int]:
        return self.spans[span[0]][0], self.spans[span[-1]][1]

    def edited(self, edits: Mapping[tuple[int, int], str]) -> "ParsedQuestion":
        """With other words in the place of these characters."""
        text = self.text
        for (start, end), put in sorted(edits.items(), reverse=True):
            text = f"{text[:start]}{put}{text[end:]}" if put else f"{text[:start].rstrip(' ')}{text[end:]}"
        return ParsedQuestion(text.lstrip(" ,"), self.language)

    def is_side_question(self, position: int) -> bool:
        """Asking whether one has something states nothing, as asking "may I, if I have it" does."""
        return self.is_asked(position) and self.modal not in self.sentence_of(position)

    @cached_property
    def modal(self) -> int | None:
        """The position of the word that asks for permission, unless the question asks how, what or where."""

        def rank(modal: int) -> tuple[bool, ...]:
            clause, grammar = self.clause_of(modal), self.grammar
            is_main = not self.has(clause[:1], grammar.conjunctions)
            return self.is_asked(modal), not self._is_negated(clause), is_main, self.has(clause, grammar.first_person)

        modals = [modal for clause in self.clauses for modal in islice(self._modals(clause), 1)]
        return max(filter(self._asks_permission, modals), key=rank, default=None)

    @cached_property
    def request(self) -> range:
        """The clause with the modal, and those that "and" or a bare comma joins to it."""
        if self.modal is None:
            return self.whole
        request = self.clause_of(self.modal)
        for clause in self.clauses[self.clauses.index(request) + 1 :]:
            gap = self.gap_before(clause.start).strip()
            continues = not gap and self.has(clause[:1], self.grammar.both)
            if not (continues or (gap in ("", ",") and self._modal_words.issuperset(self.content(request)))):
                break
            request = range(request.start, clause.stop)
        return request

    @property
    def beside_modal(self) -> list[int]:
        return [i for i in self.request if self.modal is not None and abs(i - self.modal) == 1]

    @property
    def expects_yes_or_no(self) -> bool:
        return self.modal is not None or not self.has(self.whole, self.grammar.question_words)

    @property
    def asks_how_to(self) -> bool:
        return self.says(self.whole, self.grammar.how_to) and not self.says(self.whole, self.grammar.amount)

    @property
    def asks_who_may(self) -> bool:
        is_personal = self.has(self.request, self.grammar.first_person)
        is_anyone = self.has(self.beside_modal, self.grammar.anyone) and not is_personal
        return self.modal is not None and (is_anyone or self._asks_who(self.request))

    @property
    def is_plain_may(self) -> bool:
        """Whether a bare "yes" would mean "you may", as it would not after "is it forbidden" or "when may I"."""
        is_turned = self.says(self.request, self.grammar.when_may) or self.has(self.request, self.grammar.prohibitions)
        return self.modal is not None and not (is_turned or self._is_negated(self.request) or self.asks_who_may)

    def _modals(self, clause: range) -> Iterator[int]:
        """Without the month of May, the trash can and their like."""
        # The "if" of "ok if I …" opens the next clause.
        with_next = [self.whole[clause.start : clause.stop + 1]] if clause and self._runs_on(clause) else []
        for position in (span.start for span in self.matches(self.grammar.may, clause, *with_next)):
            if position not in clause:
                continue
            marked = " ".join("@" * (i == position) + self.words[i] for i in clause)
            if not (self.grammar.not_may.search(marked) or self._is_name(position)):
                yield position

    def _runs_on(self, clause: range) -> bool:
        gap = self.gap_before(clause.stop).strip()
        # German sets a comma before every "wenn".
        return not gap or (gap == "," and self.grammar.verb_comes_last and len(clause) > 1)

    def _is_name(self, position: int) -> bool:
        """Whether it opens a compound such as "peut-être", or is "May" with a capital in the middle of a phrase."""
        grammar, last = self.grammar, self.as_written[position - 1]
        if self.has(self.whole[position:][:2], grammar.first_person | grammar.impersonal | grammar.third_person):
            return False
        is_in_phrase = bool(self.before(position) and last.islower() and grammar.dialogue.without_courtesies(last))
        is_namesake = self.as_written[position].istitle() and self.has([position], grammar.namesakes)
        return self.gap_before(position + 1) == "-" or (is_in_phrase and is_namesake)

    def _asks_who(self, span: range) -> bool:
        return self.has(span[:1], self.grammar.who) or self.says(span, self.grammar.which_role)

    def _is_negated(self, span: range) -> bool:
        """A closing "or not" denies nothing."""
        return self.has(span[:-2] if self.has(span[-2:-1], self.grammar.alternatives) else span, self.grammar.denials)

    def _asks_permission(self, modal: int) -> bool:
        clause, before, grammar = self.clause_of(modal), self.before(modal), self.grammar
        asks_openly = any(self.has(each[:2], grammar.question_words) for each in self.clauses if each != clause)
        is_inverted = modal == self.sentence_of(modal).start and self.has(self.after(modal)[:1], grammar.first_person)
        if self._is_negated(clause) and (asks_openly or not (self.is_asked(modal) or is_inverted)):
            return False  # "I cannot send it" reports a fault.
        if modal == clause[-1] and self.has([modal], grammar.affirmations) and not self.is_asked(modal):
            return False  # "The form is ok" asks nothing.
        if self.says(clause, grammar.when_may) or self._asks_who(clause):
            return True
        # The Italian "come" is both "how" and "as".
        if self.has(before, grammar.question_words):
            return bool(self.content(before)) and self.says(before[:1], grammar.as_role)
        is_polite = self.has(clause, grammar.for_me) and not self.has(self.whole[modal:][:2], grammar.first_person)
        return not (is_polite and self.has(clause, grammar.question_words))  # "Can you tell me how ...?"
