"""The index of names, by which questions and links between documents find an entity.

Each row has the audience of the assertion that gave the name, so hidden names match nothing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, LiteralString

from agent.documents.references.phrases import phrase_of
from agent.domain.assertions import Assertion, EntityAssertion
from agent.language import signatures
from agent.language.words import fold, words
from agent.stores.database import Connection
from graph_schema import service_desk as desk
from graph_schema.facts import Entity
from graph_schema.ontology import Ontology

if TYPE_CHECKING:
    from agent.stores.snapshot import Snapshot

# For a FROM clause: the names as running text holds them. Their rows have the signature "t:PHRASE", and only a key.
ENTITY_PHRASES = """(SELECT substr(signature, 3) AS phrase, key, audience FROM names
                     WHERE signature >= 't:' AND signature < 't;') entity_phrases"""

_SHORTEST_PART, _LONGEST_VALUE = 4, 60
# Its audience, `Class.property`, and its text.
_Value = tuple[int, str, str]


@dataclass(frozen=True)
class Name:
    """Also a property's value: that has no key, and `Class.property` as its type."""

    key: str
    type: str
    text: str

    @cached_property
    def words(self) -> list[str]:
        return words(self.text)


def look_up(snapshot: "Snapshot", wanted: Iterable[str], limit: int | None = None) -> dict[str, list[Name]]:
    """The visible names under each signature, or at most `limit` of them."""
    rows = snapshot.query(
        "SELECT names",
        """SELECT wanted, n.* FROM unnest(%(wanted)s::text[]) wanted, LATERAL (
               SELECT DISTINCT key, type, name FROM names WHERE signature = wanted AND audience = ANY(%(audiences)s)
               ORDER BY key, type, name LIMIT %(limit)s) n""",
        wanted=sorted(set(wanted)),
        limit=limit,
    )
    found: dict[str, list[Name]] = {}
    for signature, *name in sorted({(row["wanted"], row["key"], row["type"], row["name"]) for row in rows}):
        found.setdefault(signature, []).append(Name(*name))
    return found


def update_names(
    connection: Connection, old: Mapping[str, Assertion], new: Mapping[str, Assertion], ontology: Ontology, anew: bool
) -> set[str]:
    """Files the names of the entities that differ. Returns the phrases that may have come or gone.

    Call in the transaction that changes them, with all versions of each key. With `anew` they are all there are.
    """
    differing = new.values() if anew else (new.get(each) or old[each] for each in old.keys() ^ new.keys())
    keys = {each.fact.key for each in differing if isinstance(each, EntityAssertion)}
    if not (keys or anew):
        return set()
    if anew:
        connection.execute("DELETE FROM name_values")
    test: LiteralString = "true" if anew else "key = ANY(%(keys)s)"
    delete = f"""WITH gone AS (DELETE FROM names WHERE {test} RETURNING signature)
                 SELECT DISTINCT substr(signature, 3) AS phrase FROM gone WHERE starts_with(signature, 't:')"""
    gone = {row["phrase"] for row in connection.execute(delete, {"keys": list(keys)})}
    before, after = ([] if anew else _named(old, keys, ontology)), _named(new, keys, ontology)
    # Many sources can state one entity.
    changed = {(audience, entity.key, entity.type, entity.names): entity for audience, entity in after}
    # Nor does a text link to an entity of an ontology's own class that is called Rule or Exception.
    linked = ((audience, key, names) for audience, key, kind, names in changed if kind not in desk.RULE_CLASSES)
    named = ((audience, key, name) for audience, key, names in linked for name in names)
    phrases = {(phrase, audience, key) for audience, key, name in named if (phrase := phrase_of(name))}
    values = _count_values(connection, _values(before), _values(after))
    with connection.cursor().copy("COPY names (signature, audience, key, type, name) FROM STDIN") as copy:
        for (audience, *_), entity in changed.items():
            for signature, name in set(_filed(entity, ontology)):
                copy.write_row((signature, audience, entity.key, entity.type, name))
        for phrase, audience, key in phrases:
            copy.write_row((f"t:{phrase}", audience, key, "", ""))
        for audience, kind, value in values:
            for signature in set(signatures.of_name(words(value))):
                copy.write_row((signature, audience, "", kind, value))
    if len(changed) > 1000:
        connection.execute("ANALYZE names")
    return gone | {phrase for phrase, *_ in phrases}


def _named(assertions: Mapping[str, Assertion], keys: set[str], ontology: Ontology) -> list[tuple[int, Entity]]:
    # A rule's name is a summary that no question or text uses.
    unnamed = desk.RULE_CLASSES if desk.has_rules(ontology) else ()
    stated = (each for each in assertions.values() if isinstance(each, EntityAssertion) and each.flaw != "marker")
    return [(each.audience, each.fact) for each in stated if each.fact.key in keys and each.fact.type not in unnamed]


def _values(entities: Iterable[tuple[int, Entity]]) -> Counter[_Value]:
    return Counter(
        (audience, f"{entity.type}.{name}", value)
        for audience, entity in entities
        for name, value in entity.properties.items()
        if isinstance(value, str) and len(value) <= _LONGEST_VALUE and re.search(r"[^\W\d_]", value)
    )


def _count_values(connection: Connection, before: Counter[_Value], after: Counter[_Value]) -> list[_Value]:
    """Many entities share a value, so it goes with the last of them. Returns those that are new."""
    steps = {each: after[each] - before[each] for each in before | after if after[each] != before[each]}
    if not steps:
        return []
    rows = connection.execute(
        """INSERT INTO name_values AS v SELECT * FROM unnest(%s::integer[], %s::text[], %s::text[], %s::integer[])
           ON CONFLICT (audience, type, value) DO UPDATE SET uses = v.uses + excluded.uses RETURNING *""",
        [*map(list, zip(*steps, strict=True)), list(steps.values())],
    )
    uses = {(row["audience"], row["type"], row["value"]): row["uses"] for row in rows}
    connection.cursor().executemany(
        """WITH unused AS (DELETE FROM name_values WHERE (audience, type, value) = (%(audience)s, %(type)s, %(name)s))
           DELETE FROM names WHERE signature = ANY(%(signatures)s) AND key = ''
           AND (audience, type, name) = (%(audience)s, %(type)s, %(name)s)""",
        [
            {"audience": audience, "type": kind, "name": value, "signatures": list(signatures.of_name(words(value)))}
            for (audience, kind, value), count in uses.items()
            if not count
        ],
    )
    return [each for each, count in uses.items() if count == steps[each]]


def _filed(entity: Entity, ontology: Ontology) -> Iterator[tuple[str, str]]:
    identifier = ontology.classes[entity.type].identifier
    shaped = (text for text in (entity.key, *entity.names) if identifier and re.fullmatch(identifier, text))
    is_error_code = desk.has_rules(ontology) and entity.type == desk.ERROR_CODE
    codes = {text: "".join(words(text)) for text in ([entity.name] if is_error_code else shaped)}
    for text, whole in codes.items():
        yield signatures.code([whole]), text
        yield signatures.code_family(fold(text)), text
        if (number := re.sub(r"^\D+", "", whole)).isdigit():
            yield signatures.code_number(number), text
    for text in entity.names:
        if (own := words(text)) and "".join(own) not in codes.values():
            yield from ((signature, text) for signature in signatures.of_name(own))
            parts = (word for word in own if len(own) > 1 and word.isalpha() and len(word) >= _SHORTEST_PART)
            yield from ((signatures.part(word), text) for word in parts)
