"""Lays what the asker has said since over the reading of a question's text. Only keys visible today count."""

from collections.abc import Container
from dataclasses import replace

from agent.conversation.memory import Case, Offer
from agent.knowledge.people import Person
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import Permission
from agent.understanding.subject import Subject
from agent.verdicts.cases import Stated
from agent.verdicts.decide import Decision
from graph_schema.service_desk import INSURANCE_TYPE, ROLE


def amended(permission: Permission, case: Case, person: Person, lexicon: Lexicon) -> Permission:
    relevant = lexicon.conditions_for(permission.action.key)
    said = {key: holds for key, holds in case.conditions.items() if key in relevant and lexicon.knows(key)}
    conditions = {key: holds for key, holds in {**permission.stated.conditions, **said}.items() if holds is not None}
    stated = replace(permission.stated, conditions=conditions)
    if insurance := case.insurance:
        known = insurance.type if insurance.type and lexicon.knows(insurance.type) else None
        stated = Stated(conditions, known, frozenset(filter(lexicon.knows, insurance.not_types)))
    return replace(
        permission,
        subject=permission.subject if case.roles is None else _subject(case, person, lexicon),
        stated=stated,
        is_clear=permission.is_clear and None not in said.values(),
    )


def next_offer(decision: Decision, case: Case, lexicon: Lexicon, first: Container[str] = ()) -> Offer | None:
    """The open point to ask about next. Those in `first` the asker seems to have an answer to."""
    points = sorted((key for key in decision.by_weight if key not in case.skipped), key=lambda key: key not in first)
    if not points:
        return None
    types = tuple(key for key in points if lexicon.type(key) == INSURANCE_TYPE)
    return Offer(kind="insurance", keys=types) if points[0] in types else Offer(kind="condition", keys=(points[0],))


def _subject(case: Case, person: Person, lexicon: Lexicon) -> Subject:
    all_roles = lexicon.keys(ROLE)
    roles = tuple(key for key in (person.roles if case.roles == "own" else case.roles or ()) if key in all_roles)
    is_one_person = len(roles) == 1 or (bool(roles) and (case.roles == "own" or roles == person.roles))
    return Subject(roles=roles) if is_one_person else Subject(candidates=roles or tuple(all_roles))
