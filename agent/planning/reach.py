"""Which words a denial or a count is about."""

from agent.planning.clues import Clues
from agent.planning.markers import Marker
from agent.planning.mentions import PARTIAL
from agent.planning.subjects import is_noun

_TO_RELATIVE = 3


def reach_of(marker: Marker, clues: Clues) -> set[int]:
    """Without the marker's own words. Empty where that cannot be told."""
    question, grammar, stop = clues.question, clues.question.grammar, _stop(marker, clues)
    # In "not A and B", either both are denied, or one.
    following = question.skip(question.whole[stop + 1 :], grammar.articles | grammar.prepositions)[:1]
    if question.has(question.whole[stop:][:1], grammar.both) and any(i in clues.named for i in following):
        return set()
    marked = (each.words for each in clues.markers if each.words.start in marker.words)
    return set(clues.words.intersection(range(_start(marker, clues), stop)).difference(*marked))


def _start(marker: Marker, clues: Clues) -> int:
    """It reaches back to the verb in "prints no books", and to the subject in "books that Ann did not edit"."""
    question, own, start = clues.question, clues.small_words, marker.words.start
    while marker.kind not in ("without", "excepting") and (before := clues.words.intersection(question.before(start))):
        last = max(before)
        gap = range(last + 1, start)
        if question.has(gap, own.relatives) or any(last in each.words for each in clues.markers):
            break
        if phrase := _named_phrase(last, clues):
            if not _is_subject(phrase, gap, marker, clues):
                break
            start = phrase.start
        elif _is_verb(last, clues) and not question.has(gap, own.finite):
            start = last
        else:
            break
    return start


def _named_phrase(last: int, clues: Clues) -> range | None:
    """The name, with its links, that ends in this word. What is asked for is no part of it."""
    for chain in (clues.chains[readings[0].span] for readings in clues.names):
        phrase = chain.phrase(len(chain.links))
        phrase = chain.owner if clues.request.head in phrase else phrase
        if last in phrase:
            return phrase
    return None


def _is_subject(phrase: range, gap: range, marker: Marker, clues: Clues) -> bool:
    question, grammar = clues.question, clues.question.grammar
    if grammar.verb_comes_last:  # All between the first verb and "nicht".
        return marker.kind == "denying" and not question.has(gap, clues.small_words.finite)
    lead = question.skip(question.before(phrase.start), grammar.definite)[-1:]
    is_object = question.has(lead, grammar.prepositions | grammar.which) or any(_is_verb(i, clues) for i in lead)
    return not is_object and (marker.kind == "denying" or grammar.queries.adjective_follows)


def _stop(marker: Marker, clues: Clues) -> int:
    """The end of the clause. In a phrase about the subject, it is the verb that comes after that phrase."""
    question, grammar, own, end = clues.question, clues.question.grammar, clues.small_words, marker.words.stop
    later = (each.words.start for each in clues.markers if each.words.start >= end and each.kind != "counting")
    stop = min((*later, question.clause_of(end - 1).stop))
    lead = range(clues.request.opening + 1, marker.words.start)[-_TO_RELATIVE:]
    if marker.kind not in ("without", "excepting") and not question.has(lead, own.relatives):
        return stop
    small = grammar.articles | grammar.prepositions | own.relatives | own.possessive
    for i in (
        i for i in range(end, stop) if clues.words.intersection(range(end, i)) and not question.follows(i, small)
    ):
        is_participle = question.words[i].endswith(tuple(own.participles))
        if question.has([i], own.finite) or (_is_verb(i, clues) and not is_participle):
            return i
    return stop


def _is_verb(position: int, clues: Clues) -> bool:
    is_relation = clues.mentions.best(position, "relation") >= PARTIAL
    return is_relation and position not in clues.named and not is_noun(clues, position)
