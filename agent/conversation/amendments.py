"""Lays what the asker has said since over the case read from a question's text. Only keys visible today count."""

from collections.abc import Container
from dataclasses import replace

from agent.domain.memory import Inquiry, Offer
from agent.domain.people import Person
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.subject import Subject, asker, speaking_as
from agent.verdicts.decide import Decision
from graph_schema.service_desk import INSURANCE_TYPE, ROLE


def amended(permission: Permission, inquiry: Inquiry, person: Person, lexicon: Lexicon) -> Permission:
    relevant = lexicon.conditions_for(permission.action.key)
    said = {key: holds for key, holds in inquiry.conditions.items() if key in relevant and lexicon.knows(key)}
    conditions = {key: holds for key, holds in {**permission.stated.conditions, **said}.items() if holds is not None}
    stated = replace(permission.stated, conditions=conditions)
    if insurance := inquiry.insurance:
        known = insurance.type if insurance.type and lexicon.knows(insurance.type) else None
        stated = Stated(conditions, known, frozenset(filter(lexicon.knows, insurance.not_types)))
    return replace(
        permission,
        subject=amended_subject(permission.subject, inquiry, person, lexicon),
        stated=stated,
        is_clear=permission.is_clear and None not in said.values(),
    )


def next_offer(decision: Decision, inquiry: Inquiry, lexicon: Lexicon, first: Container[str] = ()) -> Offer | None:
    """The open point to ask about next. Those in `first` the asker seems to have an answer to."""
    points = sorted((key for key in decision.by_weight if key not in inquiry.skipped), key=lambda key: key not in first)
    if not points:
        return None
    types = tuple(key for key in points if lexicon.type(key) == INSURANCE_TYPE)
    return Offer(kind="insurance", keys=types) if points[0] in types else Offer(kind="condition", keys=(points[0],))


def amended_subject(subject: Subject, inquiry: Inquiry, person: Person, lexicon: Lexicon) -> Subject:
    if inquiry.roles is None:
        return subject
    if inquiry.roles == "own" or (inquiry.roles and inquiry.roles == person.roles):
        return asker(person.roles, lexicon)
    all_roles = lexicon.keys(ROLE)
    if not (roles := tuple(key for key in inquiry.roles or () if key in all_roles)):
        return Subject(candidates=tuple(all_roles), may_be_other=True)
    if inquiry.speaks_as:
        return speaking_as(roles, person.roles, lexicon)
    return Subject(roles=roles) if len(roles) == 1 else Subject(candidates=roles)
