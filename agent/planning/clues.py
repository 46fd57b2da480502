"""All that a question offers the search: anchors, mentions of the ontology, filters, and what it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from agent.language.grammar import grammar as grammar_of
from agent.language.words import LANGUAGES
from agent.models.search_models import Models
from agent.planning.filters import FilterFinder, FilterReading
from agent.planning.mentions import PARTIAL, WHOLE, Mentions, Strengths
from agent.planning.request import AnswerType, opening_words, read_request
from agent.planning.restrictions import harmless_words, modifiers, narrower
from agent.planning.vocabulary import Asked, OntologyWords, vocabulary
from agent.understanding.anchors import Anchor, anchors_by_part, find_spellings
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

# With more, a question tells a story, and no pattern accounts for it.
_MOST_WORDS = 14
_MOST_NAMES = 4
_NOTIONS: dict[Asked, tuple[str, ...]] = {
    "who": ("person", "employee", "team", "company"),
    "where": ("place", "country", "city", "building"),
    "when": ("year", "date"),
}
_LIKE_A_NOTION, _FIT_OF_A_NOTION = 0.7, 0.95


class NamedEntities(NamedTuple):
    """One reading of a name in the question, or of several that "or" joins."""

    keys: tuple[str, ...]
    type: str
    span: range
    confidence: float


@dataclass(frozen=True)
class Clues:
    question: ParsedQuestion
    vocabulary: OntologyWords
    request: AnswerType
    # The readings of each name.
    names: list[list[NamedEntities]]
    # The positions that a plan must account for.
    words: frozenset[int]
    mentions: Mentions
    filters: list[FilterReading]
    # For who, where and when: how well each class can be the answer.
    fitting: dict[str, float]
    # Those of the words that describe a class or a name. Only a plan that checks them accounts for them.
    modifiers: set[int]

    def counted(self, strengths: Strengths) -> Strengths:
        return {i: strength for i, strength in strengths.items() if i in self.words}


def gather_clues(question: ParsedQuestion, anchors: Sequence[Anchor], lexicon: Lexicon, models: Models) -> Clues | None:
    """None for a question that no pattern can answer."""
    grammar, queries, known = question.grammar, question.grammar.queries, vocabulary(lexicon.ontology)
    anchors = [anchor for anchor in anchors if anchor.span and anchor.type in known.classes]
    anchored, asking = {i for anchor in anchors for i in anchor.span}, opening_words(question)
    free = [i for i in question.whole if i not in anchored and i not in asking]
    harmless, small = harmless_words(question), queries.persons | queries.same
    words = [i for i in question.content(free) if i not in harmless and not question.has([i], small)]
    if len(words) > _MOST_WORDS:
        return None
    mentions = Mentions(question, known, [i for i in question.whole if i not in asking])
    names_a_class = any(mentions.best(i, "class") >= PARTIAL for i in words)
    if not (anchors or names_a_class) and question.language in known.languages:
        return None

    values = [each for each in find_spellings(question, lexicon) if not each.name.key]
    valued = {i for each in values for i in each.span}
    strange = [i for i in words if mentions.best(i) < PARTIAL and i not in valued]
    may_be_names = [i for i in strange if question.text[question.spans[i][0]].isupper() or question.text[1:].islower()]
    parts = anchors_by_part(question, may_be_names, lexicon)
    anchors += [anchor for anchor in parts if anchor.type in known.classes]
    anchored |= {i for anchor in anchors for i in anchor.span}
    mentions.add_meanings([i for i in strange if i not in anchored], models)
    filters = FilterFinder(question, known, mentions).find(values)

    compared = {i for each in filters for i in each.words}
    turning = grammar.negations | grammar.limiters | queries.most | queries.least
    if question.has((i for i in free if i not in compared and mentions.best(i) < PARTIAL), turning):
        return None
    described = {i for each in filters for i in each.words if mentions.best(i, "class", "property") <= PARTIAL}
    proper = {i for i in anchored if mentions.best(i, "class") < PARTIAL}
    plain_values = {i for i in valued if not mentions.best(i, "class")}
    request = read_request(question, proper | described | plain_values, mentions)
    names = _readings(question, anchors)
    # A pattern can only offer a choice of anchors.
    outside = set(free).difference(*(each.span for readings in names for each in readings))
    if request is None or len(names) > _MOST_NAMES or question.has(outside, grammar.alternatives):
        return None
    # These are small words, but must not be lost: "after 2020" is not 2020.
    numbers = {i for i in question.whole if question.words[i].isdigit()}
    numbers |= {anchor.span.start for anchor in anchors if numbers.intersection(anchor.span)}
    bounds = {i for n in numbers for each in queries.comparisons.values() for i in question.matching(each, range(n))}
    bounds |= {i for i in free if question.has([i], queries.same)}
    fitting = _fitting(request.asked, known, models) if request.asked else {}
    counted = frozenset({*words, *anchored, *bounds})
    modifying = _modifiers(question, words, anchored, mentions) | narrower(question, set(words) - anchored, known)
    return Clues(question, known, request, names, counted, mentions, filters, fitting, modifying)


def _modifiers(question: ParsedQuestion, words: Sequence[int], anchored: set[int], mentions: Mentions) -> set[int]:
    # In any language, since a name can make a short question seem to be in another.
    asking = frozenset[str]().union(*(grammar_of(language).question_words for language in LANGUAGES))
    unknown = {i for i in words if i not in anchored and mentions.best(i) < WHOLE and not question.has([i], asking)}
    classes = {i for i in words if mentions.best(i, "class") >= PARTIAL}
    verbs = {i for i in words if mentions.best(i, "relation") == WHOLE}
    # A property's word, or a part of one of the ontology's phrases, is weighed as it is anywhere else.
    unknown -= {i for i in unknown if mentions.best(i, "property") >= PARTIAL or mentions.is_part(i)}
    # So is a synonym of a class, unless it stands beside another word for one.
    unknown -= {i for i in classes if classes.isdisjoint((i - 1, i + 1))}
    return modifiers(question, anchored | classes, verbs, unknown)


def _readings(question: ParsedQuestion, anchors: Sequence[Anchor]) -> list[list[NamedEntities]]:
    names: list[list[NamedEntities]] = []
    for span, group in groupby(sorted(anchors, key=lambda a: (a.span.start, a.span.stop)), lambda a: a.span):
        readings = [NamedEntities((anchor.key,), anchor.type, span, anchor.confidence) for anchor in group]
        joined = [
            NamedEntities(a.keys + b.keys, a.type, range(a.span.start, span.stop), min(a.confidence, b.confidence))
            for a in (names[-1] if names else ())
            for b in readings
            if a.type == b.type and _is_alternative(question, a.span, span)
        ]
        names = [*names[:-1], joined] if joined else [*names, readings]
    return names


def _is_alternative(question: ParsedQuestion, left: range, right: range) -> bool:
    between = range(left.stop, right.start)
    is_listed = not between and question.has(question.whole[right.stop :], question.grammar.alternatives)
    return not question.content(between) and (is_listed or question.has(between, question.grammar.alternatives))


def _fitting(asked: Asked, known: OntologyWords, models: Models) -> dict[str, float]:
    if listed := known.asked_by(asked):
        return dict.fromkeys(listed, 1.0)
    phrases = [each for each in known.class_phrases if each.content]
    closeness = models.embed_schema(tuple(each.text for each in phrases)) @ models.embed_schema(_NOTIONS[asked]).T
    close = (phrase for phrase, row in zip(phrases, closeness, strict=True) if row.max() >= _LIKE_A_NOTION)
    return {phrase.element.name: _FIT_OF_A_NOTION for phrase in close}
