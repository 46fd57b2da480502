"""A question's words and clauses, and what kind of question it is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from operator import itemgetter

from agent.language.grammar import Grammar, grammar
from agent.language.quantities import Quantity, quantities
from agent.language.words import WORD, fold

_CLAUSE_END = re.compile(r"[,;.!?)]+(\s|$)")
# These tie a name to its value ("permit: missing"), unless the question itself follows.
_WEAK_END = re.compile(r"[:(]|\s[-–—]\s")
_SENTENCE_END = re.compile(r"[.!?]\S*(\s|$)")
# Without their accents, these would be other words.
_KEEP_ACCENT = ("è", "où")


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
        written = (self.text[start:end].lower() for start, end in self.spans)
        # Folding makes several words of some letters and none of others, and the patterns count words by their spaces.
        return [word if word in _KEEP_ACCENT else fold(word).replace(" ", "") or word for word in written]

    @property
    def whole(self) -> range:
        return range(len(self.words))

    @cached_property
    def amounts(self) -> dict[range, Quantity]:
        """Each by the positions of its words, with its unit and with words such as "up to"."""
        return {self.words_at(each.start, each.end): each for each in quantities(self.text, self.language)}

    def words_at(self, start: int, end: int) -> range:
        """The words that these characters of the text touch."""
        return range(
            bisect_right(self.spans, start, key=itemgetter(1)), bisect_left(self.spans, end, key=itemgetter(0))
        )

    def written(self, span: range) -> str:
        return self.text[self.spans[span[0]][0] : self.spans[span[-1]][1]]

    def joined(self, span: Iterable[int]) -> str:
        return " ".join(self.words[i] for i in span)

    def has(self, span: Iterable[int], word_class: frozenset[str]) -> bool:
        return any(self.words[i] in word_class for i in span)

    def matching(self, pattern: re.Pattern[str], span: range | None = None) -> range:
        """The words that one of the grammar's patterns finds."""
        span = self.whole if span is None else span
        found = pattern.search(self.joined(span))
        return _words_of(found, span) if found else range(0)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[range]:
        """Likewise for every match, clause by clause."""
        for clause in self.clauses:
            said = self.joined(clause)
            yield from (_words_of(found, clause) for found in pattern.finditer(said))

    def positions(self, *patterns: re.Pattern[str]) -> set[int]:
        return {i for pattern in patterns for span in self.matches(pattern) for i in span}

    @cached_property
    def fillers(self) -> set[int]:
        """The words that say nothing of what is asked: "actually", "good morning"."""
        return self.positions(self.grammar.additions.harmless, self.grammar.dialogue.greeting)

    def content(self, span: Iterable[int]) -> list[int]:
        return [i for i in span if self.words[i] not in self.grammar.function_words or i in self._abbreviations]

    @cached_property
    def _abbreviations(self) -> set[int]:
        """In capitals, "IT" and "AM" are no small words. A negation in capitals is only stressed."""
        written = {i: self.text[start:end] for i, (start, end) in enumerate(self.spans) if end - start > 1}
        capitals = {i for i, word in written.items() if word.isupper() and not self.has([i], self.grammar.negations)}
        return capitals if 2 * len(capitals) < len(written) else set()

    def is_adjunct(self, position: int) -> bool:
        """Whether the word follows a preposition, and so tells where, when or for whom rather than what."""
        before = [
            i
            for i in self.before(position)[-3:]
            if not self.has([i], self.grammar.articles | self.grammar.negations - self.grammar.without)
        ]
        return self.has(before[-1:], self.grammar.prepositions - self.grammar.infinitive_marks)

    def is_aside(self, position: int) -> bool:
        """Whether the word belongs to a phrase beside the verb and its object: "as a guest", "in an XY case"."""
        before = self.before(position)
        if self.is_adjunct(position) or self.grammar.as_role.search(self.joined(before[-2:])):
            return True
        goes_on = bool(self.content(before[-1:])) and (
            not self.grammar.verb_comes_last or self.gap_before(position) == "-"
        )
        return goes_on and self.is_adjunct(position - 1)

    def gap_before(self, position: int) -> str:
        """What stands between this word and the one before; past the last word, the rest of the text."""
        end = self.spans[position][0] if position < len(self.spans) else len(self.text)
        return self.text[self.spans[position - 1][1] : end]

    def _break_before(self, position: int) -> str:
        """The gap without the signs of an amount: the points of "Fr. 80.-" end nothing."""
        if self._is_ordinal(position - 1):
            return ""
        amount = next((each for span, each in self.amounts.items() if position - 1 in span), None)
        return self.gap_before(position)[max(0, amount.end - self.spans[position - 1][1]) if amount else 0 :]

    def _is_ordinal(self, position: int) -> bool:
        """As in "im 2. Jahr". "Ich bin 19." ends a sentence, and so does "am 3. Darf ich …"."""
        grammar = self.grammar
        is_led = position > 0 and self.has([position - 1], grammar.prepositions | grammar.articles)
        is_dotted = (
            self.words[position].isdigit() and len(self.words[position]) < 3 and self.gap_before(position + 1) == ". "
        )
        return (
            grammar.verb_comes_last
            and is_led
            and is_dotted
            and bool(self.content(self.whole[position + 1 : position + 2]))
        )

    @cached_property
    def clauses(self) -> list[range]:
        def starts_clause(i: int) -> bool:
            if any(i in span[1:] for span in self.amounts):
                return False
            opening = range(i, min(i + self._reach(i), self.sentence_of(i).stop))
            if _WEAK_END.search(self._break_before(i)) and self.grammar.may.search(self.joined(opening)):
                return True
            return bool(_CLAUSE_END.search(self._break_before(i))) or self.has([i], self.grammar.conjunctions)

        return self._cut(filter(starts_clause, self.whole[1:]))

    @cached_property
    def sentences(self) -> list[range]:
        return self._cut(i for i in self.whole[1:] if _SENTENCE_END.search(self._break_before(i)))

    def clause_of(self, position: int) -> range:
        return next(clause for clause in self.clauses if position in clause)

    def sentence_of(self, position: int) -> range:
        return next(sentence for sentence in self.sentences if position in sentence)

    def before(self, position: int) -> range:
        """The words of its clause before this one."""
        return range(self.clause_of(position).start, position)

    def after(self, span: range) -> range:
        """The words of its clause after this span."""
        return range(span.stop, self.clause_of(span[-1]).stop)

    def is_asked(self, position: int) -> bool:
        """Whether its sentence ends in a question mark."""
        return "?" in self.gap_before(self.sentence_of(position).stop)

    @property
    def asked(self) -> list[int]:
        """The words of the sentences that end in a question mark."""
        return [i for sentence in self.sentences if self.is_asked(sentence.start) for i in sentence]

    def is_side_question(self, position: int) -> bool:
        """Asking whether one has something states nothing, as asking "may I, if I have it" does."""
        return self.is_asked(position) and self.modal not in self.sentence_of(position)

    @cached_property
    def modal(self) -> int | None:
        """The position of the word that asks for permission, unless the question asks how, what or where."""
        modals = [modal for clause in self.clauses for modal in islice(self._modals(clause), 1)]

        def rank(modal: int) -> tuple[bool, ...]:
            clause = self.clause_of(modal)
            is_main = not self.has(clause[:1], self.grammar.conjunctions)
            return (
                self.is_asked(modal),
                not self._is_negated(clause),
                is_main,
                self.has(clause, self.grammar.first_person),
            )

        return max(filter(self._asks_permission, modals), key=rank, default=None)

    @cached_property
    def request(self) -> range:
        """The clause with the modal, and those that "and" or a bare comma joins to it."""
        if self.modal is None:
            return self.whole
        first = self.clause_of(self.modal)
        end = first.stop
        for clause in (clause for clause in self.clauses if clause.start >= first.stop):
            gap = self.gap_before(clause.start).strip()
            continues = not gap and self.has(clause[:1], self.grammar.both)
            completes = gap in ("", ",") and not self.content(range(first.start, end))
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
        return self.modal is not None or not self.has(self.whole, self.grammar.question_words)

    @property
    def asks_how_to(self) -> bool:
        said = self.joined(self.whole)
        return bool(self.grammar.how_to.search(said)) and not self.grammar.amount.search(said)

    @property
    def asks_who_may(self) -> bool:
        if self.modal is None:
            return False
        beside_modal = [i for i in self.request if abs(i - self.modal) == 1]
        is_anyone = self.has(beside_modal, self.grammar.anyone) and not self.has(
            self.request, self.grammar.first_person
        )
        return is_anyone or self._asks_who(self.request)

    @property
    def is_plain_may(self) -> bool:
        """Whether a bare "yes" would mean "you may", as it would not after "is it forbidden" or "when may I"."""
        turned = self.grammar.when_may.search(self.joined(self.request)) or self.has(
            self.request, self.grammar.prohibitions
        )
        return self.modal is not None and not (turned or self._is_negated(self.request) or self.asks_who_may)

    def _modals(self, clause: range) -> Iterator[int]:
        """Without the month of May, the trash can and their like."""
        said = self.joined(clause)
        for found in self.grammar.may.finditer(said):
            position = clause[said[: found.start()].count(" ")]
            marked = f"{said[: found.start()]}@{said[found.start() :]}"
            if not (self.grammar.not_may.search(marked) or self._is_name(position)):
                yield position

    def _is_name(self, position: int) -> bool:
        """Whether it opens a compound such as "peut-être", or is "May" with a capital in the middle of a phrase."""
        grammar = self.grammar
        pronouns = grammar.first_person | grammar.impersonal | grammar.third_person
        if self.has(self.whole[position : position + 2], pronouns):
            return False
        if self.gap_before(position + 1) == "-":
            return True
        last, word = (self.written(range(i, i + 1)) for i in (max(position - 1, 0), position))
        is_in_phrase = self.before(position) and last.islower() and grammar.dialogue.without_courtesies(last)
        return bool(is_in_phrase) and word.istitle() and self.has([position], grammar.namesakes)

    def _reach(self, start: int) -> int:
        """How many words a question that starts here may take to come to its "may": "is a new clerk allowed"."""
        return 6 if self.has([start], self.grammar.queries.copulas) else 3

    def _cut(self, starts: Iterable[int]) -> list[range]:
        bounds = [0, *starts, len(self.words)]
        return [range(start, end) for start, end in pairwise(bounds)]

    def _asks_who(self, span: range) -> bool:
        return self.has(span[:1], self.grammar.who) or self.grammar.which_role.search(self.joined(span)) is not None

    def _is_negated(self, span: range) -> bool:
        """A closing "or not" denies nothing."""
        said = span[:-2] if self.has(span[-2:-1], self.grammar.alternatives) else span
        return self.has(said, self.grammar.negations - self.grammar.without)

    def _asks_permission(self, modal: int) -> bool:
        clause, grammar = self.clause_of(modal), self.grammar
        asks_openly = any(self.has(each[:2], grammar.question_words) for each in self.clauses if each != clause)
        if self._is_negated(clause) and (asks_openly or not self.is_asked(modal)):
            return False  # "I cannot send it" reports a fault.
        if modal == clause[-1] and self.has([modal], grammar.affirmations) and not self.is_asked(modal):
            return False  # "The form is ok" asks nothing.
        if grammar.when_may.search(self.joined(clause)) or self._asks_who(clause):
            return True
        before = self.before(modal)
        # The Italian "come" is both "how" and "as".
        if self.has(before, grammar.question_words):
            return bool(self.content(before)) and grammar.as_role.search(self.joined(before[:1])) is not None
        is_polite = self.has(clause, grammar.for_me) and not self.has(
            self.whole[modal : modal + 2], grammar.first_person
        )
        return not (is_polite and self.has(clause, grammar.question_words))  # "Can you tell me how ...?"


def _words_of(found: re.Match[str], searched: range) -> range:
    start = searched.start + found.string[: found.start()].count(" ")
    return range(start, start + len(found[0].split()))
