"""Permission matrices, and tables that list what each role may and may not do."""

import re
from collections.abc import Iterator, Sequence

from agent.domain.findings import ConditionWording, Effect, Interpretation, RuleStatement
from agent.extraction.reading.cells import HeadedCell
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.extraction.reading.statements import terms_of
from agent.language.cues import cues
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk

EXTRACTOR = "matrix"

_TICKS, _CROSSES = "✓✔☑✅●", "✗✘❌🚫⛔"
_Verdict = tuple[Effect, tuple[ConditionWording, ...]]


def matrix_norms(
    quote: str, cells: Sequence[HeadedCell], language: str, schema: SchemaHeadings, has_ticks: bool
) -> Iterator[RuleStatement]:
    """`has_ticks` says that the table marks "yes" with a tick, so that an "x" in it means "no"."""
    classes = {schema.heading_class(cell.heading): cell for cell in reversed(cells)}
    verdicts = {cell: found for cell in cells[1:] if (found := _verdict(cell.text, language, has_ticks))}
    condition = classes.get(desk.CONDITION)
    is_stated = condition is not None and len(TokenSpan.of(condition.text).without(cues(language).negation)) > 0
    shared = terms_of([TokenSpan.of(condition.text)], language) if condition and is_stated else ()

    def norm(effect: Effect, terms: tuple[ConditionWording, ...], *parses: tuple[str, str]) -> RuleStatement:
        return RuleStatement(
            quote=quote,
            extractor=EXTRACTOR,
            confidence=0.95,
            effect=effect,
            force="tabled",
            language=language,
            parses=tuple(
                Interpretation(subjects=tuple(re.split(r", | / |; ", who)), action=what) for who, what in parses
            ),
            terms=terms + (shared if effect == "permit" else ()),
        )

    role, action = classes.get(desk.ROLE), classes.get(desk.ACTION)
    if role and action and len(verdicts) == 1 and role not in verdicts:
        yield norm(*next(iter(verdicts.values())), (role.text, action.text))
    elif verdicts and len(cells) > 2:
        # Beside the name there may be a column that groups the rows, or numbers them.
        name = role or action or max(cells[: cells.index(next(iter(verdicts)), 1)], key=lambda cell: len(cell.text))
        for cell, (effect, terms) in verdicts.items():
            ways = [(cell.heading, name.text), (name.text, cell.heading)]
            if cell.heading and cell != name:
                yield norm(effect, terms, *(ways[1:] if role else ways))
    elif role or action:
        for cell in cells:
            if (listed := _verdict(cell.heading, language, has_ticks)) and not listed[1]:
                for each in filter(TokenSpan.of, re.split(r"; |, " if role else r"; ", cell.text)):
                    yield norm(listed[0], (), (role.text, each) if role else (each, action.text if action else ""))


def has_ticks(text: str) -> bool:
    return any(mark in text for mark in _TICKS)


def has_crosses(text: str) -> bool:
    return any(mark in text for mark in _CROSSES)


def _verdict(text: str, language: str, has_ticks: bool) -> _Verdict | None:
    """None also for "conditional" and for "yes*", since a permission without its condition would be too wide."""
    mark, said = text.strip()[:1], TokenSpan.of(text)
    if re.search(r"[*†¹²³⁴]|\d\)?$", text) and len(said) <= 4 and not re.search(r"\d\d", text):
        return None
    if said.folded == "x":
        return ("forbid" if has_ticks else "permit"), ()
    for own in (cues(language), *map(cues, LANGUAGES)):
        denied, granted = (said.find(cue) if said.opens_with(cue) else None for cue in (own.denied, own.granted))
        rest = said[(denied or granted or range(0)).stop :]
        rest = rest[1:] if rest.words[:1] in ((",",), ("(",), (":",)) else rest
        is_qualified = rest.opens_with(own.condition, own.terms, own.only, own.phrase)
        if (mark and mark in _CROSSES) or (denied and not rest):
            return "forbid", ()
        if not denied and (granted or (mark and mark in _TICKS)) and not rest:
            return "permit", ()
        if not denied and is_qualified and (granted or (mark and mark in _TICKS) or rest.opens_with(own.only)):
            return "permit", terms_of([rest.without(own.condition)], language)
    return None
