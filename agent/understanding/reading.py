"""Puts together what a question asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.knowledge.people import Person
from agent.language.grammar import detect_language
from agent.models.local import Models
from agent.understanding.actions import ActionMatch, match_actions
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import SchemaWords, find_schema_words
from agent.understanding.statements import read_faults, read_statements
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
    everything = range(len(question.words))
    is_bare = not has_code and not question.has(
        everything, question.grammar.question_words | question.grammar.negations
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

    if all(anchor.key != action.key for anchor in anchors):
        reading = replace(reading, anchors=[*anchors, action])
    if question.modal is None and not (is_bare and matches and matches[0].signals.named >= _PLAINLY_NAMED):
        return reading
    permission = Permission(
        action,
        find_subject(question, anchors, action.key, person.roles, lexicon),
        read_statements(question, anchors, action.key, lexicon),
        read_faults(question, anchors, action.key, lexicon),
    )
    return replace(reading, permission=permission)


def _action(matches: Sequence[ActionMatch], anchors: Sequence[Anchor]) -> Anchor | None:
    named = {anchor.key: anchor for anchor in anchors if anchor.type == desk.ACTION}
    if chosen := [anchor for anchor in named.values() if anchor.method == "chosen"]:
        return chosen[0]
    if not matches or not matches[0].is_sure:
        return None
    best = matches[0]
    return replace(named.get(best.key, Anchor(best.key, desk.ACTION, "semantic", 0)), confidence=best.probability)
