"""What a claim must take letter for letter from the sources that it cites: numbers, names, links and quotes."""

import re
import unicodedata
from collections.abc import Iterator

from agent.drafting.free_text.alignment import Aligner, Restated
from agent.drafting.free_text.clauses import Clause, Sentence, tokens
from agent.drafting.free_text.sources import Brief, TaggedSource
from agent.language.words import TYPO, WORD, closest, fold, words
from agent.understanding.anchors import find_anchors
from agent.understanding.parsing import ParsedQuestion

# Addresses, bare domains, mentions, channels and the markup of Slack and Teams.
_LINK = re.compile(r"\S*(?:://|@|[^\W_]\.[^\W\d_]{2}|[<>\[\]#`*])\S*")
_QUOTED = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]")


def _written(cited: list[TaggedSource]) -> str:
    return " ".join(f"{each.window.passage.heading if each.window else ''} {each.text}" for each in cited)


def stray_numbers(restated: Restated) -> Iterator[str]:
    """Also a number of the source that is said of something else there."""
    known = {*tokens(_written(restated.cited)), *(token for each in restated.originals for token in each.tokens)}
    own = (token for token in restated.sentence.tokens if re.match(r"[^@]*\d", token))
    yield from (token for token in own if token not in known)
    if restated.translates:
        yield from set(restated.sentence.numbers).difference(*(each.numbers for each in restated.translates))
        return
    for clause in restated.sentence.clauses:
        nearest = restated.nearest(clause)
        beside = {number for _, each in nearest for number in each.numbers}
        around = {number for original, _ in nearest for number in original.numbers}
        for number in clause.numbers:
            is_elsewhere = any(number in each.numbers for each in restated.originals) and number not in around
            is_swapped = bool(beside and clause.content) and number not in beside
            if (nearest and is_elsewhere) or is_swapped or _is_said_of_another(number, clause, restated):
                yield number
    for original in restated.drawn_on:
        yield from _reversed_ranges(original, restated.sentence.numbers)


def _reversed_ranges(original: Sentence, said: list[str]) -> Iterator[str]:
    """Two numbers with nothing but "to" between them."""
    for first, link, second in zip(original.tokens, original.tokens[1:], original.tokens[2:], strict=False):
        if {first, second} <= set(said) and link not in original.content and said.index(second) < said.index(first):
            yield first


def _is_said_of_another(number: str, clause: Clause, restated: Restated) -> bool:
    """As in "3 copies for 14 days", where each number belongs to the word next to it."""
    for word in _neighbours(number, clause):
        owners = {
            other
            for _, each in restated.nearest(clause)
            for other in each.numbers
            if restated.meanings.get(word, {word}).intersection(_neighbours(other, each))
        }
        if owners and number not in owners:
            return True
    return False


def _neighbours(number: str, clause: Clause) -> list[str]:
    """The word after it, or else the last one before it."""
    position = clause.tokens.index(number)
    units = clause.lists.contrasts.values()
    after = [t for t in clause.tokens[position + 1 :][:1] if t in clause.content or any(u.match(t) for u in units)]
    return after or [token for token in clause.tokens[:position] if token in clause.content][-1:]


def stray_names(restated: Restated, aligner: Aligner, brief: Brief) -> Iterator[str]:
    """Entities of the graph that its sources do not speak of, and words that are written as names."""
    sentence, lexicon = restated.sentence, brief.lexicon
    allowed = aligner.given.union(*(each.keys for each in restated.cited), *(each.keys for each in restated.originals))
    yield from map(brief.called, sorted(sentence.keys - allowed))

    known = set(words(" ".join([_written(restated.cited), *(n for k in allowed for n in lexicon.names(k))])))
    said = ParsedQuestion(sentence.text, sentence.language)
    named = (anchor for anchor in find_anchors(said, lexicon) if anchor.method != "fuzzy")
    if new := [each for each in named if not all(closest(said.words[i], known, said.language) for i in each.span)]:
        # A name in another language is the same entity.
        cited = (ParsedQuestion(each.text, each.language) for each in restated.cited)
        allowed |= {anchor.key for each in cited for anchor in find_anchors(each, lexicon)}
        yield from (said.written(each.span) for each in new if each.key not in allowed)

    for word in WORD.findall(sentence.text)[1:]:
        is_name = word[1:] != word[1:].lower() or (word[0].isupper() and sentence.language != "de")
        is_grammar = fold(word) in sentence.lists.you or fold(word).removesuffix("s") in sentence.lists.calendar
        if is_name and word.isalpha() and not is_grammar and closest(fold(word), known, sentence.language) < TYPO:
            yield word


def stray_links(restated: Restated) -> Iterator[str]:
    text, written = restated.sentence.text, _written(restated.cited)

    def links(within: str) -> set[str]:
        return {link.strip('"“”„«»().,;:!?') for link in _LINK.findall(within)}

    yield from sorted(links(text) - links(written))
    yield from (sign for sign in text if (unicodedata.category(sign)[0] == "S" or sign == "%") and sign not in written)


def stray_quotes(restated: Restated, aligner: Aligner, brief: Brief) -> Iterator[str]:
    names = (name for key in aligner.names.keys.values() for name in brief.lexicon.names(key))
    known = [f" {' '.join(words(text))} " for text in (_written(restated.cited), *names)]
    quoted = _QUOTED.findall(restated.sentence.text)
    yield from (each for each in quoted if not any(f" {' '.join(words(each))} " in text for text in known))
