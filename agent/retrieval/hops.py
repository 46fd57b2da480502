"""A question of several hops: the passages that it leads through, and whether the best passage is only one of them."""

from collections.abc import Collection, Iterable, Sequence

from agent.documents.passages import Passage, Window
from agent.grouping import first_of_each
from agent.language.grammar import detect_language
from agent.language.words import words
from agent.retrieval.next_hops import FURTHER_HOPS, Hop, NextHops, held_in
from agent.understanding.descriptions import Description
from agent.understanding.parsing import ParsedQuestion

_STARTS = 4
_SYNONYMS = 2


class Hops:
    def __init__(
        self,
        question: ParsedQuestion,
        description: Description,
        found: Sequence[Window],
        titled: Sequence[Window],
        linked: Sequence[Window],
        search: NextHops,
    ) -> None:
        """`found` is what text search has, best first. `linked` are what links join to the `titled` documents."""
        self._question, self._description, self._found, self._search = question, description, found, search
        best, asked = found[0].passage, frozenset(question.content(question.whole))
        self._lacking, self._is_linked = asked - self._held(best, asked), bool(linked)
        self._is_foreign = detect_language(best.text, question.language) != question.language
        starts = self._starts(titled) if self._may_go_on() else []
        self._first = [Hop(each, asked - self._held(each.passage, asked)) for each in starts]
        self._second = search.after(self._first, _documents(self._first), linked) if starts else []

    def chain(self) -> list[Window]:
        """The first hops, then the likeliest further ones. Empty if the best passage holds the whole question."""
        own, best, third = self._description, self._second[:1], list[Hop]()
        if best and own.is_nested and best[0].unused & own.outer:
            third = self._search.after(best, _documents([*self._first, *best]))[:1]
        further = [*best, *sorted([*self._second[1:], *third], key=lambda each: -each.score)]
        windows = dict.fromkeys(each.window for each in (*self._first, *further))
        return list(windows)[: len(self._first) + FURTHER_HOPS]

    def is_one_hop_of_several(self) -> bool:
        """Whether the best passage lacks the name that the question starts from, or what is asked at its end."""
        own, lacking = self._description, self._lacking
        if self._is_foreign:  # Words cannot be compared across languages.
            return own.is_nested and bool(own.names)
        if self._lacks_name() or (self._speaks_of_the_start_only() and self._is_linked):
            return True
        # A word or two may be missing for their synonyms, unless the next hop has them.
        unsaid = own.outer & lacking
        is_further_on = any(self._held(each.window.passage, unsaid) for each in self._second[:1])
        if not own.is_nested:
            leads_away = is_further_on or (self._is_linked and self._is_on_the_start())
            return unsaid == own.outer and (len(unsaid) > 1 or leads_away)
        if unsaid == own.outer or (len(own.inner) > 1 and own.inner <= lacking):
            return True
        return 2 * len(unsaid) >= len(own.outer) and (is_further_on or len(unsaid) > _SYNONYMS or not own.names)

    def _may_go_on(self) -> bool:
        own, lacking = self._description, self._lacking
        if self._is_foreign:
            return own.is_nested
        return (
            (own.is_nested and bool(lacking))
            or self._lacks_name()
            or own.outer <= lacking
            or self._speaks_of_the_start_only()
        )

    def _is_on_the_start(self) -> bool:
        start = self._description.start
        return bool(start) and self._held(words(self._found[0].passage.title), start) == start

    def _speaks_of_the_start_only(self) -> bool:
        """Ada's own page says where she died, and the question is where her mother did."""
        inner, best = self._description.inner, self._found[0].widened()
        around = words(Window(best.passage, max(best.first - 1, 0), best.last).searchable)
        return self._is_on_the_start() and bool(inner) and not self._held(around, inner)

    def _lacks_name(self) -> bool:
        """One that another hit has."""
        lacked = (name for name in self._description.names if name & self._lacking)
        return any(self._held(each.passage, name) == name for name in lacked for each in self._found[1:])

    def _starts(self, titled: Sequence[Window]) -> list[Window]:
        """One passage for each title and each other name in the question, and the best hit."""
        starts = first_of_each(titled, lambda each: each.passage.title)
        for name in self._description.names:
            if not any(self._held(each.passage, name) == name for each in starts):
                holding = [each for each in self._found if self._held(each.passage, name) == name]
                on_it = [each for each in holding if self._held(words(each.passage.title), name) == name]
                starts += (on_it or holding)[:1]
        return first_of_each([*starts[:_STARTS], self._found[0]], lambda each: each.passage.document)

    def _held(self, text: Passage | Collection[str], among: Iterable[int]) -> frozenset[int]:
        return held_in(text, self._question, among)


def _documents(hops: Iterable[Hop]) -> set[str]:
    return {each.window.passage.document for each in hops}
