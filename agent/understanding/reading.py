"""Puts together what a question asks for."""

from collections.abc import Sequence
from dataclasses import replace

from agent.domain.people import Person
from agent.language.grammar import detect_language
from agent.models.search_models import Models
from agent.understanding.actions import ActionMatch, actions_asked, match_actions
from agent.understanding.additions import find_additions
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.case import Case, Permission
from agent.understanding.circumstances import Stated, codes_holding, read_insurance
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import find_schema_words
from agent.understanding.statements import Statements
from agent.understanding.subject import find_subject
from graph_schema import service_desk as desk

# Below this, an action is not even worth suggesting.
_PLAUSIBLE = 0.3
# To name one of these adds nothing that a verdict leaves out.
_WEIGHED = (desk.INSURANCE_TYPE, desk.ERROR_CODE, desk.MODULE)


def parse(text: str, person: Person) -> ParsedQuestion:
    return ParsedQuestion(text, detect_language(text, person.language or "en"))


def understand(question: ParsedQuestion, person: Person, chosen: str | None, lexicon: Lexicon, models: Models) -> Case:
    """`chosen` is the action that the asker picked after being asked back."""
    anchors = find_anchors(question, lexicon)
    if chosen and lexicon.knows(chosen):
        anchors.append(Anchor(chosen, lexicon.type(chosen), "chosen", 1.0))
    schema = find_schema_words(question, lexicon.ontology, any(anchor.type == desk.ERROR_CODE for anchor in anchors))
    reading = Case(question, anchors, unknown_codes(question, anchors, lexicon.ontology), schema)
    if not lexicon.has_rules:
        return reading

    if question.modal is not None:
        return _read_may(reading, person, lexicon, models)
    grammar = question.grammar
    is_bare = not question.has(question.whole, grammar.question_words | grammar.negations | grammar.wishes)
    if any(anchor.method == "identifier" for anchor in anchors) or not (is_bare or schema.wanted):
        return reading
    reading, action = _with_action(reading, lexicon, models)
    # An action's name and nothing else asks whether one may.
    if action and is_bare and reading.actions and reading.actions[0].signals.is_plainly_named:
        return replace(reading, permission=_permission(question, anchors, action, person, lexicon, models))
    return reading


def _read_may(reading: Case, person: Person, lexicon: Lexicon, models: Models) -> Case:
    question, anchors = reading.question, reading.anchors
    reading, action = _with_action(reading, lexicon, models)
    if action is None:
        return replace(reading, suggestions=tuple(m.key for m in reading.actions if m.probability >= _PLAUSIBLE))
    if action.method != "chosen" and len(asked := actions_asked(question, reading.actions, lexicon)) > 1:
        return replace(reading, suggestions=tuple(asked))
    permission = _permission(question, anchors, action, person, lexicon, models)
    if action.method != "chosen" and (substitutes := reading.actions[0].substitutes):
        permission = replace(permission, is_clear=False, substitutes=substitutes)
    return replace(reading, permission=permission)


def _with_action(reading: Case, lexicon: Lexicon, models: Models) -> tuple[Case, Anchor | None]:
    schema_words = set[int]().union(*reading.schema.mentioned.values()) if reading.schema.wanted else set()
    matches = match_actions(reading.question, reading.anchors, schema_words, lexicon, models)
    action = _action(matches, reading.anchors)
    is_new = action is not None and all(anchor.key != action.key for anchor in reading.anchors)
    anchors = [*reading.anchors, action] if action and is_new else reading.anchors
    return replace(reading, actions=matches, anchors=anchors), action


def _permission(
    question: ParsedQuestion,
    anchors: Sequence[Anchor],
    action: Anchor,
    person: Person,
    lexicon: Lexicon,
    models: Models,
) -> Permission:
    statements = Statements(question, anchors, action.key, lexicon)
    conditions = statements.settle(lexicon.conditions_for(action.key))
    states = statements.settle(lexicon.keys(desk.SYSTEM_STATE))
    settled = {key: holds for key, holds in conditions.items() if holds is not None}
    subject = find_subject(question, anchors, action.key, person.roles, lexicon)
    amounts = statements.weigh(list(conditions))
    stated = {*amounts.weighed, *(i for a in anchors if a.type in _WEIGHED for i in a.span)}
    for key in (*settled, *(key for key, holds in states.items() if holds is not None)):
        stated |= lexicon.words_of(key, question)
    additions = find_additions(question, action.key, set(subject.words), stated, lexicon, models)
    return Permission(
        action,
        subject,
        Stated(settled, *read_insurance(question, anchors)),
        frozenset([*codes_holding(question, anchors), *(key for key, holds in states.items() if holds)]),
        is_clear=len(settled) == len(conditions),
        ambiguous=tuple(amounts.ambiguous),
        # An asker who has picked the action has said that their verb means it.
        additions=tuple(each for each in additions if each.kind != "other_action" or action.method != "chosen"),
    )


def _action(matches: Sequence[ActionMatch], anchors: Sequence[Anchor]) -> Anchor | None:
    named = {anchor.key: anchor for anchor in anchors if anchor.type == desk.ACTION}
    if chosen := [anchor for anchor in named.values() if anchor.method == "chosen"]:
        return chosen[0]
    if not matches or not matches[0].is_sure:
        return None
    best = matches[0]
    return replace(named.get(best.key, Anchor(best.key, desk.ACTION, "semantic", 0)), confidence=best.probability)
