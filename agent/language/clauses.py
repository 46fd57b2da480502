"""Cuts words into clauses, and divides a document's sentence into its main clause and those that qualify it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from agent.language.cues import cues
from agent.language.grammar import grammar
from agent.language.spans import TokenSpan

_Kind = TypeVar("_Kind")

# Of two that open at one word the first counts: "even if" holds an "if".
_OPENERS = ("concession", "unless", "condition", "aside", "relative")


def choose_openers(candidates: Iterable[tuple[_Kind, range]]) -> dict[int, tuple[_Kind, int]]:
    """By where each starts: its kind of clause, and where it ends. Of two that overlap, the earlier given counts."""
    openers, taken = dict[int, tuple[_Kind, int]](), set[int]()
    for kind, span in candidates:
        if taken.isdisjoint(span):
            openers[span.start] = kind, span.stop
            taken.update(span)
    return openers


def cut(length: int, breaks: Iterable[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise([*sorted({0, *breaks}), length])]


def split_clauses(
    length: int, breaks: Iterable[int], openers: Mapping[int, tuple[_Kind, int]], plain: _Kind
) -> Iterator[tuple[_Kind, range]]:
    """Each clause's kind, which is `plain` without an opener, and its words after the opener."""
    for clause in cut(length, [*breaks, *openers]):
        kind, first = openers.get(clause.start, (plain, clause.start))
        yield kind, range(first, clause.stop)


@dataclass(frozen=True)
class Clauses:
    main: TokenSpan
    conditions: list[TokenSpan]
    unless: list[TokenSpan]
    concessions: list[TokenSpan]
    relatives: list[TokenSpan]


def divide(sentence: TokenSpan, language: str) -> Clauses:
    own, main, before = cues(language), sentence[:0], "main"
    found: dict[str, list[TokenSpan]] = {kind: [] for kind in _OPENERS}
    for kind, segment in _segments(sentence, language):
        has_verb = main.find(own.finite, own.permits, own.forbids) is not None
        # After a clause that is set into it, a German main clause goes on to its verb.
        ends_main = language == "de" and "zu" in segment.words[-2:]
        if kind == "main" and before not in ("main", "relative") and has_verb and not ends_main:
            found[before][-1] += segment  # A list goes on: "if A, B and C".
        elif kind == "main":
            main, before = main + segment, kind
        elif kind in ("relative", "concession") and not has_verb and (verb := _verb_of_main(segment, language)):
            # No comma ends it: "those who have passed may".
            found[kind].append(segment[:verb])
            main, before = main + segment[verb:], "main"
        else:
            found[before := kind].append(segment)
    kinds = ("condition", "unless", "concession", "relative")
    return Clauses(main, *([clause for clause in found[kind] if clause.text] for kind in kinds))


def _segments(sentence: TokenSpan, language: str) -> Iterator[tuple[str, TokenSpan]]:
    """Cut at commas and at the words that open a clause, which are left out."""
    found = ((kind, span) for kind in _OPENERS for span in sentence.find_all(getattr(cues(language), kind)))
    openers = choose_openers(
        (kind, span) for kind, span in found if kind != "relative" or _is_relative(sentence[span.start :], language)
    )
    taken = {at for start, (_, stop) in openers.items() for at in range(start, stop)}
    commas = {at for at, word in enumerate(sentence.words) if word == "," and at not in taken}
    for start, (kind, first) in sorted(openers.items()):
        if kind in ("condition", "unless") and first in commas and start in openers:
            if first + 1 not in openers:
                # An insertion ends no clause: "if, after probation, the manager agrees".
                commas -= set(sorted(at for at in commas if at >= first)[:2])
            elif openers[first + 1][0] == "condition":
                # One opener in two words: "except, if".
                openers[start] = (kind, openers.pop(first + 1)[1])
                commas.remove(first)
    for kind, span in split_clauses(len(sentence), (at for at in commas if at + 1 not in openers), openers, "main"):
        is_inverted = span.start == 0 and language == "de" and _opens_with_verb(sentence, span.stop)
        yield "condition" if is_inverted else kind, sentence[span.start : span.stop]


def _is_relative(rest: TokenSpan, language: str) -> bool:
    """German's relative pronouns are also its articles, but their clause ends in a finite verb."""
    clause = rest.split(",")[0]
    is_infinitive = "zu" in clause.words[-2:] or re.search(r"\wzu\w+en$", clause.words[-1])
    ends_in_verb = not (is_infinitive or clause.is_capitalised(-1)) and clause[-1:].has(cues(language).verb_form)
    return language != "de" or ends_in_verb


def _opens_with_verb(sentence: TokenSpan, comma: int) -> bool:
    """German needs no "if": "Liegt A vor, darf B"."""
    words, own, small = sentence.words, cues("de"), grammar("de").articles | grammar("de").prepositions
    if comma < 2 or comma + 2 >= len(words) or words[comma] != "," or sentence.is_capitalised(comma + 1):
        return False
    may_have_two_verbs = sentence.opens_with(own.finite) or "und" in words[:comma]
    if words[0] in small | own.everyone or (sentence[1:comma].has(own.finite) and not may_have_two_verbs):
        return False
    is_verb = own.verb_form.match(words[comma + 1]) and words[comma + 1] not in small
    return bool(sentence.opens_with(own.verb_form) and (is_verb or words[comma + 1] in ("so", "dann")))


def _verb_of_main(segment: TokenSpan, language: str) -> int | None:
    own = cues(language)
    cue = segment.find(own.permits, own.enables, own.forbids, own.obliges)
    if cue is None or (language == "de" and cue.stop == len(segment)):
        return None
    verbs = [found.start for found in segment[: cue.stop].find_all(own.finite) if found.start >= cue.start - 3]
    return min(verbs, default=cue.start)
