"""The index of names. Each row has the audience of the assertion that gave the name, so hidden names match nothing."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from agent.domain.assertions import Assertion, EntityAssertion
from agent.language import signatures
from agent.language.words import fold, words
from agent.stores.database import Connection
from graph_schema import service_desk as desk
from graph_schema.facts import Entity
from graph_schema.ontology import Ontology

if TYPE_CHECKING:
    from agent.stores.snapshot import Snapshot

_SHORTEST_PART = 4
_LONGEST_VALUE = 60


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
    connection: Connection,
    keys: set[str],
    wanted: Mapping[str, Assertion],
    ontology: Ontology,
    is_new_ontology: bool,
) -> None:
    """Call in the transaction that changes these entities. The ontology says what counts as an identifier."""
    entities = [each for each in wanted.values() if isinstance(each, EntityAssertion)]
    if is_new_ontology:
        connection.execute("DELETE FROM names")
        index_names(connection, entities, ontology)
    elif keys:
        connection.execute("DELETE FROM names WHERE key = ANY(%s)", [["", *keys]])
        index_names(connection, entities, ontology, only=keys)


def index_names(
    connection: Connection, entities: Collection[EntityAssertion], ontology: Ontology, only: set[str] | None = None
) -> None:
    """Files all values, which many entities share, and the names of the keys in `only`."""
    has_rules = desk.has_rules(ontology)
    # A rule's name is a summary that no question uses.
    entities = [
        each for each in entities if each.flaw != "marker" and not (has_rules and each.fact.type in desk.RULE_CLASSES)
    ]
    values = {
        (each.audience, f"{each.fact.type}.{name}", value)
        for each in entities
        for name, value in each.fact.properties.items()
        if isinstance(value, str) and len(value) <= _LONGEST_VALUE and re.search(r"[^\W\d_]", value)
    }
    # Many sources can state one entity.
    distinct = {
        (each.audience, each.fact.key, each.fact.type, each.fact.names): each
        for each in entities
        if only is None or each.fact.key in only
    }
    with connection.cursor().copy("COPY names (signature, audience, key, type, name) FROM STDIN") as copy:
        for each in distinct.values():
            for signature, name in set(_filed(each.fact, ontology)):
                copy.write_row((signature, each.audience, each.fact.key, each.fact.type, name))
        for audience, kind, value in values:
            for signature in {*signatures.spelled(words(value)), signatures.joined(words(value))}:
                copy.write_row((signature, audience, "", kind, value))
    if len(distinct) > 1000:
        connection.execute("ANALYZE names, assertions")


def _filed(entity: Entity, ontology: Ontology) -> Iterator[tuple[str, str]]:
    identifier = ontology.classes[entity.type].identifier
    if desk.has_rules(ontology) and entity.type == desk.ERROR_CODE:
        codes = {entity.name}
    else:
        codes = {text for text in (entity.key, *entity.names) if identifier and re.fullmatch(identifier, text)}
    for text in codes:
        whole = "".join(words(text))
        yield signatures.code([whole]), text
        yield signatures.code_family(fold(text)), text
        if (number := re.sub(r"^\D+", "", whole)).isdigit():
            yield signatures.code_number(number), text
    coded = {"".join(words(text)) for text in codes}
    for text in entity.names:
        if (own := words(text)) and "".join(own) not in coded:
            yield from ((signature, text) for signature in (*signatures.spelled(own), signatures.joined(own)))
            parts = (word for word in own if len(own) > 1 and word.isalpha() and len(word) >= _SHORTEST_PART)
            yield from ((signatures.part(word), text) for word in parts)
