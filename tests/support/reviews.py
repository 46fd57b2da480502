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


KEYS = "docs/keys.md"
KEYS_TEXT = """# Keys

## Copies

Porters must not copy keys. With an escort, a porter can have a key copied. Porters count as staff.

## Who may

| Role | Carry keys | Open the vault |
|---|---|---|
| Porter | yes | no |

## Faults

| Code | Means | Remedy |
|---|---|---|
| LIB-202 | Key jammed | Oil the lock |
"""


def key_proposals():
    """Three rules, an exception, a parent role and a fault, with all the entities that they need."""
    ban, escorted = "Porters must not copy keys.", "With an escort, a porter can have a key copied."
    row, fault = "Porter | yes | no", "LIB-202 | Key jammed | Oil the lock"

    def entity(key, kind, name, quote):
        return candidate("entity", KEYS, quote, {"key": key, "type": kind, "name": name})

    def relation(quote, *ends):
        return candidate("relation", KEYS, quote, relations=[ends])

    porter, copy = entity("role.porter", "Role", "Porter", ban), entity("act.copy", "Action", "Copy keys", ban)
    of_porters = {"APPLIES_TO": "role.porter"}
    opening = rule("rule.open", "forbid", KEYS, row, GOVERNS="act.open", **of_porters)
    return {
        "porter": porter,
        "copy": copy,
        "ban": rule("rule.copy", "forbid", KEYS, ban, [copy, porter], GOVERNS="act.copy", **of_porters),
        "escort": entity("cond.escort", "Condition", "Escort", escorted),
        "escorted": rule("exc.escorted", "permit", KEYS, escorted, OVERRIDES="rule.copy", REQUIRES="cond.escort"),
        "parent": relation("Porters count as staff.", "role.porter", "INHERITS", "role.staff"),
        "carrying": entity("act.carry", "Action", "Carry keys", row),
        "carry": rule("rule.carry", "permit", KEYS, row, GOVERNS="act.carry", **of_porters),
        "opening": entity("act.open", "Action", "Open the vault", row),
        "open": opening.model_copy(update={"doubts": ("The table does not say which vault is meant.",)}),
        "code": entity("err.202", "ErrorCode", "LIB-202", fault),
        "state": entity("state.jammed", "SystemState", "Key jammed", fault),
        "remedy": entity("proc.oil", "Procedure", "Oil the lock", fault),
        "indicates": relation(fault, "err.202", "INDICATES", "state.jammed"),
        "resolved": relation(fault, "state.jammed", "RESOLVED_BY", "proc.oil"),
        "blocks": relation(fault, "state.jammed", "BLOCKS", "act.open"),
    }
