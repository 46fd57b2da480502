"""The keys of what is proposed. They follow from the text alone, so no decision changes another proposal's."""

import re
from collections import Counter
from collections.abc import Iterable

from agent.documents.passages import Passage
from agent.documents.quotes import fold_markup
from agent.domain.candidates import stable_key
from agent.domain.findings import RuleStatement, Thing
from agent.language.words import words
from graph_schema.ontology import Ontology

_SLUG_CHARACTERS = 40
_RULE_KEY = re.compile(r"(?:rule|exception)\.([0-9a-f]{12})")


def entity_key(thing: Thing, ontology: Ontology) -> str:
    identifier, said = ontology.classes[thing.type].identifier, words(thing.name)
    if identifier and re.fullmatch(identifier, thing.name):
        return thing.name
    slug = "-".join(said)[:_SLUG_CHARACTERS].strip("-")
    # A limit in days is not the limit of that name in francs.
    unit = str(thing.properties.get("unit", "")).casefold()
    return f"{thing.type.lower()}.{slug}-{stable_key(' '.join(said) or thing.name, unit)[:6]}"


def with_keys(statements: Iterable[tuple[RuleStatement, Passage]]) -> list[RuleStatement]:
    """Labelled by their keys, and without links to those that are not among them."""
    seen, keyed = Counter[tuple[str, ...]](), []
    for statement, passage in statements:
        said = (passage.document, passage.heading, fold_markup(statement.quote), statement.effect)
        seen[said] += 1
        keyed.append((stable_key(*said, str(seen[said])), statement))
    keys = {statement.label: key for key, statement in keyed if statement.label}
    return [
        each.model_copy(
            update={
                "label": key,
                "overrides": tuple(keys[label] for label in each.overrides if keys.get(label, key) != key),
                "is_exceptional": each.is_exceptional or bool(each.overrides),
            }
        )
        for key, each in keyed
    ]


def label_of(rule_key: str) -> str:
    """An approved proposal goes on under the label of its statement, and any other rule under its key."""
    return found[1] if (found := _RULE_KEY.fullmatch(rule_key)) else rule_key
