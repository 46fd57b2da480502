"""The nouns that hang on a name by possessives and "of". Each takes a step of its own, from the name outwards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from agent.language.pattern_words import PatternWords
from agent.planning.mentions import PARTIAL, WHOLE, Mentions
from agent.planning.vocabulary import Element
from agent.understanding.parsing import ParsedQuestion

_APOSTROPHES = ("'", "’", "`", "´")


class NamedSpan(Protocol):
    @property
    def type(self) -> str: ...
    @property
    def span(self) -> range: ...
    @property
    def confidence(self) -> float: ...


@dataclass(frozen=True)
class Chain:
    owner: range
    # In "the town of Ann's printer": printer, then town.
    links: tuple[range, ...] = ()

    def link_at(self, position: int | None) -> int | None:
        return next((n for n, link in enumerate(self.links) if position in link), None)

    def phrase(self, links: int) -> range:
        """The words of the owner with so many of its links."""
        parts = (self.owner, *self.links[:links])
        return range(min(each.start for each in parts), max(each.stop for each in parts))


class ChainReader:
    def __init__(self, question: ParsedQuestion, mentions: Mentions, nouns: set[int], passable: set[int]) -> None:
        """A link begins with one of the `nouns`. The `passable` words may describe it."""
        self._question, self._mentions, self._nouns, self._passable = question, mentions, nouns, passable
        self._words = PatternWords.load(question.language)

    def chains(self, names: Iterable[NamedSpan]) -> dict[range, Chain]:
        """Of each name, and of each further noun for a class."""
        question, mentions, found = self._question, self._mentions, {}
        for name in names:
            nouns = (i for i, each in mentions.of(Element("class", name.type)).items() if each == WHOLE)
            # The plural in "the members of Ann" is not Ann.
            titles = {
                i for i in nouns if mentions.best(i, "relation") < PARTIAL and not question.words[i].endswith("s")
            }
            found[name.span] = self._chain(name.span, titles, is_inflected=name.confidence < 1)
        taken = {i for each in found.values() for span in (each.owner, *each.links) for i in span}
        nouns = (i for i in question.whole if i not in taken and mentions.best(i, "class") >= PARTIAL)
        return found | {span: self._chain(span, set()) for span in (range(i, i + 1) for i in nouns)}

    def _chain(self, owner: range, titles: set[int], is_inflected: bool = False) -> Chain:
        """`titles` are words for the owner's class, as in "the town of Sion"."""
        return Chain(owner, (*self._possessed(owner, is_inflected), *self._governing(owner, titles)))

    def _possessed(self, owner: range, is_inflected: bool) -> Iterator[range]:
        question, at, is_first = self._question, owner.stop, True
        while at in question.whole:
            ends_in_s = bool(self._words.possessive) and question.words[at - 1].endswith("s")
            is_marked = question.has([at], self._words.possessive)
            is_elided = ends_in_s and question.gap_before(at).startswith(_APOSTROPHES)
            # Without apostrophes, as German is written and English is typed: "Anns printers town".
            is_bare = ends_in_s and is_inflected and at in question.clause_of(at - 1)
            if is_bare and question.grammar.verb_comes_last and not question.text[1:].islower():
                is_bare = question.as_written[self._past(at, 1, question.whole.stop - 1)][0].isupper()
            is_compound = not is_first and self._mentions.best(at, "class", "property") == WHOLE
            start = self._past(at + is_marked, 1, question.whole.stop)
            if not (is_marked or is_elided or is_bare or (is_compound and question.gap_before(at) == " ")):
                return
            if start not in self._nouns:
                return
            at, is_first = self._end(start, 1) + 1, False
            yield range(start, at)

    def _governing(self, owner: range, titles: set[int]) -> Iterator[range]:
        question, edge = self._question, owner.start
        small = question.grammar.articles | self._words.genitives
        while True:
            last = edge - 1
            while last >= 0 and (
                question.has([last], small) or last in self._passable or last in titles & {owner.start - 1}
            ):
                last -= 1
            if last not in self._nouns or not question.has(range(last, edge), self._words.genitives):
                return
            # In "der Drucker, der Night Ferry druckt", the article is a relative pronoun.
            if "," in question.gap_before(last + 1):
                return
            link = range(self._end(last, -1), last + 1)
            if not self._is_noun(link):
                return
            if edge != owner.start or not titles.issuperset(link):
                yield link
            edge = link.start

    def _is_noun(self, link: range) -> bool:
        """As "owner" is in "the owner of", and "dépend" is not in "dépend de"."""
        question, grammar = self._question, self._question.grammar
        if grammar.verb_comes_last and not question.text[1:].islower():
            return question.as_written[link[-1]][0].isupper()
        lead = self._past(link.start - 1, -1, -1)
        leads = grammar.articles | grammar.which | grammar.for_me | self._words.genitives
        return lead < 0 or question.has(
            [lead], leads | (grammar.queries.copulas if grammar.queries.head_comes_last else leads)
        )

    def _past(self, position: int, way: int, bound: int) -> int:
        while position != bound and position in self._passable:
            position += way
        return position

    def _end(self, position: int, way: int) -> int:
        """The far word of a noun of several words: "print shop", "date of issue"."""
        while True:
            is_tied = position + way in self._question.whole and not self._question.content([position + way])
            is_owned = is_tied and self._question.has([position + way], self._words.possessive)
            other = position + way * (1 + is_tied)
            if is_owned or other not in self._nouns or not self._mentions.are_one_phrase(position, other):
                return position
            position = other


def noun_of(link: range, mentions: Mentions) -> int:
    """The word that says what a link is."""
    return max(link, key=lambda i: (mentions.best(i, "class", "property") >= PARTIAL, mentions.best(i)))
