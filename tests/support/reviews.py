"""Proposals made by hand, so that review is tested whatever extraction finds."""

from agent.domain.candidates import Candidate, stable_key
from agent.review.reviewing import Review
from agent.stores.proposals import add_proposals, proposal_id
from graph_schema.facts import Entity, Relation
from tests.support.folders import EXCEPTIONS, library

SECURED = "Against a deposit and a reader card, old volumes can leave the house."


def reviewer(site, person="clerk"):
    return Review(site.runtime, f"{person}@example.org")


def without(folder, *keys):
    """The documents keep their sentences."""
    folder.entities = [each for each in folder.entities if each["key"] not in keys]
    folder.relations = [each for each in folder.relations if each["from"] not in keys]
    return folder


def unexcepted():
    return without(library(), "exc.secured")


def candidate(kind, source, quote, entity=None, relations=(), needs=(), confidence=0.9):
    facts = tuple(Relation(origin=origin, type=name, target=to, source=source) for origin, name, to in relations)
    entity = entity and Entity(source=source, quote=quote, **entity)
    key = stable_key(source, entity.key if entity else facts[0].title)
    origin = {"extractor": "test", "version": "1", "confidence": confidence}
    needed = tuple(each.key for each in needs)
    return Candidate(
        key=key, kind=kind, source=source, quote=quote, entity=entity, relations=facts, needs=needed, **origin
    )


def rule(key, effect, source, quote, needs=(), **links):
    kind = "Exception" if "OVERRIDES" in links else "Rule"
    entity = {"key": key, "type": kind, "name": key, "properties": {"effect": effect}}
    relations = [(key, name, to) for name, targets in links.items() for to in targets.split()]
    return candidate(kind.lower(), source, quote, entity, relations, needs)


def secured(source=EXCEPTIONS, needs=(), conditions="cond.deposit cond.card"):
    return rule("exc.secured", "permit", source, SECURED, needs, OVERRIDES="rule.ban", REQUIRES=conditions)


def propose(site, *candidates):
    with site.runtime.database.connection() as connection:
        add_proposals(connection, candidates)
    return list(map(proposal_id, candidates))
