"""A short text's words, clauses and sentences. Its parts are given as positions in its list of words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

from agent.language.grammar import Grammar, grammar
from agent.language.quantities import Quantity, quantities
from agent.language.spans import find_words
from agent.language.words import WORD, fold_word

_CLAUSE_END = re.compile(r"[,;.!?)]+(\s|$)")
# These tie a name to its value ("permit: missing"), unless the question itself follows.
_WEAK_END = re.compile(r"[:(]|\s[-–—]\s")
_SENTENCE_END = re.compile(r"[.!?]\S*(\s|$)")


@dataclass(frozen=True)
class ParsedText:
    text: str
    language: str

    @cached_property
    def grammar(self) -> Grammar:
        return grammar(self.language)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [match.span() for match in WORD.finditer(self.text)]

    @cached_property
    def as_written(self) -> list[str]:
        return WORD.findall(self.text)

    @cached_property
    def words(self) -> list[str]:
        return [fold_word(word, "è", "où") for word in self.as_written]

    @property
    def whole(self) -> range:
        return range(len(self.words))

    @cached_property
    def amounts(self) -> dict[range, Quantity]:
        """Each by the positions of its words, with its unit and with words such as "up to"."""
        return {self.words_at(each.start, each.end): each for each in quantities(self.text, self.language)}

    def words_at(self, start: int, end: int) -> range:
        """The words that these characters of the text touch."""
        first = bisect_right(self.spans, start, key=itemgetter(1))
        return range(first, bisect_left(self.spans, end, key=itemgetter(0)))

    def written(self, span: range) -> str:
        return self.text[self.spans[span[0]][0] : self.spans[span[-1]][1]]

    def joined(self, span: Iterable[int]) -> str:
        return " ".join(self.words[i] for i in span)

    def has(self, span: Iterable[int], word_class: frozenset[str]) -> bool:
        return any(self.words[i] in word_class for i in span)

    def select(self, span: Iterable[int], word_class: frozenset[str]) -> list[int]:
        return [i for i in span if self.words[i] in word_class]

    def skip(self, span: Iterable[int], word_class: frozenset[str]) -> list[int]:
        return [i for i in span if self.words[i] not in word_class]

    def follows(self, position: int, word_class: frozenset[str], within: int = 1) -> bool:
        """Whether one of the last words before it in its clause is of this class."""
        return self.has(self.before(position)[-within:], word_class)

    def says(self, span: Iterable[int], pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.joined(span)) is not None

    def matches(self, pattern: re.Pattern[str], *spans: range) -> Iterator[range]:
        """The words that one of the grammar's patterns finds in each of these spans, or else clause by clause."""
        return (found for span in spans or self.clauses for found in find_words(pattern, self.joined(span), span.start))

    def matching(self, pattern: re.Pattern[str], span: range | None = None) -> range:
        return next(self.matches(pattern, self.whole if span is None else span), range(0))

    def positions(self, *patterns: re.Pattern[str]) -> set[int]:
        return {i for pattern in patterns for span in self.matches(pattern) for i in span}

    def content(self, span: Iterable[int]) -> list[int]:
        return [i for i in span if self.words[i] not in self.grammar.function_words or i in self._abbreviations]

    @cached_property
    def _abbreviations(self) -> set[int]:
        """In capitals, "IT" and "AM" are no small words. A negation in capitals is only stressed."""
        longer = [i for i in self.whole if len(self.as_written[i]) > 1]
        capitals = {i for i in self.skip(longer, self.grammar.negations) if self.as_written[i].isupper()}
        return capitals if 2 * len(capitals) < len(longer) else set()

    def is_adjunct(self, position: int) -> bool:
        """Whether the word follows a preposition, and so tells where, when or for whom rather than what."""
        before = self.skip(self.before(position)[-3:], self.grammar.articles | self.grammar.denials)
        return self.has(before[-1:], self.grammar.prepositions - self.grammar.infinitive_marks)

    def gap_before(self, position: int) -> str:
        """What stands between this word and the one before; past the last word, the rest of the text."""
        end = self.spans[position][0] if position < len(self.spans) else len(self.text)
        return self.text[self.spans[position - 1][1] : end]

    def _break_before(self, position: int) -> str:
        """The gap without the signs of an amount, a date or an ordinal: the points of "Fr. 80.-" end nothing."""
        gap, last, grammar = self.gap_before(position), position - 1, self.grammar
        if gap == "." and self.words[last].isdigit() and self.words[position].isdigit():
            return ""
        # As in "im 2. Jahr". "Ich bin 19." ends a sentence, and so does "am 3. Darf ich …".
        is_dotted = grammar.verb_comes_last and gap == ". " and self.words[last].isdigit() and len(self.words[last]) < 3
        is_led = is_dotted and last > 0 and self.has([last - 1], grammar.prepositions | grammar.articles)
        if is_led and self.content([position]):
            return ""
        amount = next((each for span, each in self.amounts.items() if last in span), None)
        # In "für 80 Fr. Schrauben", a noun goes on with the sentence.
        is_short = amount and gap == ". " and self.as_written[last].istitle() and len(self.words[last]) <= 3
        if is_short and grammar.verb_comes_last and self.content([position]):
            return ""
        return gap[max(0, amount.end - self.spans[last][1]) if amount else 0 :]

    @cached_property
    def clauses(self) -> list[range]:
        def starts_clause(i: int) -> bool:
            gap = self._break_before(i)
            # How many words a question may take to come to its "may": "is a new clerk allowed".
            reach = 6 if self.has([i], self.grammar.queries.copulas) else 3
            if _WEAK_END.search(gap) and self.says(range(i, self.sentence_of(i).stop)[:reach], self.grammar.may):
                return True
            return bool(_CLAUSE_END.search(gap)) or self.has([i], self.grammar.conjunctions)

        within_amounts = {i for span in self.amounts for i in span[1:]}
        breaks = (i for i in self.whole[1:] if i not in within_amounts and starts_clause(i))
        return _cut(len(self.words), breaks)

    @cached_property
    def sentences(self) -> list[range]:
        breaks = (i for i in self.whole[1:] if _SENTENCE_END.search(self._break_before(i)))
        return _cut(len(self.words), breaks)

    def clause_of(self, position: int) -> range:
        return next(clause for clause in self.clauses if position in clause)

    def sentence_of(self, position: int) -> range:
        return next(sentence for sentence in self.sentences if position in sentence)

    def before(self, position: int) -> range:
        """The words of its clause before this one."""
        return range(self.clause_of(position).start, position)

    def after(self, words: range | int) -> range:
        """The words of its clause after this word, or these."""
        last = words if isinstance(words, int) else words[-1]
        return range(last + 1, self.clause_of(last).stop)

    def is_asked(self, position: int) -> bool:
        """Whether its sentence ends in a question mark."""
        return "?" in self.gap_before(self.sentence_of(position).stop)


def _cut(length: int, breaks: Iterable[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise([*sorted({0, *breaks}), length])]
