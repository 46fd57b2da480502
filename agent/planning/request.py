"""What kind of thing a question asks for, and which word names it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from agent.language.graph_words import small_words
from agent.language.morphology import lemmas
from agent.language.pattern_words import PatternWords
from agent.planning.mentions import PARTIAL, WHOLE, Mentions
from agent.planning.vocabulary import Asked
from agent.understanding.parsing import ParsedQuestion

Form = Literal["count", "which", "who", "where", "when", "why", "how", "whether", "keywords"]

_QUESTION_WORDS: tuple[Form, ...] = ("which", "who", "where", "when", "why", "how")


@dataclass(frozen=True)
class AnswerType:
    form: Form
    # The position of the question word, and of the noun that says what is wanted.
    opening: int = 0
    head: int | None = None
    # Whether the head is a noun. In "what depends on it" it is not.
    is_noun: bool = True
    # For "who", and for "how many people".
    asked: Asked | None = None
    # The position of a name that stands for the noun: "which thrillers are ...".
    kind: int | None = None


def opening_words(question: ParsedQuestion) -> set[int]:
    """Those that only ask, such as "how many" and "list"."""
    queries = question.grammar.queries
    return {i for pattern in (queries.count, queries.listing) for i in question.matching(pattern)} | question.positions(
        queries.listing
    )


def read_request(
    question: ParsedQuestion, skipped: set[int], harmless: set[int], mentions: Mentions
) -> AnswerType | None:
    """`skipped` words can stand before the head without being it. None for a question that no pattern answers."""
    grammar, words = question.grammar, PatternWords.load(question.language)
    skipped = skipped | {i for i in harmless if mentions.best(i) < WHOLE}
    first = next((i for i in question.whole if i not in harmless), 0)

    def request(form: Form, opening: int, start: int) -> AnswerType:
        head = _head(question, start, skipped, mentions)
        lead = [i for i in (question.whole[start:][:2] if head is None else range(start, head)) if i not in skipped]
        is_anyone = head is None and question.says(question.whole[start:][:4], small_words(question.language).somebody)
        if question.has(lead, grammar.queries.persons) or (is_anyone and not question.has([opening], grammar.which)):
            return AnswerType(form, opening, asked="who")
        # "Who is certified" does not ask for certificates.
        is_participle = head == start + 1 and question.words[head].endswith(tuple(words.participles))
        if (
            form == "who"
            and head
            and is_participle
            and mentions.best(head, "relation") < PARTIAL <= mentions.best(head) < WHOLE
        ):
            head = None
        is_bare = head == opening + 1 and not question.has([opening], grammar.which - grammar.queries.standalone)
        asked = form if form in ("who", "where", "when", "why") else None
        if form == "how" and head is None:
            asked = "why"
        return AnswerType(form, opening, head, is_noun=form == "count" or not is_bare, asked=asked)

    if counting := question.matching(grammar.queries.count):
        return request("count", counting[0], counting.stop)
    if requests := [request(*each) for each in _openings(question, first, skipped)]:
        # In "the books which Ann wrote are on which shelf", the first is a relative pronoun.
        return next((each for each in requests if each.form != "which" or each.head is not None), requests[0])
    if whose := question.select([first], words.whose):
        return AnswerType("who", whose[0], asked="who")
    if question.has((i for i in question.whole if i not in skipped), grammar.question_words - words.whose):
        return None
    some = question.matching(words.any)
    if some and question.follows(some.start, grammar.without | grammar.negations):
        some = range(0)
    if some and question.says(question.whole[some.stop :][:1], small_words(question.language).somebody):
        return AnswerType("who", some.stop, asked="who")
    if some and (found := request("which", some.start, some.stop)).head is not None:
        return replace(found, is_noun=True)
    keywords = AnswerType("keywords", head=_head(question, first, skipped, mentions))
    is_long = question.is_asked(first) and len(question.words) - len(harmless) > 4
    is_phrase = keywords.head is not None and not question.has(
        question.whole[first:], words.finite | grammar.alternatives
    )
    is_phrase &= not grammar.verb_comes_last or question.has([first], grammar.articles)
    return (
        AnswerType("whether")
        if question.has([first], grammar.affirmations) or (is_long and not is_phrase)
        else keywords
    )


def _openings(question: ParsedQuestion, first: int, skipped: set[int]) -> Iterator[tuple[Form, int, int]]:
    """Each question word's form and position, and where its noun phrase starts: past the end if it takes none."""
    grammar, queries = question.grammar, question.grammar.queries
    asking = question.matching(PatternWords.load(question.language).asking)
    order = question.matching(queries.listing, question.whole[first:]) or question.matching(queries.listing) or asking
    follows = [i for i in question.whole[order.stop :] if i not in skipped][:1]
    if order and not question.has(follows, grammar.question_words | grammar.conjunctions):
        yield "which", order.start, order.stop
    for i in (i for i in question.whole if i not in skipped):
        for form in (form for form in _QUESTION_WORDS if question.has([i], getattr(queries, form))):
            is_defined = question.has(question.whole[i + 1 :][:1], queries.copulas | grammar.definite)
            has_head = form in ("which", "how") or (form == "who" and is_defined)
            yield form, i, i + 1 if has_head else len(question.words)


def _head(question: ParsedQuestion, start: int, skipped: set[int], mentions: Mentions) -> int | None:
    """The first word of the noun phrase that the ontology knows, or the noun that this word only describes."""
    grammar, queries, unknown = question.grammar, question.grammar.queries, None
    passable = grammar.articles | grammar.others | queries.copulas | queries.of | queries.vague | queries.persons

    def is_noun(i: int) -> bool:
        strength = mentions.best(i, "class", "property")
        is_rather = strength > max(PARTIAL, mentions.best(i, "relation")) or (
            mentions.best(i, "class") == WHOLE and not question.after(i)
        )
        return i not in skipped and is_rather

    def is_plural(i: int) -> bool:
        """In "which books print ...", the next word is a verb."""
        is_class = mentions.best(i, "class") >= PARTIAL and mentions.best(i + 1, "class") < WHOLE
        return is_class and any(f"{each}s" == question.words[i] for each in lemmas(question.words[i], "en"))

    for i in (i for i in question.whole[start:] if i not in skipped):
        if mentions.best(i) >= PARTIAL:
            while queries.head_comes_last and is_noun(i + 1) and not is_plural(i):
                i += 1
            # The "gedruckte" of "welches von Inkwell gedruckte Buch".
            is_participle = grammar.verb_comes_last and mentions.best(i, "class") < PARTIAL and i > start
            return i + (is_participle and question.as_written[i].islower() and mentions.best(i + 1, "class") == WHOLE)
        if question.has([i], passable) and unknown is None:
            continue
        if not question.content([i]):
            break
        unknown = i
    return unknown
