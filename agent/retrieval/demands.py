"""What a question demands of its answer beyond the topic: a kind of figure, its things and names, whom it is for."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, takewhile

from agent.documents.passages import Passage, Window
from agent.language.calendar import is_weekday, months
from agent.language.compounds import compound_parts
from agent.language.grammar import detect_language, key_words
from agent.language.morphology import is_no_german_noun, lemmas
from agent.language.ordinals import numbered_things
from agent.language.quantities import quantities
from agent.language.sought import SoughtWords, extremes, gives, groups_in, kind_sought
from agent.language.words import LANGUAGES, WORD, closest, fold, words
from agent.retrieval.coverage import Coverage
from agent.understanding.parsing import ParsedQuestion

# Their rules hold for nobody else, and they say so when they ask.
_SET_APART = frozenset(("young", "learners"))


class Demands:
    def __init__(self, question: ParsedQuestion, coverage: Coverage, roles: Iterable[str] = ()) -> None:
        """`roles` are the names of the asker's."""
        self._question, self._coverage, self._languages = question, coverage, dict[Passage, str]()
        said, language = question.joined(sorted(question.asking)), question.language
        self._kind = kind_sought(said, language)
        self._extremes = extremes(said, language) if self._kind else set()
        self._asked_groups = groups_in(said, language)
        self._groups = groups_in(question.text, language).union(*(groups_in(name, *LANGUAGES) for name in roles))

    def language_of(self, passage: Passage) -> str:
        if passage not in self._languages:
            self._languages[passage] = detect_language(passage.text, self._question.language)
        return self._languages[passage]

    def lacks_kind(self, text: Passage | Window) -> bool:
        """Whether a time, a sum or a number is sought, and it has none."""
        if self._kind is None:
            return False
        language = self.language_of(text.passage if isinstance(text, Window) else text)
        return not any(gives(self._kind, piece.shown, language) for piece in text.pieces)

    def has_contrary_extreme(self, window: Window) -> bool:
        """Whether the sentences with most of the question's words give a minimum for a maximum, or the reverse."""
        if len(self._extremes) != 1:
            return False
        sentences = (Window(window.passage, at, at) for at in range(window.first, window.last + 1))
        shares = {each: self._coverage.share_in(each) for each in sentences if not self.lacks_kind(each)}
        best = " ".join(each.searchable for each, share in shares.items() if share == max(shares.values()))
        given = extremes(" ".join(words(best)), self.language_of(window.passage))
        return bool(given) and given.isdisjoint(self._extremes)

    def is_other_tier(self, window: Window) -> bool:
        """Whether it is a table row for a range of amounts in which the question's does not lie."""
        row = window.pieces[0]
        bounds = [each for each in quantities(row.shown) if each.is_bound] if row.kind == "row" else []
        asked = (each for each in self._question.amounts.values() if not each.is_bound)
        met = [amount.meets(bound) for amount in asked for bound in bounds if amount.is_like(bound)]
        return set(met) == {False} and not self._question.expects_yes_or_no

    def is_other_member(self, window: Window) -> bool:
        """Whether it is on the second of what the question asks the third of, or is the table row of a sibling."""
        language, said = self._question.language, [self._question.words[i] for i in sorted(self._question.asking)]
        given = numbered_things(words(window.searchable), language)
        for place, thing in numbered_things(said, language):
            if (places := {own for own, each in given if closest(thing, [each], language)}) and place not in places:
                return True
        return window.pieces[0].kind == "row" and self._has_sibling(window)

    def is_other_place(self, window: Window) -> bool:
        """Whether it is "in" a named place, and its whole passage lacks the one that the question is "in"."""
        question, passage = self._question, window.passage
        asked = _places(" ".join(question.as_written[i] for i in sorted(question.asking)), question.language)
        if not (asked and _places(" ".join(piece.shown for piece in window.pieces), self.language_of(passage))):
            return False
        return asked <= {question.words[i] for i in self.missing([Window(passage, 0, len(passage.pieces) - 1)])}

    def _has_sibling(self, window: Window) -> bool:
        """Whether it has one of the question's compounds only with another first part: "Früh-" for "Spätdienst"."""
        question, present = self._question, set(words(window.searchable))
        compounds = (compound_parts(question.words[i], question.language) for i in self._coverage.asking)
        lacking = (head for first, head in filter(None, compounds) if not closest(first, present, question.language))
        return any(compound_parts(word, question.language)[1:] == (head,) for head in lacking for word in present)

    def lacks_deed(self, missing: Collection[int]) -> bool:
        """Whether it is asked who does something, and a word of that is missing. The topic alone names nobody."""
        question = self._question
        asks_who = any(question.has(each[:1], question.grammar.who) for each in question.sentences)
        return asks_who and any(i in missing and question.words[i].isalpha() for i in self._coverage.asking)

    def headed_groups(self, passage: Passage) -> set[str]:
        """The groups of people that its headings name, unless the question is about one of them."""
        named = groups_in(passage.heading, self.language_of(passage))
        return named if named.isdisjoint(self._groups) else set()

    def is_for_others(self, passage: Passage) -> bool:
        return bool(self.headed_groups(passage) & _SET_APART) and self._groups.isdisjoint(_SET_APART)

    def lacks_group(self, passage: Passage) -> bool:
        return bool(self._asked_groups - groups_in(f"{passage.heading} {passage.text}", self.language_of(passage)))

    def missing(self, shown: Sequence[Window]) -> set[int]:
        """The question's words that they lack. "CFO" is there if "Chief Financial Officer" is."""
        written, initials = self._question.as_written, _initials(shown)
        lacking = self._coverage.missing_in(*shown)
        return {i for i in lacking if not (_is_acronym(written[i]) and written[i].lower() in initials)}

    def names_among(self, positions: Collection[int]) -> list[int]:
        """German gives every noun a capital, so there only acronyms count."""
        question, written = self._question, self._question.as_written
        capitals = () if question.language == "de" else (i for i in positions if self._has_own_capital(i))
        acronyms = () if question.text.isupper() else (i for i in positions if _is_acronym(written[i]))
        names = question.skip(sorted({*capitals, *acronyms}), question.grammar.function_words.union(months()))
        return [i for i in names if not is_weekday(question.words[i])]

    def nouns_among(self, positions: Collection[int]) -> list[int]:
        """In the sentence that asks. A verb has many more ways to be said, so its absence tells little."""
        return [
            i
            for i in self._coverage.asking
            if i in positions and self._question.words[i].isalpha() and self._is_noun(i)
        ]

    @property
    def office(self) -> list[int]:
        """In "who is the deputy treasurer of …?", the two words after the article."""
        question = self._question
        lead = next(question.matches(SoughtWords.load(question.language).holder), None)
        return list(takewhile(self._coverage.asked.__contains__, question.after(lead))) if lead else []

    def _has_own_capital(self, position: int) -> bool:
        question = self._question
        return question.as_written[position][0].isupper() and question.sentence_of(position).start != position

    def _is_noun(self, position: int) -> bool:
        """By its capital in German, and else by the small word that opens its phrase."""
        question, grammar = self._question, self._question.grammar
        if question.language == "de" and any(map(self._has_own_capital, question.whole)):
            return self._has_own_capital(position)
        if question.language == "de" and is_no_german_noun(question.words[position]):
            return False
        opener = [i for i in question.before(position) if i not in self._coverage.asked][-1:]
        openers = grammar.articles | grammar.which | grammar.prepositions - grammar.infinitive_marks
        return question.has(opener, openers) or not question.positions(grammar.amount).isdisjoint(opener)


def _places(text: str, language: str) -> set[str]:
    """German gives every noun a capital, so there only words that the dictionary lacks count."""
    before = SoughtWords.load(language).before_places
    names = {fold(name) for word, name in pairwise(WORD.findall(text)) if fold(word) in before and name.istitle()}
    names -= {*months(), *filter(is_weekday, names)}
    return {each for each in names if language != "de" or not (lemmas(each, "de") or compound_parts(each, "de"))}


def _is_acronym(written: str) -> bool:
    return len(written) > 1 and written.isalpha() and written.isupper()


def _initials(shown: Sequence[Window]) -> str:
    phrases = (phrase for each in shown for phrase in re.split(r"[.,;:()]", each.searchable))
    return " ".join("".join(fold(word)[:1] for word in key_words(phrase)) for phrase in phrases)
