"""Finds the entities and values that a question names: by identifier, or by a name in any spelling."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from agent.language import signatures
from agent.language.grammar import any_language, detect_language, key_words
from agent.language.words import SAME, TYPO, closest, fold, is_spelling_of, likeness, words
from agent.stores.names import Name
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.ontology import Ontology
from graph_schema.service_desk import ERROR_CODE

Method = Literal["identifier", "name", "fuzzy", "part", "semantic", "chosen"]

# Confidences. The first is just under SAME, so that a name as it is written outranks its neighbour with another ending.
_INFLECTED, _PART_OF_A_NAME, _BARE_NUMBER = 0.99, 0.8, 0.75
_CODE_WORDS = 6
_MOST_NAMESAKES = 5
_SHORTEST_MEMBER = 4
_CODE_SHAPE = r"(?<![\w-])(?:[A-Za-z]+[-_]?\d{2,}(?:[-_]\d+)*|0x[0-9A-Fa-f]+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?!\w)"


@dataclass(frozen=True)
class Anchor:
    key: str
    type: str
    method: Method
    confidence: float
    span: range = range(0)


@dataclass(frozen=True)
class NameOccurrence:
    name: Name
    span: range
    score: float


def find_anchors(question: ParsedQuestion, lexicon: Lexicon) -> list[Anchor]:
    """A name that lies inside a longer one does not count. One that several entities have gives them all."""
    if (said := (question.text, question.language)) not in lexicon.anchors:
        lexicon.anchors[said] = _anchors(question, lexicon)
    return list(lexicon.anchors[said])


def _anchors(question: ParsedQuestion, lexicon: Lexicon) -> list[Anchor]:
    found = [*_identifiers(question, lexicon), *_bare_numbers(question, lexicon)]
    found += [
        Anchor(each.name.key, each.name.type, "name" if each.score >= _INFLECTED else "fuzzy", each.score, each.span)
        for each in find_spellings(question, lexicon)
        if each.name.key
    ]
    anchors: list[Anchor] = []
    for anchor in sorted(found, key=lambda a: (-len(a.span), -a.confidence, a.span.start, a.key)):
        if not any(_outranks(other, anchor) for other in anchors):
            anchors.append(anchor)
    lexicon.entities.load(anchor.key for anchor in anchors)
    return sorted(anchors, key=lambda anchor: (anchor.span.start, anchor.key))


def anchors_by_part(question: ParsedQuestion, positions: Iterable[int], lexicon: Lexicon) -> list[Anchor]:
    """The entities of whose names one of these words is a part, as a surname is, if they are few."""
    wanted = {signatures.part(question.words[i]): range(i, i + 1) for i in positions}
    found = [
        Anchor(key, kind, "part", _PART_OF_A_NAME, wanted[signature])
        for signature, names in (lexicon.first_under(wanted, _MOST_NAMESAKES + 1) if wanted else {}).items()
        if len(names) <= _MOST_NAMESAKES
        for key, kind in dict.fromkeys((name.key, name.type) for name in names)
    ]
    # Two parts in a row, such as a first name and a surname without what lies between them, are one name.
    pairs = ((a, b) for a in found for b in found if a.key == b.key and a.span.stop == b.span.start)
    joined = [replace(a, span=range(a.span.start, b.span.stop)) for a, b in pairs]
    return [*joined, *(each for each in found if not any(each.span.start in other.span for other in joined))]


def unknown_codes(question: ParsedQuestion, anchors: list[Anchor], ontology: Ontology) -> list[str]:
    """Identifiers that name nothing visible, as written. No neighbour may stand in for them."""
    shapes = (_CODE_SHAPE, *(each.identifier for each in ontology.classes.values() if each.identifier))
    taken = {i for anchor in anchors for i in anchor.span}
    matches = (match for shape in shapes for match in re.finditer(shape, question.text))
    return list(dict.fromkeys(match[0] for match in matches if taken.isdisjoint(question.words_at(*match.span()))))


def figure_of(names: Iterable[str]) -> float | None:
    """The number that an entity stands for, as a year or an age does."""
    return next((float(name) for name in names if re.fullmatch(r"-?\d{1,15}(\.\d{1,2})?", name)), None)


def in_own_language(question: ParsedQuestion, fallback: str, lexicon: Lexicon) -> ParsedQuestion:
    """The particles of a name, as in "van der" or "de la", say nothing of the language that is spoken around it."""
    is_foreign = question.has(question.content(question.whole), any_language().function_words)
    if lexicon.has_rules or (question.language == fallback and not is_foreign):
        return question
    named = {i for each in find_spellings(question, lexicon) if len(each.span) > 1 for i in each.span}
    rest = " ".join(word for i, word in enumerate(question.as_written) if i not in named)
    language = detect_language(rest, fallback) if named and rest else question.language
    return question if language == question.language else ParsedQuestion(question.text, language)


def codes_in(text: str) -> list[str]:
    """All that has the shape of an identifier."""
    return re.findall(_CODE_SHAPE, text)


def looks_like_known_code(code: str, lexicon: Lexicon) -> bool:
    """Whether it starts as a visible identifier does."""
    return bool(lexicon.first_under([signatures.code_family(fold(code))], 1))


def is_whole_code(question: ParsedQuestion, span: range) -> bool:
    """AB-12 is not what AB-12-3, AB-12.3, AB-12-C or AB-12_old names."""
    joints = ((span.start, span.start - 1), (span.stop, span.stop))
    beside = ((question.gap_before(joint), question.as_written[i]) for joint, i in joints if i in question.whole)
    return not any(gap == "_" or (gap in ("-", ".") and (word.isdigit() or word.isupper())) for gap, word in beside)


def find_spellings(question: ParsedQuestion, lexicon: Lexicon) -> list[NameOccurrence]:
    """Also those of properties' values, and those that lie inside others."""
    tries = {span: signatures.of_name(run) for span, run in _runs(question, signatures.SHAPED_WORDS).items()}
    members = {i: list(_first_members(question, i, lexicon)) for i in question.content(question.whole)}
    filed = lexicon.filed_under(each for wanted in (*tries.values(), *members.values()) for each in wanted)
    found = [
        _spelled(name, span, question)
        for span, wanted in tries.items()
        for name in dict.fromkeys(name for signature in wanted for name in filed[signature])
    ]
    found += [NameOccurrence(name, range(i, i + 1), TYPO) for i in members for at in members[i] for name in filed[at]]
    return list(dict.fromkeys(each for each in found if each and _stands_alone(each, question)))


