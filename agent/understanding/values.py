"""Which quantity a "how much?" asks for.

A value for something else is a convincing wrong answer, so the quantity's rules must account for every word.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.language.asking import AskingWords, StatingWords
from agent.language.grammar import any_language, detect_language, telling_words
from agent.language.morphology import roots
from agent.language.nouns import nouns_by_word, nouns_in, of_like_sense
from agent.language.numbers import AmountWords, numbers
from agent.language.text import ParsedText
from agent.language.words import TYPO, closest, words
from agent.models.search_models import Models
from agent.understanding.action_words import ActionWords
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.word_meanings import WordMeanings
from graph_schema.service_desk import ACTION, QUANTITY, UNITS

# Cosines of two words: of one field, such as dinner and lunch; nearly the same, as dinner and meal are; the same.
_AKIN, _TRANSLATION, _SYNONYM = 0.55, 0.75, 0.88
# Of a question and a quantity's name, for a word that only its rules have to name it.
_SAME_MATTER = 0.5
# The same, for a word that is only akin to its own.
_SAME_QUESTION = 0.72
_SHORTEST_MEMBER = 4
_ALLOWANCE = frozenset({"allowance"})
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
        self._meanings = WordMeanings(lexicon, models)
        self._asking, amounts = AskingWords.load(self.language), AmountWords.load()
        sizes = {
            (name, size): each
            for name, units in (amounts.units | amounts.currencies).items()
            for size, each in units.items()
        }
        self._units = frozenset[str]().union(*sizes.values())
        # A unit such as "km" may name a quantity. Those of time and money do not.
        telling = (each for (name, _), each in sizes.items() if name in ("distance", "mass"))
        self._unit_words = {word: sorted(each) for each in telling for word in each}
        self._unit_words |= dict.fromkeys(StatingWords.load().per_distance, self._unit_words["km"])
        self._common_units = self._units.difference(self._unit_words)
        self._plain = AskingWords.load().getting | AskingWords.load().spending | self._common_units

    def match(self, key: str, weighed: set[int]) -> QuantityMatch:
        """`weighed` are the words that say who asks, or that settle something."""
        lexicon, asking = self._lexicon, self._asking
        names = lexicon.name_words(key)
        quoted = {word for rule in lexicon.rules_of(key) for word in self._said_of_value(rule)}
        headings = {word for each in lexicon.passages_on(key) for word in telling_words(each.heading)}
        own, known = sorted(self._with_kin(names) - self._plain), frozenset(names | quoted)
        has_limit = self._asked.has(self._asked.asking, asking.limits)
        fitting = asking.getting | self._common_units | (asking.spending if has_limit else frozenset())
        scores, unexplained = dict.fromkeys(self._naming_kin(names) | self._naming_by_sense(key), _NAMED), list[int]()
        translated = of_like_sense(self, [*lexicon.names(key), *sorted(quoted)])
        # Those that may describe the case, if another word names the quantity.
        likely, akin = list[int](), list[int]()
        for i in self.skip((i for i in self._telling if i not in weighed and i not in scores), fitting):
            spellings = self._unit_words.get(self.words[i], [self.words[i]])
            if self.words[i] in asking.spending:
                unexplained.append(i)
            elif any(self._is_among(each, own, known) for each in spellings):
                scores[i] = _NAMED
            elif any(self._is_among(each, quoted - self._plain, known) for each in spellings):
                scores[i] = _QUOTED * self._resembles(key, _SAME_MATTER)
            elif closest(self.words[i], own, self.language):
                # Paternity leave is a kind of leave.
                is_the_same = self._adds_nothing(self.words[i], own, known) and self._resembles(key, _SAME_QUESTION)
                scores[i] = _QUOTED if is_the_same else _SUGGESTED
                if not is_the_same:
                    (likely if any(each.endswith(self.words[i]) for each in own) else unexplained).append(i)
            elif i in translated:
                likely.append(i)
            elif self._means_one_of(self.as_written[i], own, _SYNONYM):
                scores[i] = _QUOTED
            elif self._means_one_of(self.as_written[i], own):
                # Dinner is of one field with lunch. That alone does not make the question one on lunch.
                scores[i] = _SUGGESTED * self._resembles(key, _SAME_MATTER)
                akin.append(i)
            elif self._is_among(self.words[i], headings, known):
                likely.append(i)
            elif self._means_one_of(self.as_written[i], sorted(quoted)):
                (likely if self._means_one_of(self.as_written[i], sorted(quoted), _TRANSLATION) else akin).append(i)
            else:
                unexplained.append(i)
        best = max(scores.values(), default=0.0)
        is_same_question = best >= _QUOTED and bool(likely or akin) and self._resembles(key, _SAME_QUESTION)
        unexplained += [] if best == _NAMED or is_same_question else likely
        # Before the name, a word says which kind is meant.
        unexplained += (i for i in akin if not is_same_question or scores.get(i + 1, 0) >= _QUOTED)
        if not (self._fits_unit(key, names | quoted) and self._asks_for_a_value(key)) or self._asks_for_pay(
            key, scores
        ):
            best = min(best, _SUGGESTED)
        return QuantityMatch(key, best, tuple(i for i in scores if scores[i]), tuple(unexplained))

    def _asks_for_a_value(self, key: str) -> bool:
        """Neither "what is a hotel?" nor "how much is lunch?" asks for an allowance."""
        asked, asking, is_money = self._asked, self._asking, self._lexicon.terms.units[key] not in UNITS
        if asked.says(asked.whole, asking.how_long):
            return (
                not is_money
                and asked.has(asked.asking, asking.getting | asking.limits)
                and self._lexicon.terms.units[key] != "count"
            )
        if not is_money and asked.says(asked.whole, asked.grammar.amount):
            return True
        endings = tuple(each for each in asking.getting if len(each) >= _SHORTEST_MEMBER)
        is_said = any(asked.words[i].endswith(endings) or asked.words[i] in asking.getting for i in asked.asking)
        is_whole = ActionWords(asked, asked.content(asked.whole), self._lexicon).longest_name(key) > 0
        return is_said or is_whole or asked.has(asked.asking, asking.limits)

    def _asks_for_pay(self, key: str, naming: Iterable[int]) -> bool:
        """Neither "how much do I get for it?" nor "how much money?" asks for a number of days."""
        asked, for_ = self._asked, self.select(self.asking, self.grammar.additions.for_)
        is_counted = asked.says(asked.whole, self._asking.how_many) or asked.says(asked.whole, self._asking.how_long)
        is_time = self._lexicon.terms.units[key] in UNITS and self._lexicon.terms.units[key] != "percent"
        is_for_it = bool(for_) and all(i > min(for_) for i in naming) and not self.has(self.asking, self._common_units)
        money = tuple(self._asking.money.difference(self._lexicon.name_words(key)))
        return is_time and not is_counted and (is_for_it or any(asked.words[i].endswith(money) for i in asked.asking))

    def _kin(self, names: set[str]) -> list[str]:
        """The actions that share a quantity's noun. They may have it in more languages."""
        return [key for key in self._lexicon.keys(ACTION) if (names - self._plain) & self._lexicon.name_words(key)]

    def _naming_kin(self, names: set[str]) -> set[int]:
        compared = ActionWords(self, self._telling, self._lexicon)
        whole = (key for key in self._kin(names) if compared.longest_name(key) > 1)
        return {i for key in whole for i in self._lexicon.words_naming(key, self)}

    def _naming_by_sense(self, key: str) -> set[int]:
        """The nouns that say all of one of its names in other words: "holiday" for "Ferienanspruch"."""
        nouns = {i: each for i, each in nouns_in(self).items() if i in self._telling and all(each)}
        said, found = frozenset[str]().union(*(member for each in nouns.values() for member in each)), set[int]()
        for name in self._lexicon.names(key):
            listed = nouns_by_word(name)
            own = (listed.get(word) or (frozenset[str](),) for word in telling_words(name) if word not in self._plain)
            members = [member for each in own for member in each if member != _ALLOWANCE]
            if members and all(member & said for member in members):
                fitting = _ALLOWANCE.union(*members)
                found.update(i for i, each in nouns.items() if all(member & fitting for member in each))
        return found

    def _with_kin(self, names: set[str]) -> set[str]:
        lexicon, kin = self._lexicon, self._kin(names)
        lone = (set(telling_words(name)) - any_language().light_verbs for key in kin for name in lexicon.names(key))
        return names.union(*(each for each in lone if len(each) == 1))

    @cached_property
    def _telling(self) -> list[int]:
        """Those of the sentence that asks. "How much is it?" leans on the rest."""
        telling = [
            i
            for i in self.content(self.whole)
            if i not in self.fillers | self.positions(self._asking.on_duty) and i != self.modal
        ]
        own = [i for i in telling if i in self.asking]
        return own if self.skip(own, self._asking.getting | self._asking.spending | self._common_units) else telling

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
        plain = self._plain | others

        def heads(compound: str) -> set[str]:
            cuts = range(_SHORTEST_MEMBER, len(compound) - 2)
            return {compound, *(compound[:cut] for cut in cuts if compound[cut:] in plain)}

        asked = {root for head in heads(word) for root in roots(head)}
        return any(not asked.isdisjoint(roots(head)) for each in known for head in heads(each))

    def _adds_nothing(self, word: str, own: Sequence[str], known: frozenset[str]) -> bool:
        """Whether it begins one of these compounds, or a compound of one of them and a word of their field."""
        if any(len(word) >= _SHORTEST_MEMBER and each.startswith(word) for each in own):
            return True
        rests = (word.removeprefix(each) for each in own if word.startswith(each))
        return any(closest(rest, known, self.language) or self._means_one_of(rest, sorted(known)) for rest in rests)

    def _means_one_of(self, said: str, known: Sequence[str], least: float = _AKIN) -> bool:
        cosines = (self._meanings.cosine(said, word) for word in known if word.isalpha())
        return any(each is not None and each >= least for each in cosines)

    def _resembles(self, key: str, least: float) -> bool:
        (vector,) = self._models.embed([self._asked.text])
        return float((self._lexicon.embedded(self._lexicon.names(key), self._models) @ vector).max()) >= least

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
