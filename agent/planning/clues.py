"""All that a question offers the search: names, mentions of the ontology, filters, and what it asks for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agent.language.pattern_words import PatternWords
from agent.planning.chains import Chain
from agent.planning.degrees import Degree
from agent.planning.filters import FilterReading
from agent.planning.markers import Marker
from agent.planning.mentions import Mentions, Strengths
from agent.planning.names import NamedEntities
from agent.planning.request import AnswerType
from agent.planning.vocabulary import OntologyWords
from agent.understanding.parsing import ParsedQuestion


@dataclass(frozen=True)
class Clues:
    question: ParsedQuestion
    vocabulary: OntologyWords
    request: AnswerType
    # The readings of each name.
    names: list[list[NamedEntities]]
    # The positions that a plan must account for.
    words: frozenset[int]
    # Those of the words that are harmless, unless the plan takes them for the ontology's.
    optional: set[int]
    # Those that describe a class or a name. Only a plan that checks them accounts for them.
    modifiers: set[int]
    # Those that turn the question round. A plan that leaves one out is not even a candidate.
    turning: set[int]
    mentions: Mentions
    # By each name, and each noun for a class.
    chains: Mapping[range, Chain]
    filters: list[FilterReading]
    degrees: Sequence[Degree]
    markers: Sequence[Marker]
    # For who, where, when and why: how well each class can be the answer.
    fitting: dict[str, float]

    @cached_property
    def small_words(self) -> PatternWords:
        return PatternWords.load(self.question.language)

    @cached_property
    def named(self) -> dict[int, range]:
        """By position, the name that a word belongs to."""
        return {i: readings[0].span for readings in self.names for i in readings[0].span}

    def counted(self, strengths: Strengths) -> Strengths:
        return {i: strength for i, strength in strengths.items() if i in self.words}

    def within(self, words: Collection[int]) -> "Clues":
        """For a route that may use only these."""
        return replace(self, words=frozenset(words))