def _outranks(anchor: Anchor, other: Anchor) -> bool:
    is_better = len(other.span) < len(anchor.span) or other.confidence < anchor.confidence
    return set(other.span) <= set(anchor.span) and (is_better or other.key == anchor.key)


def _runs(question: ParsedQuestion, longest: int) -> dict[range, list[str]]:
    spans = (range(start, end + 1) for start in question.whole for end in question.whole[start : start + longest])
    return {span: question.words[span.start : span.stop] for span in spans}


def _has_numbers_of(text: str, other: str) -> bool:
    return re.findall(r"\d+", text) == re.findall(r"\d+", other)


def _identifiers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    tries = {span: signatures.code(run) for span, run in _runs(question, _CODE_WORDS).items()}
    filed = lexicon.filed_under(tries.values())
    for span, name in ((span, name) for span, signature in tries.items() for name in filed[signature]):
        said = question.joined(span)
        # AB-1-23 is not AB-12-3, but AB123 may be either.
        if is_whole_code(question, span) and (len(re.findall(r"\d+", said)) < 2 or _has_numbers_of(said, name.text)):
            yield Anchor(name.key, name.type, "identifier", 1.0, span)


def _bare_numbers(question: ParsedQuestion, lexicon: Lexicon) -> Iterator[Anchor]:
    """A code without its letters, if only one code has this number and nothing marks it as an amount."""
    error_class = lexicon.ontology.classes.get(ERROR_CODE)
    for position, number in enumerate(question.words):
        span, signature = range(position, position + 1), signatures.code_number(number)
        if not (error_class and number.isdigit() and len(number) >= 3 and is_whole_code(question, span)):
            continue
        previous = question.words[position - 1] if position else ""
        is_announced = previous and closest(previous, words(" ".join(error_class.phrases)), question.language)
        may_be_amount = question.modal is not None or question.content(question.after(span)[:1])
        codes = {(name.key, name.type) for name in lexicon.filed_under([signature])[signature]}
        has_other_prefix = len(previous) == 1 or (position > 0 and question.gap_before(position) == "-")
        if len(codes) == 1 and not has_other_prefix and (is_announced or not may_be_amount):
            yield Anchor(*codes.pop(), "identifier", _BARE_NUMBER, span)


def _spelled(name: Name, span: range, question: ParsedQuestion) -> NameOccurrence | None:
    """Word by word from the span's start on, or else as the span's words cut differently."""
    asked = question.words[span.start : span.start + len(name.words)]
    pairs = [(*pair, question.language) for pair in zip(asked, name.words, strict=False)]
    if len(asked) == len(name.words) and all(is_spelling_of(*pair) for pair in pairs):
        score = SAME if asked == name.words else min(_INFLECTED, *(likeness(*pair) for pair in pairs))
        return NameOccurrence(name, range(span.start, span.start + len(asked)), score)
    # "Tier1" is "Tier 1", but "Tier 1 2" is not "Tier 12", and "a team" is not "Ateam".
    said, own = question.joined(span), " ".join(name.words)
    is_same = said.replace(" ", "") == "".join(name.words) and len(question.content(span)) == len(span)
    return NameOccurrence(name, span, _INFLECTED) if is_same and _has_numbers_of(said, own) else None


def _first_members(question: ParsedQuestion, position: int, lexicon: Lexicon) -> Iterator[str]:
    """A German compound can be a name followed by a class, or by "case"."""
    word, classes = question.words[position], lexicon.ontology.classes
    if not question.grammar.verb_comes_last or len(word) < 2 * _SHORTEST_MEMBER:
        return
    said = (text for name, each in classes.items() for text in (name, *each.labels.values(), *each.phrases))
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
