"""Which way a relation is read. For one from a class to itself the classes cannot tell, so the grammar must."""

import re
from functools import cache

from agent.language.grammar import any_language
from agent.language.grammar import grammar as grammar_of
from agent.language.morphology import lemmas
from agent.language.pattern_words import PatternWords
from agent.language.words import LANGUAGES
from agent.planning.clues import Clues
from agent.planning.mentions import PARTIAL, WHOLE
from agent.planning.vocabulary import Element
from agent.understanding.parsing import ParsedQuestion

_DOER = re.compile(r"\w{3,}(er|or|eur|ore)")


def names_far_end(clues: Clues, position: int, relation: Element) -> bool | None:
    """Whether a noun for a relation names its `to`, as "editor" does for "edited by" and does not for "edits"."""
    question, phrase = clues.question, clues.mentions.phrases[relation][position]
    particle, asked = _particle(phrase.words), question.words[position]
    # The German "von" is both "of" and "by", so the word before it decides.
    is_participle = particle in _passive_particles() and phrase.text[0].islower()
    if particle in PatternWords.load().genitives and not is_participle:
        return False
    if particle:
        # A word that only means much the same may be said of either end.
        is_spelt = clues.mentions.strength(relation, position) == WHOLE
        return particle in _passive_particles() if is_spelt or particle in _passive_particles() else None
    if len(phrase.words) > 1 or asked == phrase.words[0]:
        return True
    language = question.language if lemmas(word := phrase.words[0], question.language) else "en"
    bases = lemmas(word, language) - {word}
    if any(map(_DOER.fullmatch, bases)) and word.endswith("s"):
        return None  # "Mentors" may be a verb or a plural.
    return not any(_is_verb(each, language) for each in bases)


def has_article(question: ParsedQuestion, position: int) -> bool:
    """The "that" of "the firm that owns" is none."""
    grammar = question.grammar
    articles = (grammar.articles | grammar.queries.same) - PatternWords.load(question.language).relatives
    is_lower = grammar.verb_comes_last and question.as_written[position].islower() and not question.text[1:].islower()
    return question.follows(position, articles) and not is_lower


def leads_to_noun(clues: Clues, position: int, relation: Element) -> bool:
    """Whether it is forward that the relation leads to what this noun names. In doubt, it is."""
    is_far = (
        names_far_end(clues, position, relation) if clues.mentions.strength(relation, position) >= PARTIAL else None
    )
    return is_far is not False


def reads_forward(clues: Clues, inner: range, position: int, relation: Element, is_link: bool) -> bool | None:
    """Whether what stands at `inner` is the relation's `from`, or None if that cannot be told."""
    question, start = clues.question, position
    while clues.mentions.are_one_phrase(start - 1, start):
        start -= 1
    counts = (each.words.stop for each in clues.markers if each.kind != "denying" and each.words.stop <= start)
    is_counted = any(not question.content(range(stop, start)) for stop in counts)
    if clues.mentions.strength(relation, position) >= PARTIAL:
        if is_link or is_counted:
            return names_far_end(clues, position, relation)
        is_the_noun = _is_the_noun(clues, inner, start, position)
        if is_the_noun or has_article(question, start):
            is_far = names_far_end(clues, position, relation)
            return None if is_far is None else is_far != is_the_noun
    return _of_a_verb(clues, inner, position, relation)


def _is_the_noun(clues: Clues, inner: range, start: int, position: int) -> bool:
    """Whether `inner` is what the noun names: "whose editor is X", "who has X as editor", "who is X the editor of"."""
    question, grammar = clues.question, clues.question.grammar
    own, opening = PatternWords.load(question.language), clues.request.opening
    lead = question.skip(question.before(start), grammar.articles)[-1:]
    if question.has(lead, own.whose):
        return inner.start > position
    if question.has(lead, own.as_):
        return inner.stop <= start
    is_fronted = question.follows(opening, own.genitives) and question.has(question.whole, grammar.queries.copulas)
    return is_fronted or (question.has(question.after(position)[:1], own.genitives) and inner.stop <= start)


def _of_a_verb(clues: Clues, inner: range, position: int, relation: Element) -> bool | None:
    question, opening = clues.question, clues.request.opening
    grammar, queries = question.grammar, question.grammar.queries
    phrase, asked = clues.mentions.phrases[relation][position].words, question.words[position]
    particle, is_after = _particle(phrase), inner.start > position
    lead = question.skip(question.before(inner.start), grammar.articles - queries.of)
    lead = [i for i in lead if not any(i in each.words for each in clues.degrees)][-1:]
    if particle and particle in question.joined([*lead, *range(position, inner.start)]).split():
        return False
    if particle and particle in question.joined(i for i in question.whole if i not in inner).split():
        return True
    # A word that is merely related may well mean the reverse.
    if clues.mentions.strength(relation, position) < PARTIAL:
        return None
    # "Who supervises Ann", where the phrase is "supervised by" or "supervisor".
    if particle in _passive_particles() or (_DOER.fullmatch(phrase[-1]) and not asked.startswith(phrase[-1])):
        if question.has(lead, queries.by) or question.follows(opening, queries.by):
            return not question.has(lead, queries.by)
        if not grammar.verb_comes_last:
            return is_after
        # In German only the case tells: "wer betreut Ann" and "wen betreut Ann".
        return not question.has([opening], queries.oblique) if question.has([opening], queries.who) else None
    if particle:
        if question.has(lead, grammar.prepositions):
            return question.has(lead, queries.by - queries.of)
        return True if question.follows(opening, grammar.prepositions) else None
    if (is_after and question.has(lead, queries.of)) or question.has(lead, queries.by):
        return True
    if question.has([opening, *question.whole[position + 1 :][:1]], queries.by):
        return False  # "Ann is supervised by whom".
    if not grammar.verb_comes_last:
        return not is_after or question.has([opening], queries.oblique)
    return question.has([opening], queries.oblique) if question.has([opening], queries.who) else None


def _is_verb(lemma: str, language: str) -> bool:
    """English has no ending for its infinitive, but a noun for who does it."""
    if language != "en":
        return re.search(f"(?:{PatternWords.load(language).infinitive})$", lemma) is not None
    return any(lemmas(lemma.removesuffix("e") + ending, language) for ending in ("er", "or"))


def _particle(phrase: list[str]) -> str | None:
    return phrase[-1] if phrase[-1] in any_language().prepositions else None


@cache
def _passive_particles() -> frozenset[str]:
    return frozenset[str]().union(*(grammar_of(each).queries.by for each in LANGUAGES))
