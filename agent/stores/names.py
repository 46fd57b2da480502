"""The index of names, by which questions and links between documents find an entity.

Each row has the audience of the assertion that gave the name, so hidden names match nothing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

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
    connection: Connection, keys: set[str], wanted: Mapping[str, Assertion], ontology: Ontology, is_new_ontology: bool
) -> None:
    """Files the names of these keys anew, and all values, which many entities share.

    Call in the transaction that changes the entities. A new ontology changes what is an identifier for all of them.
    """
    if is_new_ontology:
        connection.execute("DELETE FROM names")
    elif keys:
        connection.execute("DELETE FROM names WHERE key = ANY(%s)", [["", *keys]])
    else:
        return
    # A rule's name is a summary that no question or text uses.
    unnamed = desk.RULE_CLASSES if desk.has_rules(ontology) else ()
    stated = (each for each in wanted.values() if isinstance(each, EntityAssertion) and each.flaw != "marker")
    entities = [(each.audience, each.fact) for each in stated if each.fact.type not in unnamed]
    values = {
        (audience, f"{entity.type}.{name}", value)
        for audience, entity in entities
        for name, value in entity.properties.items()
        if isinstance(value, str) and len(value) <= _LONGEST_VALUE and re.search(r"[^\W\d_]", value)
    }
    # Many sources can state one entity.
    changed = {(audience, e.key, e.type, e.names): e for audience, e in entities if is_new_ontology or e.key in keys}
    # Nor does a text link to an entity of an ontology's own class that is called Rule or Exception.
    linked = ((audience, key, names) for audience, key, kind, names in changed if kind not in desk.RULE_CLASSES)
    named = ((audience, key, name) for audience, key, names in linked for name in names)
    phrases = {(phrase, audience, key) for audience, key, name in named if (phrase := phrase_of(name))}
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
        connection.execute("ANALYZE names, assertions")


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
