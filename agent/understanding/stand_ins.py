"""Finds a condition on the action's own object, where the question calls that object "it" or by its own noun."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import dropwhile

from agent.language.asking import StatingWords
from agent.language.grammar import any_language
from agent.language.words import TYPO, closest, likeness, words
from agent.understanding.anchors import Anchor
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ROLE, SCOPE_CLASSES


class StandIns(ParsedQuestion):
    """A noun that the request lacks never stands in: the models cannot tell a thing's kinds from its neighbours."""

    def __init__(self, question: ParsedQuestion, anchors: Sequence[Anchor], action_words: Collection[str]) -> None:
        super().__init__(question.text, question.language)
        self._anchors, self._action_words, self._stating = anchors, action_words, StatingWords.load(self.language)

    def name_in(self, clause: range, name: str) -> set[int]:
        """The positions of the stand-in and of the rest of the name, if all of that is there, its prepositions too."""
        if self.modal is None or clause.start < self.request.stop or not (said := self._predicate(name)):
            return set()
        places = [[i for i in clause if likeness(self.words[i], word, self.language) >= TYPO] for word in said]
        if not all(places) or self.has(clause, self._stating.was):
            return set()
        found = set[int]().union(*places)
        lead = range(clause.start, min(found))
        subject = self._pronoun(lead) or self._repeated_object(lead)
        return found.union(subject, self.select(clause, self._stating.lying)) if subject else set()

    def _predicate(self, name: str) -> list[str]:
        """What the name says of the action's object. After one word alone, that may be a compound: "order form"."""
        small, copulas = any_language().articles, self.grammar.queries.copulas
        own = [word for word in words(name) if word not in small or word in self.grammar.prepositions]
        rest = list(dropwhile(lambda word: closest(word, self._action_words, self.language) >= TYPO, own))
        is_said = 1 < len(rest) < len(own) and not self.grammar.function_words.issuperset(rest)
        return [word for word in rest if word not in copulas] if is_said else []

    def _pronoun(self, lead: range) -> list[int]:
        """One that can mean nothing but the object."""
        between = set(self.content(range(self.request.stop, lead.start))) - self.fillers
        has_noun = self.skip(set(self.content(lead)) - self.fillers, self._stating.lying)
        has_person = self.has(lead, self.grammar.third_person - self._stating.it)
        is_clear = self._names_one_thing and not (between or has_noun or has_person)
        return self.select(lead, self._stating.it)[:1] if is_clear else []

    def _repeated_object(self, lead: range) -> list[int]:
        nouns = self.skip(self.content(lead), self._stating.lying)
        asked = [self.words[i] for i in self.content(self.request)]
        is_repeated = all(closest(self.words[i], asked, self.language) >= TYPO for i in nouns)
        is_that_one = nouns and self.follows(nouns[0], self.grammar.definite)
        return nouns if self._names_one_thing and is_repeated and is_that_one else []

    @cached_property
    def _names_one_thing(self) -> bool:
        """Whether the request names nothing and nobody beside what the action is done to."""
        grammar, request = self.grammar, self.request
        places = {i for each in self._anchors if each.type in SCOPE_CLASSES for i in each.span}
        telling = set(self.content(request)) - places - self.fillers
        joining = grammar.both | grammar.alternatives | grammar.third_person
        return not (
            any(each.type == ROLE and each.span.start in request for each in self._anchors)
            or any(map(self.is_adjunct, telling))
            or any(self.follows(i, grammar.infinitive_marks, 2) and self._is_recipient(i) for i in telling)
            or len(self.select(request, grammar.articles)) > 1
            or self.has(request[1:], joining)
        )

    def _is_recipient(self, position: int) -> bool:
        """The "to" of "allowed to lend" stands before the action, that of "lend it to Acme" after it."""
        return any(closest(self.words[i], self._action_words, self.language) for i in self.before(position)[:-2])
