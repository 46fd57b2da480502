"""The local reader: puts together the case that a question asks about, without a chat model."""

from collections.abc import Sequence
from dataclasses import replace

from agent.domain.people import Person
from agent.language.grammar import detect_language
from agent.models.search_models import Models
from agent.understanding.actions import ActionMatch, actions_asked, match_actions
from agent.understanding.additions import AdditionReader
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.case import Case, Permission
from agent.understanding.circumstances import Stated, codes_holding, read_scopes
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.schema_words import find_schema_words
from agent.understanding.statements import Statements
from agent.understanding.subject import SubjectReader
from graph_schema import service_desk as desk

# Below this, an action is not even worth suggesting.
_PLAUSIBLE = 0.3
_PLAINLY_NAMED = 0.85
# To name one of these adds nothing that a verdict leaves out.
_WEIGHED = (*desk.SCOPE_CLASSES, desk.ERROR_CODE, desk.MODULE)


def parse(text: str, person: Person) -> ParsedQuestion:
    return ParsedQuestion(text, detect_language(text, person.language or "en"))


def understand(question: ParsedQuestion, person: Person, chosen: str | None, lexicon: Lexicon, models: Models) -> Case:
    """`chosen` is the action that the asker picked after being asked back."""
    anchors = find_anchors(question, lexicon)
    if chosen and lexicon.knows(chosen):
        anchors.append(Anchor(chosen, lexicon.type(chosen), "chosen", 1.0))
    schema = find_schema_words(question, lexicon.ontology, any(anchor.type == desk.ERROR_CODE for anchor in anchors))
    case = Case(question, anchors, unknown_codes(question, anchors, lexicon.ontology), schema)
    grammar, asks_may = question.grammar, question.modal is not None
    is_bare = not question.has(question.whole, grammar.question_words | grammar.negations | grammar.wishes)
    has_identifier = any(anchor.method == "identifier" for anchor in anchors)
    if not lexicon.has_rules or not (asks_may or ((is_bare or schema.wanted) and not has_identifier)):
        return case

    schema_words = set[int]().union(*schema.mentioned.values()) if schema.wanted else set()
    matches = match_actions(question, anchors, schema_words, lexicon, models)
    if (action := _action(matches, anchors)) is None:
        plausible = tuple(match.key for match in matches if asks_may and match.probability >= _PLAUSIBLE)
        return replace(case, actions=matches, suggestions=plausible)
    is_new = all(anchor.key != action.key for anchor in anchors)
    found = replace(case, actions=matches, anchors=[*anchors, action] if is_new else anchors)
    # An action's name and nothing else asks whether one may.
    if not (asks_may or (is_bare and matches and matches[0].signals.plain >= _PLAINLY_NAMED)):
        return found
    is_guessed = asks_may and action.method != "chosen"
    if is_guessed and len(asked := actions_asked(question, matches, lexicon)) > 1:
        return replace(found, suggestions=tuple(asked))
    permission = _permission(case, action, person, lexicon, models)
    if is_guessed and matches[0].substitutes:
        permission = replace(permission, is_clear=False, substitutes=matches[0].substitutes)
    return replace(found, permission=permission)


def _permission(case: Case, action: Anchor, person: Person, lexicon: Lexicon, models: Models) -> Permission:
    question, anchors = case.question, case.anchors
    statements = Statements(question, anchors, action.key, lexicon)
    conditions = statements.settle(lexicon.conditions_for(action.key))
    states = statements.settle(lexicon.keys(desk.SYSTEM_STATE)).holds
    settled = {key: holds for key, holds in conditions.holds.items() if holds is not None}
    scopes = read_scopes(question, anchors, lexicon.terms)
    subject = SubjectReader(question, anchors, action.key, person.roles, lexicon).find()
    stated = conditions.weighed.union(*(anchor.span for anchor in anchors if anchor.type in _WEIGHED))
    for key in (*settled, *(key for key, holds in states.items() if holds is not None)):
        stated |= lexicon.words_of(key, question)
    additions = AdditionReader(question, action.key, set(subject.words), stated, lexicon, models).find()
    return Permission(
        action,
        subject,
        Stated(settled, {key: holds for key, holds in scopes.items() if holds is not None}),
        frozenset([*codes_holding(question, anchors), *(key for key, holds in states.items() if holds)]),
        is_clear=question.is_plain_may and len(settled) == len(conditions.holds),
        asks_who=question.asks_who_may,
        ambiguous=tuple(conditions.ambiguous),
        # An asker who has picked the action has said that their verb means it.
        additions=tuple(each for each in additions if each.kind != "other_action" or action.method != "chosen"),
    )


def _action(matches: Sequence[ActionMatch], anchors: Sequence[Anchor]) -> Anchor | None:
    named = {anchor.key: anchor for anchor in anchors if anchor.type == desk.ACTION}
    chosen = next((anchor for anchor in named.values() if anchor.method == "chosen"), None)
    if chosen or not matches or not matches[0].is_sure:
        return chosen
    best = matches[0]
    return replace(named.get(best.key, Anchor(best.key, desk.ACTION, "semantic", 0)), confidence=best.probability)
