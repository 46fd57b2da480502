"""Finds the entities that a question names: identifiers first, then names and aliases, then near spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agent.language.words import SAME, TYPO, closest, fold, likeness, words
from agent.understanding.lexicon import Lexicon, Name
from agent.understanding.parsing import ParsedQuestion
from graph_schema.ontology import Ontology
from graph_schema.service_desk import ERROR_CODE

Method = Literal["identifier", "name", "fuzzy", "semantic", "chosen"]

_CODE_WORDS = 6
_BARE_NUMBER = 0.75
_CODE_SHAPE = re.compile(r"(?<![\w-])(?:[A-Za-z]+(?:[-_]?\d{2,})+|0x[0-9A-Fa-f]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?!\w)")


@dataclass(frozen=True)
class Anchor:
    key: str
    type: str
    method: Method
    confidence: float
    span: range = range(0)


def find_anchors(question: ParsedQuestion, lexicon: Lexicon) -> list[Anchor]:
    """A name that lies inside a longer one does not count."""
    found = [*_identifiers(question, lexicon), *_bare_numbers(question, lexicon)]
    coded = {key for keys in lexicon.by_code.values() for key in keys}
    for start, word in enumerate(question.words):
        for name in dict.fromkeys(lexicon.names_with(word, question.language)):
            if anchor := _match(name, start, question, lexicon):
                is_code = name.key in coded and "".join(name.words) in lexicon.by_code
                found += [] if is_code else [anchor]
    kept: list[Anchor] = []
    for anchor in sorted(found, key=lambda a: (-len(a.span), -a.confidence, a.span.start, a.key)):
        if not any(_outranks(other, anchor) for other in kept):
            kept.append(anchor)
    return sorted(kept, key=lambda anchor: (anchor.span.start, anchor.key))


def unknown_codes(question: ParsedQuestion, anchors: list[Anchor], ontology: Ontology) -> list[str]:
    """Identifiers that name nothing visible, as written. No neighbour may stand in for them."""
    patterns = [_CODE_SHAPE, *(re.compile(c.identifier) for c in ontology.classes.values() if c.identifier)]
    taken = [question.spans[i] for anchor in anchors for i in anchor.span]
    matches = (match for pattern in patterns for match in pattern.finditer(question.text))
    free = (m[0] for m in matches if not any(m.start() < end and start < m.end() for start, end in taken))
    return list(dict.fromkeys(free))


def looks_like_known_code(code: str, lexicon: Lexicon) -> bool:
    """Whether it starts as a visible identifier does."""

    def family(text: str) -> str:
        start = re.match(r"0x|[^\W\d_]*", fold(text))
        return start[0] if start else ""

    keys = (key for keys in lexicon.by_code.values() for key in keys)
    return any(family(name) == family(code) for key in keys for name in lexicon.names(key))


def _identifiers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    for start in question.whole:
        for end in question.whole[start : start + _CODE_WORDS]:
            span = range(start, end + 1)
            for key in lexicon.by_code.get("".join(question.words[i] for i in span), ()):
                if _is_whole_code(question, span):
                    yield Anchor(key, lexicon.type(key), "identifier", 1.0, span)


def _bare_numbers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    """A code without its letters, if only one code has this number and nothing marks it as an amount."""
    error_class = lexicon.ontology.classes.get(ERROR_CODE)
    error_words = words(" ".join(error_class.phrases)) if error_class else []
    for position, number in enumerate(question.words):
        span = range(position, position + 1)
        if not (number.isdigit() and len(number) >= 3 and _is_whole_code(question, span)):
            continue
        previous = question.words[position - 1] if position else ""
        is_announced = bool(previous) and closest(previous, error_words, question.language) > 0
        may_be_amount = question.modal is not None or question.content(question.after(span)[:1])
        keys = [key for code, keys in lexicon.by_code.items() if re.sub(r"^\D+", "", code) == number for key in keys]
        has_other_prefix = len(previous) == 1 or (position > 0 and question.gap_before(position) == "-")
        if len(keys) == 1 and not has_other_prefix and (is_announced or not may_be_amount):
            yield Anchor(keys[0], lexicon.type(keys[0]), "identifier", _BARE_NUMBER, span)


def _is_whole_code(question: ParsedQuestion, span: range) -> bool:
    """AB-12 is not what AB-12-3, AB-12.3, AB-12-C or AB-12_old names."""

    def runs_on(joint: int, other: int) -> bool:
        gap, word = question.gap_before(joint), question.written(range(other, other + 1))
        return gap == "_" or (gap in ("-", ".") and (word.isdigit() or word.isupper()))

    joints = ((span.start, span.start - 1), (span.stop, span.stop))
    return not any(runs_on(joint, other) for joint, other in joints if other in question.whole)


def _match(name: Name, start: int, question: ParsedQuestion, lexicon: Lexicon) -> Anchor | None:
    span = range(start, start + len(name.words))
    if span.stop > len(question.words):
        return None
    score = min(likeness(question.words[i], word, question.language) for i, word in zip(span, name.words, strict=True))
    # An acronym that is also a common word counts only where its capitals stand out.
    stands_out = name.text.isupper() and question.written(span) == name.text and not question.text.isupper()
    if score < TYPO or not (question.content(span) or stands_out):
        return None
    return Anchor(name.key, lexicon.type(name.key), "name" if score == SAME else "fuzzy", score, span)


def _outranks(kept: Anchor, other: Anchor) -> bool:
    if not set(other.span) <= set(kept.span):
        return False
    return len(other.span) < len(kept.span) or other.confidence < kept.confidence or other.key == kept.key
