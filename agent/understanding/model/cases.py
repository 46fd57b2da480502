"""The case for a question that a chat model has read. It is put together anew each turn, from the keys visible then."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from agent.domain.memory import Inquiry, Intent
from agent.domain.people import Person
from agent.understanding.additions import Addition
from agent.understanding.anchors import Anchor, find_anchors, unknown_codes
from agent.understanding.case import Case, Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.model.plans import checked_pattern, stored_plan
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.subject import Subject, asker
from graph_schema import service_desk as desk
from graph_schema.plans import InvalidPlan, Pattern

# Below this, the asker is asked whether the action is meant.
_SURE = 0.7
_NAMESAKE_PATTERNS = 5


def case_of(inquiry: Inquiry, intent: Intent, person: Person, lexicon: Lexicon) -> Case:
    """Its permission is without the roles and conditions in `inquiry`, which are laid over it as any reply's are."""
    intent = with_visible_words(intent, inquiry.text_language, lexicon)
    question = ParsedQuestion(intent.restated or inquiry.text, inquiry.text_language)
    named = find_anchors(question, lexicon)
    action = inquiry.action if inquiry.action and lexicon.knows(inquiry.action) else None
    by_key = {anchor.key: anchor for anchor in named}
    keys = [*(each.key for each in named if each.method == "identifier"), *intent.entities, *filter(None, [action])]
    anchors = [
        by_key.get(key) or Anchor(key, lexicon.type(key), "semantic", intent.confidence)
        for key in dict.fromkeys(keys)
        if lexicon.knows(key)
    ]
    codes = list(dict.fromkeys([*unknown_codes(question, named, lexicon.ontology), *intent.unknown_codes]))
    case = Case(question, anchors, codes, kind=intent.kind, queries=intent.queries, confidence=intent.confidence)
    named_scopes = dict.fromkeys((anchor.key for anchor in anchors if anchor.type in desk.SCOPE_CLASSES), True)
    scopes = frozenset(key for key, holds in lexicon.terms.updated(inquiry.scopes, named_scopes).items() if holds)
    case = replace(case, day=inquiry.day, scopes=scopes, is_day_open=bool(intent.day_words) and inquiry.day is None)
    actions = tuple(filter(lexicon.knows, intent.actions))
    if intent.kind == "what_may":
        return replace(case, area=actions, subject=_subject(intent, person, lexicon))
    if intent.plan:
        return replace(case, patterns=_patterns(intent.plan, case, named, lexicon))
    if action is None:
        is_for_text = intent.kind == "approval" and not actions
        return replace(case, suggestions=actions, kind="text" if is_for_text else intent.kind)
    # The asker has picked it, if it was in doubt.
    confidence = 1.0 if intent.actions else intent.confidence
    additions = tuple(
        Addition(kind, said, tuple(question.grammar.content_words(said))) for said, kind in intent.additions.items()
    )
    permission = Permission(
        Anchor(action, lexicon.type(action), "chosen" if intent.actions else "semantic", confidence),
        _subject(intent, person, lexicon),
        Stated(),
        frozenset(filter(lexicon.knows, intent.faults)),
        is_clear=intent.yes_means_allowed,
        asks_who=intent.kind == "who_may",
        additions=additions,
        is_about_others=intent.is_about_others or intent.person is not None,
        asks=intent.kind if intent.kind in ("must", "how_much", "approval") else "may",
    )
    return replace(case, permission=permission)


def mentions_in(texts: Iterable[str | None], language: str, lexicon: Lexicon) -> set[str]:
    return {each.key for text in filter(None, texts) for each in find_anchors(ParsedQuestion(text, language), lexicon)}


def with_visible_words(intent: Intent, language: str, lexicon: Lexicon) -> Intent:
    """Without the model's words, if they hold a name that the asker could see then and cannot now."""
    found = mentions_in([intent.restated, *intent.queries], language, lexicon) if intent.mentions else set()
    return intent if found >= set(intent.mentions) else intent.but(restated=None, queries=())


def is_sure(confidence: float) -> bool:
    return confidence >= _SURE


def _subject(intent: Intent, person: Person, lexicon: Lexicon) -> Subject:
    anyone = Subject(candidates=tuple(lexicon.keys(desk.ROLE)))
    if intent.kind == "who_may":
        return anyone
    if intent.person is None:
        return asker(person.roles, lexicon)
    match lexicon.people_named(intent.person):
        case [other]:
            return replace(asker(other.roles, lexicon), name=intent.person)
        case _:
            return replace(anyone, may_be_other=True)


def _patterns(stored: str, case: Case, named: list[Anchor], lexicon: Lexicon) -> tuple[Pattern, ...]:
    """The plan, once for each namesake: a model cannot know which of them is meant."""
    plan, patterns = stored_plan(stored), []

    def with_namesakes(key: str) -> list[str]:
        own = {(each.span, each.type) for each in named if each.key == key}
        return list(dict.fromkeys([key, *(each.key for each in named if (each.span, each.type) in own)]))

    for keys in islice(product(*(with_namesakes(each.key) for each in plan.branches)), _NAMESAKE_PATTERNS):
        branches = [each.model_copy(update={"key": key}) for each, key in zip(plan.branches, keys, strict=True)]
        # What the graph cannot answer is left to the text.
        with suppress(InvalidPlan):
            patterns.append(checked_pattern(plan.model_copy(update={"branches": branches}), case, lexicon))
    return tuple(patterns)
