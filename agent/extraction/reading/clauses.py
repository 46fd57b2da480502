"""Divides a sentence into its main clause and the clauses that qualify it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from agent.extraction.reading.cues import cues
from agent.extraction.reading.spans import TokenSpan
from agent.language.grammar import grammar

Kind = Literal["main", "condition", "unless", "concession", "aside", "relative"]

# Of two that open at one word the first counts: "even if" holds an "if".
_OPENERS: tuple[Kind, ...] = ("concession", "unless", "condition", "aside", "relative")
_GERMAN_VERB = re.compile(r"\w+(t|en|rn|ln)|sind|kann|darf|muss|will|war|wird|wurde|ware|sollte")


@dataclass
class Clauses:
    main: TokenSpan
    conditions: list[TokenSpan] = field(default_factory=list)
    unless: list[TokenSpan] = field(default_factory=list)
    concessions: list[TokenSpan] = field(default_factory=list)
    relatives: list[TokenSpan] = field(default_factory=list)


def divide(sentence: TokenSpan, language: str) -> Clauses:
    clauses = Clauses(sentence[:0])
    lists = {
        "condition": clauses.conditions,
        "unless": clauses.unless,
        "concession": clauses.concessions,
        "relative": clauses.relatives,
    }
    own = cues(language)
    before: Kind = "main"
    for kind, segment in _segments(sentence, language):
        has_verb = clauses.main.find(own.finite, own.permits, own.forbids) is not None
        if kind == "main" and before not in ("main", "relative") and has_verb and not _ends_main(segment, language):
            # A list goes on: "if A, B and C".
            if before in lists:
                lists[before][-1] += segment
            continue
        verb = _verb_of_main(segment, language) if kind in ("relative", "concession") and not has_verb else None
        if verb:
            # No comma ends it: "those who have passed may".
            clauses.main += segment[verb:]
            segment = segment[:verb]
        if kind == "main":
            clauses.main += segment
        elif kind in lists:
            lists[kind].append(segment)
        before = "main" if verb else kind
    for each in lists.values():
        each[:] = [clause for clause in each if clause.text]
    return clauses


def _segments(sentence: TokenSpan, language: str) -> Iterator[tuple[Kind, TokenSpan]]:
    """Cut at commas and at the words that open a clause, which are left out."""
    own = cues(language)
    openers: dict[int, tuple[Kind, int]] = {}
    taken: set[int] = set()
    for kind in _OPENERS:
        for found in sentence.find_all(getattr(own, kind)):
            if not taken & set(found) and (kind != "relative" or _is_relative(sentence, found.start, language)):
                openers[found.start] = (kind, found.stop)
                taken |= set(found)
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
    starts = sorted({0, *openers, *(at for at in commas if at + 1 not in openers)})
    for start, end in zip(starts, [*starts[1:], len(sentence)], strict=True):
        kind, first = openers.get(start, ("main", start))
        if start == 0 and kind == "main" and language == "de" and _opens_with_verb(sentence, end):
            kind = "condition"
        yield kind, sentence[first:end]


def _is_relative(sentence: TokenSpan, at: int, language: str) -> bool:
    """German's relative pronouns are also its articles, but their clause ends in a finite verb."""
    if language != "de":
        return True
    clause = sentence[at:].split(",")[0]
    last = clause.words[-1]
    is_infinitive = "zu" in clause.words[-2:] or re.search(r"\wzu\w+en$", last)
    return not (is_infinitive or clause.is_capitalised(-1)) and _GERMAN_VERB.fullmatch(last) is not None


def _opens_with_verb(sentence: TokenSpan, comma: int) -> bool:
    """German needs no "if": "Liegt A vor, darf B"."""
    words, own, general = sentence.words, cues("de"), grammar("de")
    if comma < 2 or comma + 2 >= len(words) or words[comma] != "," or sentence.is_capitalised(comma + 1):
        return False
    if words[0] in general.articles | general.prepositions | own.everyone or (
        sentence[1:comma].has(own.finite) and (not sentence.opens_with(own.finite) and "und" not in words[:comma])
    ):
        return False
    following = words[comma + 1]
    is_verb = _GERMAN_VERB.fullmatch(following) and following not in general.articles | general.prepositions
    return bool(_GERMAN_VERB.fullmatch(words[0]) and (following in ("so", "dann") or is_verb))


def _ends_main(segment: TokenSpan, language: str) -> bool:
    """After a clause that is set into it, a German main clause goes on to its verb."""
    return language == "de" and "zu" in segment.words[-2:]


def _verb_of_main(segment: TokenSpan, language: str) -> int | None:
    own = cues(language)
    cue = segment.find(own.permits, own.enables, own.forbids, own.obliges)
    if cue is None or (language == "de" and cue.stop == len(segment)):
        return None
    verbs = [found.start for found in segment[: cue.stop].find_all(own.finite) if found.start >= cue.start - 3]
    return min(verbs, default=cue.start) or None
