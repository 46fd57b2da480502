"""Finds the indexed names and property values that stand in a question, however they are inflected, cut or mistyped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent.language import signatures
from agent.language.grammar import key_words
from agent.language.words import SAME, TYPO, fold, is_spelling_of, likeness
from agent.stores.names import Name
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion

# Just under SAME, so that a name as it is written outranks its neighbour with another ending.
INFLECTED = 0.99
_SHORTEST_MEMBER = 4


@dataclass(frozen=True)
class NameOccurrence:
    name: Name
    span: range
    score: float


def find_spellings(question: ParsedQuestion, lexicon: Lexicon) -> list[NameOccurrence]:
    spans = list(spans_of(question, signatures.SHAPED_WORDS))
    tries = {
        span: [*signatures.spelled(_words(question, span)), signatures.joined(_words(question, span))] for span in spans
    }
    members = {i: list(_first_members(question, i, lexicon)) for i in question.content(question.whole)}
    filed = lexicon.filed_under(each for wanted in (*tries.values(), *members.values()) for each in wanted)
    found = [
        _word_by_word(name, span.start, question) or _cut_differently(name, span, question)
        for span, wanted in tries.items()
        for name in dict.fromkeys(name for signature in wanted for name in filed[signature])
    ]
    found += [
        NameOccurrence(name, range(i, i + 1), TYPO) for i in members for each in members[i] for name in filed[each]
    ]
    return list(dict.fromkeys(each for each in found if each and _stands_alone(each, question)))


def spans_of(question: ParsedQuestion, longest: int) -> Iterator[range]:
    return (range(start, end + 1) for start in question.whole for end in question.whole[start : start + longest])


def is_whole_code(question: ParsedQuestion, span: range) -> bool:
    """AB-12 is not what AB-12-3, AB-12.3, AB-12-C or AB-12_old names."""

    def runs_on(joint: int, other: int) -> bool:
        gap, word = question.gap_before(joint), question.written(range(other, other + 1))
        return gap == "_" or (gap in ("-", ".") and (word.isdigit() or word.isupper()))

    joints = ((span.start, span.start - 1), (span.stop, span.stop))
    return not any(runs_on(joint, other) for joint, other in joints if other in question.whole)


def _words(question: ParsedQuestion, span: range) -> list[str]:
    return question.words[span.start : span.stop]


def _word_by_word(name: Name, start: int, question: ParsedQuestion) -> NameOccurrence | None:
    span = range(start, start + len(name.words))
    if span.stop > len(question.words):
        return None
    if _words(question, span) == name.words:
        return NameOccurrence(name, span, SAME)
    pairs = [(asked, word, question.language) for asked, word in zip(_words(question, span), name.words, strict=True)]
    if not all(is_spelling_of(*pair) for pair in pairs):
        return None
    return NameOccurrence(name, span, min(INFLECTED, *(likeness(*pair) for pair in pairs)))


def _cut_differently(name: Name, span: range, question: ParsedQuestion) -> NameOccurrence | None:
    """ "Tier1" is "Tier 1", but "Tier 1 2" is not "Tier 12", and "a team" is not "Ateam"."""
    asked = _words(question, span)
    has_same_numbers = re.findall(r"\d+", " ".join(asked)) == re.findall(r"\d+", " ".join(name.words))
    is_same = "".join(asked) == "".join(name.words) and len(question.content(span)) == len(span)
    return NameOccurrence(name, span, INFLECTED) if is_same and has_same_numbers else None


def _first_members(question: ParsedQuestion, position: int, lexicon: Lexicon) -> Iterator[str]:
    """A German compound can be a name followed by a class, or by "case"."""
    word = question.words[position]
    if not question.grammar.verb_comes_last or len(word) < 2 * _SHORTEST_MEMBER:
        return
    said = (
        text for name, each in lexicon.ontology.classes.items() for text in (name, *each.labels.values(), *each.phrases)
    )
    nouns = {fold(noun) for text in said for noun in key_words(text)[-1:] if len(noun) >= _SHORTEST_MEMBER}
    for last in nouns | question.grammar.cases:
        if found := re.fullmatch(f"(.{{{_SHORTEST_MEMBER},}}){re.escape(last)}(e|en|n|s)?", word):
            yield from (signatures.joined([found[1].removesuffix(link)]) for link in ("", "s", "n", "en"))


def _stands_alone(spelling: NameOccurrence, question: ParsedQuestion) -> bool:
    name, span = spelling.name, spelling.span
    if (name.words[0].isdigit() or name.words[-1].isdigit()) and not is_whole_code(question, span):
        return False
    # An acronym that is also a common word counts only where its capitals stand out.
    stands_out = name.text.isupper() and question.written(span) == name.text and not question.text.isupper()
    return bool(question.content(span)) or stands_out
