"""Lays what the asker has said since over the case read from a question's text. Only keys visible today count."""

from collections.abc import Container
from dataclasses import replace
from datetime import date

from agent.domain.memory import Inquiry, Offer, Topic
from agent.domain.people import Person
from agent.understanding.additions import Addition
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.profiles import with_profile
from agent.understanding.subject import Subject, asker, speaking_as
from agent.understanding.terms import Terms
from agent.verdicts.decide import Decision
from graph_schema.service_desk import ROLE


def amended(permission: Permission, inquiry: Inquiry, person: Person, lexicon: Lexicon, today: date) -> Permission:
    """And with what the profile adds."""
    relevant, read, terms = lexicon.conditions_for(permission.action.key), permission.stated, lexicon.terms
    said = {key: holds for key, holds in inquiry.conditions.items() if key in relevant and lexicon.knows(key)}
    earlier = {key: None for key in read.unsettled if key in terms.dimensions} | {**read.scopes}
    scopes = terms.updated(earlier, {key: each for key, each in inquiry.scopes.items() if lexicon.knows(key)})
    amounts = {key: each for key, each in {**read.amounts, **inquiry.amounts}.items() if key in terms.units}
    foreign = {key: words for key, words in permission.foreign.items() if key not in inquiry.amounts} | inquiry.foreign
    asks = inquiry.asks if inquiry.asks and lexicon.answers(permission.action.key, inquiry.asks) else permission.asks
    permission = replace(
        permission,
        subject=amended_subject(permission.subject, inquiry, person, lexicon),
        stated=Stated.of({**read.conditions, **said}, scopes, amounts),
        foreign=foreign,
        additions=(*permission.additions, *_additions(inquiry)),
        day=None if inquiry.day == today else inquiry.day or permission.day,
        is_clear=permission.is_clear and None not in said.values() and asks == permission.asks,
        asks=asks,
        asks_who=permission.asks_who and asks == "may",
    )
    return with_profile(permission, person, terms, today)


def _additions(inquiry: Inquiry) -> list[Addition]:
    if not inquiry.added:
        return []
    said = ParsedQuestion(inquiry.added, inquiry.language)
    is_a_person = said.says(said.whole, said.grammar.additions.another_person)
    terms = tuple(said.words[i] for i in said.content(said.whole))
    return [Addition("another_person" if is_a_person else "circumstance", inquiry.added, terms)]


def without_lapsed_approvals(inquiry: Inquiry, topic: Topic | None, terms: Terms) -> Inquiry:
    """An approval was given for one action and one amount, and does not carry over to another."""
    if topic is None:
        return inquiry
    has_new_amount = any(inquiry.amounts.get(key, amount) != amount for key, amount in topic.amounts.items())
    if not has_new_amount and inquiry.action in (None, topic.action):
        return inquiry
    given = (key for key, holds in topic.conditions.items() if holds and inquiry.conditions.get(key, True))
    return inquiry.but(conditions=inquiry.conditions | dict.fromkeys(filter(terms.approvals, given)))


def next_offer(decision: Decision, inquiry: Inquiry, lexicon: Lexicon, first: Container[str] = ()) -> Offer | None:
    """The open point to ask about next. Those in `first` the asker seems to have an answer to."""
    terms, skipped = lexicon.terms, set(inquiry.skipped)
    unknown = {terms.dimension(key) for key in skipped if key in terms.dimensions}
    points = [key for key in decision.by_weight if key not in skipped and terms.dimensions.get(key) not in unknown]
    if not points:
        return None
    point = min(points, key=lambda key: key not in first)
    if point not in terms.dimensions:
        return Offer(kind="amount" if point in terms.units else "condition", keys=(point,))
    scopes = [key for key in points if terms.dimensions.get(key) == terms.dimension(point)]
    return Offer(kind="scope", keys=tuple(filter(lexicon.knows, terms.choices(scopes))))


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
