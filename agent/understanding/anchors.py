"""Finds the entities that a question names: identifiers first, then names and aliases, then near spellings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from agent.language import signatures
from agent.language.words import closest, fold, words
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.spellings import INFLECTED, find_spellings, is_whole_code, spans_of
from graph_schema.ontology import Ontology
from graph_schema.service_desk import ERROR_CODE

Method = Literal["identifier", "name", "fuzzy", "part", "semantic", "chosen"]

_CODE_WORDS = 6
_BARE_NUMBER = 0.75
_PART_OF_A_NAME = 0.8
_MOST_NAMESAKES = 5
_CODE_SHAPE = re.compile(
    r"(?<![\w-])(?:[A-Za-z]+[-_]?\d{2,}(?:[-_]\d+)*|0x[0-9A-Fa-f]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?!\w)"
)


@dataclass(frozen=True)
class Anchor:
    key: str
    type: str
    method: Method
    confidence: float
    span: range = range(0)


def find_anchors(question: ParsedQuestion, lexicon: Lexicon) -> list[Anchor]:
    """A name that lies inside a longer one does not count. One that several entities have gives them all."""
    found = [*_identifiers(question, lexicon), *_bare_numbers(question, lexicon)]
    found += [
        Anchor(each.name.key, each.name.type, "name" if each.score >= INFLECTED else "fuzzy", each.score, each.span)
        for each in find_spellings(question, lexicon)
        if each.name.key
    ]
    kept: list[Anchor] = []
    for anchor in sorted(found, key=lambda a: (-len(a.span), -a.confidence, a.span.start, a.key)):
        if not any(_outranks(other, anchor) for other in kept):
            kept.append(anchor)
    lexicon.entities.load(anchor.key for anchor in kept)
    return sorted(kept, key=lambda anchor: (anchor.span.start, anchor.key))


def anchors_by_part(question: ParsedQuestion, positions: Iterable[int], lexicon: Lexicon) -> list[Anchor]:
    """The entities of whose names one of these words is a part, as a surname is, if they are few."""
    wanted = {signatures.part(question.words[i]): i for i in positions}
    return [
        Anchor(key, kind, "part", _PART_OF_A_NAME, range(wanted[signature], wanted[signature] + 1))
        for signature, names in (lexicon.first_under(wanted, _MOST_NAMESAKES + 1) if wanted else {}).items()
        if len(names) <= _MOST_NAMESAKES
        for key, kind in dict.fromkeys((name.key, name.type) for name in names)
    ]


def unknown_codes(question: ParsedQuestion, anchors: list[Anchor], ontology: Ontology) -> list[str]:
    """Identifiers that name nothing visible, as written. No neighbour may stand in for them."""
    own = (re.compile(each.identifier) for each in ontology.classes.values() if each.identifier)
    taken = [question.spans[i] for anchor in anchors for i in anchor.span]
    matches = (match for pattern in (_CODE_SHAPE, *own) for match in pattern.finditer(question.text))
    free = (m[0] for m in matches if not any(m.start() < end and start < m.end() for start, end in taken))
    return list(dict.fromkeys(free))


def looks_like_known_code(code: str, lexicon: Lexicon) -> bool:
    """Whether it starts as a visible identifier does."""
    return bool(lexicon.first_under([signatures.code_family(fold(code))], 1))


def _identifiers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    tries = {span: signatures.code([question.words[i] for i in span]) for span in spans_of(question, _CODE_WORDS)}
    filed = lexicon.filed_under(tries.values())
    for span, signature in tries.items():
        numbers = re.findall(r"\d+", question.joined(span))
        for name in filed[signature] if is_whole_code(question, span) else ():
            # AB-1-23 is not AB-12-3, but AB123 may be either.
            if len(numbers) < 2 or numbers == re.findall(r"\d+", name.text):
                yield Anchor(name.key, name.type, "identifier", 1.0, span)


def _bare_numbers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    """A code without its letters, if only one code has this number and nothing marks it as an amount."""
    error_class = lexicon.ontology.classes.get(ERROR_CODE)
    if error_class is None:
        return
    error_words = words(" ".join(error_class.phrases))
    for position, number in enumerate(question.words):
        span, signature = range(position, position + 1), signatures.code_number(number)
        if not (number.isdigit() and len(number) >= 3 and is_whole_code(question, span)):
            continue
        previous = question.words[position - 1] if position else ""
        is_announced = bool(previous) and closest(previous, error_words, question.language) > 0
        may_be_amount = question.modal is not None or question.content(question.after(span)[:1])
        codes = {(name.key, name.type) for name in lexicon.filed_under([signature])[signature]}
        has_other_prefix = len(previous) == 1 or (position > 0 and question.gap_before(position) == "-")
        if len(codes) == 1 and not has_other_prefix and (is_announced or not may_be_amount):
            yield Anchor(*codes.pop(), "identifier", _BARE_NUMBER, span)


def _outranks(kept: Anchor, other: Anchor) -> bool:
    if not set(other.span) <= set(kept.span):
        return False
    return len(other.span) < len(kept.span) or other.confidence < kept.confidence or other.key == kept.key
