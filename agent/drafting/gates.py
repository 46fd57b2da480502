"""The gates that a draft must pass. They judge the text against what was computed, whoever wrote it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from agent.documents.quotes import fold_markup
from agent.domain.answers import Verdict
from agent.drafting.draft import Draft
from agent.drafting.wording import TAG, inert, messages
from agent.language.words import words
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Entity, Fact
from graph_schema.service_desk import RuleKind

LENGTH = "length"

_WITH_DIGIT = re.compile(r"[^\W\d]*[-_]?\d+(?:[-_.,'’]\d+)*")
_CONDITIONAL = ("but_only_if", "but_only_with", "but_only_in", "allowed_unless", "unless", "value_depends")
_OPENINGS: dict[str, tuple[str, ...]] = {
    "yes": ("{kind}_yes", "{kind}_unopposed"),
    "no": ("{kind}_no", "blocked"),
    "conditional": (*_CONDITIONAL, "{kind}_only_if", "{kind}_only_with", "{kind}_only_in"),
}


@dataclass(frozen=True)
class GateContext:
    """What the flow found and computed, against which the draft is judged."""

    language: str
    facts: Sequence[Fact]
    documents: frozenset[str]
    # The keys of the entities that the answer may name.
    keys: frozenset[str]
    verdict: Verdict | None = None
    open_points: Sequence[str] = ()
    kind: RuleKind = "may"


@dataclass(frozen=True)
class GateResult:
    gate: str
    passed: bool
    offending: list[str]


def run_gates(draft: Draft, context: GateContext, lexicon: Lexicon) -> list[GateResult]:
    tags = TAG.findall(draft.text)
    prose = TAG.sub(" ", draft.text)
    named = [*draft.entities, *draft.conditions]
    findings: dict[str, Iterable[str]] = {
        "tags_resolve": (tag for tag in tags if not _resolves(tag, draft, context)),
        "something_cited": [] if tags else ["no tag"],
        "quotes_verbatim": (
            citation.tag
            for citation in draft.citations
            if citation.tag in draft.passages
            and fold_markup(citation.quote) not in draft.passages[citation.tag].passage.folded
        ),
        "numbers_in_context": sorted(
            set(_WITH_DIGIT.findall(prose.casefold())) - _known_numbers(draft, context, lexicon)
        ),
        "entities_in_context": (
            each.key
            for each in named
            if each.key not in context.keys or each.name not in map(inert, lexicon.names(each.key))
        ),
        "classes_in_ontology": (
            each.key
            for each in draft.entities
            if each.type not in lexicon.ontology.classes
            or (each.key in lexicon.entities and each.type != lexicon.type(each.key))
        ),
        LENGTH: [] if draft.fits else [f"{len(draft.text)} characters"],
        "verdict_stated": [] if _states_verdict(draft, context) else [str(context.verdict)],
        "conditions_stated": (
            key
            for key in context.open_points
            if key not in {each.key for each in draft.conditions}
            or inert(lexicon.called(key, context.language)) not in draft.text
        ),
    }
    return results_of(findings)


def results_of(findings: Mapping[str, Iterable[str]]) -> list[GateResult]:
    """From what each gate objects to."""
    results = ((gate, list(found)) for gate, found in findings.items())
    return [GateResult(gate, not offending, offending) for gate, offending in results]


def _resolves(tag: str, draft: Draft, context: GateContext) -> bool:
    if tag not in {citation.tag for citation in draft.citations}:
        return False
    if tag in draft.facts:
        return draft.facts[tag] in context.facts
    return tag in draft.passages and draft.passages[tag].passage.document in context.documents


def _known_numbers(draft: Draft, context: GateContext, lexicon: Lexicon) -> set[str]:
    """Numbers and identifiers in the cited facts and passages, and in the names that the answer may use."""
    texts = [*draft.given, *(name for key in context.keys for name in lexicon.names(key))]
    for fact in draft.facts.values():
        texts += [fact.quote or "", *map(str, fact.properties.values())]
        texts += fact.names if isinstance(fact, Entity) else [lexicon.ontology.label(fact.type, context.language)]
    texts += [f"{citation.title} {citation.section} {citation.document}" for citation in draft.citations]
    for window in draft.passages.values():
        texts += [piece.shown for piece in window.pieces]
    return set(_WITH_DIGIT.findall(" ".join(texts).casefold()))


def _states_verdict(draft: Draft, context: GateContext) -> bool:
    if draft.verdict != context.verdict or context.verdict is None:
        return draft.verdict == context.verdict
    templates = messages(context.language)

    def fixed_words(message: str) -> str:
        return " ".join(words(max(re.split(r"\{\w+\}", templates[message]), key=len)))

    # Names may hold any words, so only what stands before the first of them counts.
    opening = " ".join(words(draft.text.partition("\n")[0].partition(templates["quoted"][0])[0]))
    forms = ((verdict, name.format(kind=context.kind)) for verdict, names in _OPENINGS.items() for name in names)
    stated = {verdict for verdict, name in forms if name in templates and f" {fixed_words(name)} " in f" {opening} "}
    # The wording of "no" and of "only if" can contain that of "yes".
    reads_as = next((verdict for verdict in ("no", "conditional", "yes") if verdict in stated), None)
    contrary = fixed_words("say_yes" if context.verdict == "no" else "say_no")
    first_word = re.match(r"\W*(\w+),", draft.text)
    return reads_as == context.verdict and not (first_word and words(first_word[1]) == [contrary])
