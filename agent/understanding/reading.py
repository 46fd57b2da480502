"""Puts together what a question asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.knowledge.people import Person
from agent.language.grammar import detect_language
from agent.models.local import Models
from agent.understanding.actions import ActionMatch, actions_asked, match_actions
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.circumstances import codes_holding, read_insurance
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import SchemaWords, find_schema_words
from agent.understanding.statements import Statements
from agent.understanding.subject import Subject, find_subject
from agent.verdicts.cases import Stated
from graph_schema import service_desk as desk

# Below this, an action is not even worth suggesting.
_PLAUSIBLE = 0.3
# The words of a name must be there at least this surely for a question with no "may" to count as one.
_PLAINLY_NAMED = 0.85


@dataclass(frozen=True)
class Permission:
    action: Anchor
    subject: Subject
    stated: Stated
    faults: frozenset[str]
    # False if a condition is mentioned but left open: a "yes" might then seem to approve what was mentioned.
    is_clear: bool


@dataclass(frozen=True)
class Reading:
    question: ParsedQuestion
    anchors: Sequence[Anchor] = ()
    unknown_codes: Sequence[str] = ()
    schema: SchemaWords = field(default_factory=lambda: SchemaWords({}, None))
    actions: Sequence[ActionMatch] = ()
    permission: Permission | None = None
    # Actions that the question might mean, when none is sure enough.
    suggestions: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return self.question.language


def parse(text: str, person: Person) -> ParsedQuestion:
    return ParsedQuestion(text, detect_language(text, person.language or "en"))


def understand(
    question: ParsedQuestion, person: Person, chosen: Sequence[str], lexicon: Lexicon, models: Models
) -> Reading:
    """`chosen` holds the keys of options that the asker picked after being asked back."""
    anchors = find_anchors(question, lexicon)
    anchors += [Anchor(key, lexicon.type(key), "chosen", 1.0) for key in chosen if key in lexicon.entities]
    schema = find_schema_words(question, lexicon.ontology)
    reading = Reading(question, anchors, unknown_codes(question, anchors, lexicon.ontology), schema)
    if not lexicon.has_rules:
        return reading

    has_code = any(anchor.method == "identifier" for anchor in anchors)
    everything = question.whole
    is_bare = not has_code and not question.has(
        everything, question.grammar.question_words | question.grammar.negations | question.grammar.wishes
    )
    if question.modal is None and not is_bare and not (schema.wanted and not has_code):
        return reading
    schema_words = set[int]().union(*schema.mentioned.values()) if schema.wanted else set()
    matches = match_actions(question, anchors, schema_words, lexicon, models)
    reading = replace(reading, actions=matches)
    action = _action(matches, anchors)
    if action is None:
        suggestions = tuple(match.key for match in matches if match.probability >= _PLAUSIBLE)
        return replace(reading, suggestions=suggestions) if question.modal is not None else reading

    if (
        action.method != "chosen"
        and question.modal is not None
        and len(asked := actions_asked(question, matches, lexicon)) > 1
    ):
        return replace(reading, suggestions=tuple(asked))
    if all(anchor.key != action.key for anchor in anchors):
        reading = replace(reading, anchors=[*anchors, action])
    if question.modal is None and not (is_bare and matches and matches[0].signals.named >= _PLAINLY_NAMED):
        return reading
    return replace(reading, permission=_permission(question, anchors, action, person, lexicon))


def _permission(
    question: ParsedQuestion, anchors: Sequence[Anchor], action: Anchor, person: Person, lexicon: Lexicon
) -> Permission:
    statements = Statements(question, anchors, action.key, lexicon)
    keys = {key for rule in lexicon.rules_of(action.key) for key in lexicon.conditions_of.get(rule, ())}
    conditions, states = statements.settle(sorted(keys)), statements.settle(lexicon.keys(desk.SYSTEM_STATE))
    settled = {key: holds for key, holds in conditions.items() if holds is not None}
    return Permission(
        action,
        find_subject(question, anchors, action.key, person.roles, lexicon),
        Stated(settled, *read_insurance(question, anchors)),
        frozenset([*codes_holding(question, anchors), *(key for key, holds in states.items() if holds)]),
        is_clear=len(settled) == len(conditions),
    )


def _action(matches: Sequence[ActionMatch], anchors: Sequence[Anchor]) -> Anchor | None:
    named = {anchor.key: anchor for anchor in anchors if anchor.type == desk.ACTION}
    if chosen := [anchor for anchor in named.values() if anchor.method == "chosen"]:
        return chosen[0]
    if not matches or not matches[0].is_sure:
        return None
    best = matches[0]
    return replace(named.get(best.key, Anchor(best.key, desk.ACTION, "semantic", 0)), confidence=best.probability)
