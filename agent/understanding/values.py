"""Which quantity a "how much?" asks for.

A value for something else is a convincing wrong answer, so the quantity's rules must account for every word.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.language.asking import AskingWords
from agent.language.grammar import detect_language, telling_words
from agent.language.morphology import roots
from agent.language.numbers import AmountWords, numbers
from agent.language.text import ParsedText
from agent.language.words import TYPO, closest, words
from agent.models.search_models import Models
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import QUANTITY, UNITS

# Cosines of two words: from the first they are one word in two languages, from the second of one field.
_TRANSLATION, _SAME_FIELD = 0.9, 0.7
_SHORTEST_MEMBER = 4
_NAMED, _QUOTED, _SUGGESTED = 1.0, 0.9, 0.5


@dataclass(frozen=True)
class QuantityMatch:
    key: str
    # How surely a word of the question names it.
    score: float
    # The positions of the words that name it, and of those that nothing accounts for.
    naming: tuple[int, ...]
    unexplained: tuple[int, ...]

    @property
    def is_sure(self) -> bool:
        return self.score > _SUGGESTED and not self.unexplained


def valued_quantities(lexicon: Lexicon) -> list[str]:
    return [key for key in lexicon.keys(QUANTITY) if key in lexicon.terms.units and "how_much" in lexicon.kinds_of(key)]


class QuantityReader(ParsedQuestion):
    """Of a question that has been reworded as a "may I"."""

    def __init__(self, question: ParsedQuestion, asked: ParsedQuestion, lexicon: Lexicon, models: Models) -> None:
        """`asked` is the question as it was."""
        super().__init__(question.text, question.language)
        self._asked, self._lexicon, self._models = asked, lexicon, models
        self._asking, amounts = AskingWords.load(self.language), AmountWords.load()
        sizes = (each for units in (amounts.units | amounts.currencies).values() for each in units.values())
        self._units = frozenset[str]().union(*sizes)

    def match(self, key: str, weighed: set[int]) -> QuantityMatch:
        """`weighed` are the words that say who asks, or that settle something."""
        lexicon, plain = self._lexicon, AskingWords.load().getting | AskingWords.load().spending | self._units
        names = lexicon.name_words(key)
        quoted = {word for rule in lexicon.rules_of(key) for word in self._said_of_value(rule)}
        fitting = self._asking.getting | self._units
        if self._asked.has(self._asked.asking, self._asking.limits):
            fitting |= self._asking.spending
        own, scores, unexplained = sorted(names - plain), dict[int, float](), []
        for i in (i for i in self._telling if i not in weighed):
            word = self.words[i]
            if word in fitting:
                # A name may have no other words: "Allowance per km".
                scores[i] = _SUGGESTED * (word not in self._units and word in names and not own)
            elif word in self._asking.spending:
                unexplained.append(i)
            elif self._is_among(word, own, fitting | names):
                scores[i] = _NAMED
            elif self._is_among(word, quoted - plain, fitting | names | quoted):
                scores[i] = _QUOTED * self._is_of_field(i, key, own)
            elif (near := self._nearness(i, own)) >= _TRANSLATION:
                scores[i] = _QUOTED
            else:
                is_member = closest(word, own, self.language) > 0
                scores[i] = _SUGGESTED * (is_member or near >= _SAME_FIELD)
                unexplained.append(i)
        best = max(scores.values(), default=0.0)
        if not self._fits_unit(key, names | quoted):
            best = min(best, _SUGGESTED)
        return QuantityMatch(key, best, tuple(i for i in scores if scores[i]), tuple(unexplained))

    @cached_property
    def _telling(self) -> list[int]:
        """Those of the sentence that asks. "How much is it?" leans on the rest."""
        telling = [i for i in self.content(self.whole) if i not in self.fillers and i != self.modal]
        own = [i for i in telling if i in self.asking]
        return own if self.skip(own, self._asking.getting | self._asking.spending | self._units) else telling

    def _said_of_value(self, rule: str) -> Iterable[str]:
        """The words of a rule's names, and of the clauses of its quote up to the value. The rest is on other things."""
        for fact in (each.fact for each in self._lexicon.entities[rule] if each.flaw != "marker"):
            yield from (word for name in fact.names for word in telling_words(name))
            quote = ParsedText(fact.quote or "", detect_language(fact.quote or ""))
            stated = [
                each for each in numbers(quote.text, quote.language) if fact.properties.get("value") in each.values
            ]
            if stated:
                at = quote.words_at(stated[0].start, stated[0].end).start
                said = range(quote.sentence_of(at).start, quote.clause_of(at).stop)
                yield from (quote.words[i] for i in quote.content(said))

    def _is_among(self, word: str, known: Iterable[str], others: frozenset[str]) -> bool:
        """As it is, as the start of a compound, or in a compound whose other member says nothing new."""
        known = [each for each in known if len(each) > 2]
        if closest(word, known, self.language) >= TYPO:
            return True
        plain = AskingWords.load().getting | AskingWords.load().spending | self._units | others

        def heads(compound: str) -> set[str]:
            cuts = range(_SHORTEST_MEMBER, len(compound) - 2)
            return {compound, *(compound[:cut] for cut in cuts if compound[cut:] in plain)}

        asked = {root for head in heads(word) for root in roots(head)}
        return any(not asked.isdisjoint(roots(head)) for each in known for head in heads(each))

    def _nearness(self, position: int, own: Sequence[str]) -> float:
        (vector,) = self._models.embed([self.as_written[position]])
        return float((self._lexicon.embedded(own, self._models) @ vector).max()) if own else 0.0

    def _is_of_field(self, position: int, key: str, own: Sequence[str]) -> bool:
        """A quote has many words that name nothing. One that several of the rules have is what they are about."""
        rules = self._lexicon.rules_of(key)
        in_names = (word for rule in rules for word in self._lexicon.name_words(rule))
        is_in_name = self._is_among(self.words[position], in_names, frozenset())
        return is_in_name or self._nearness(position, own) >= _SUGGESTED

    def _fits_unit(self, key: str, own: set[str]) -> bool:
        """ "How many nights" asks for no price, and "per month" not for the days per week."""
        unit, asked, amounts = self._lexicon.terms.units[key], self._asked, AmountWords.load()
        if unit not in UNITS and (counting := asked.matching(self._asking.how_many)):
            counted = asked.joined(asked.after(counting)[:1])
            if counted not in self._units or amounts.unit(counted)[0] not in amounts.currencies:
                return False
        periods = [self.words[i] for i in self.select(self.asking, self._units) if self.follows(i, self._asking.per)]
        known = {amounts.unit(word) for word in own & self._units} - {
            amounts.unit(each) for each in words(unit) if each in self._units
        }
        known = {each for each in known if each[0] == "time"}
        return not known or all(amounts.unit(each) in known or amounts.unit(each)[0] != "time" for each in periods)
