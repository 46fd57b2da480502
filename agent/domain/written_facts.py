"""Facts in the form of a facts file, and what makes two of them the same statement."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import yaml

from agent.documents.quotes import fold_markup
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Fact, Relation
from graph_schema.validation import as_record

# A fact's title, source and quote. With another quote, somebody has stated it anew.
Statement = tuple[str, str | None, str]


def statement(fact: Fact) -> Statement:
    return fact.title, fact.source, fold_markup(fact.quote or "")


def as_text(facts: Sequence[Fact]) -> str:
    sections: dict[str, Sequence[Fact]] = {"entities": entities_in(facts), "relations": relations_in(facts)}
    content = {name: list(map(as_record, each)) for name, each in sections.items() if each}
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=1000) if content else ""


def entities_in(facts: Iterable[Fact]) -> list[Entity]:
    return [fact for fact in facts if isinstance(fact, Entity)]


def relations_in(facts: Iterable[Fact]) -> list[Relation]:
    return [fact for fact in facts if isinstance(fact, Relation)]


def ends_of(facts: Iterable[Fact]) -> set[str]:
    return {key for relation in relations_in(facts) for key in (relation.origin, relation.target)}


def targets(facts: Iterable[Fact], kind: str) -> list[str]:
    return [relation.target for relation in relations_in(facts) if relation.type == kind]


def rules_with_relations(facts: Sequence[Fact]) -> list[tuple[Entity, list[Relation]]]:
    """Each rule and exception, with the relations that its own document gives it."""
    outgoing = defaultdict(list)
    for relation in relations_in(facts):
        outgoing[relation.origin, relation.source].append(relation)
    return [(each, outgoing[each.key, each.source]) for each in entities_in(facts) if is_rule(each)]


def is_rule(fact: Fact) -> bool:
    """Or an exception."""
    return isinstance(fact, Entity) and fact.type in desk.RULE_CLASSES


def quotes_overlap(one: str, other: str) -> bool:
    one, other = fold_markup(one), fold_markup(other)
    return bool(one and other) and (one in other or other in one)


@dataclass(frozen=True)
class FactRecord:
    file: str
    place: str
    is_entity: bool
    fields: dict[str, object]
    fault: str | None = None
    # Written together with its source, so its quote need not be looked for there.
    is_derived: bool = False
    # Its file or its document is lost, which is reported elsewhere. It gives a marker and never a fact.
    stands_in: bool = False

    def text(self, field: str) -> str:
        value = self.fields.get(field)
        return value if isinstance(value, str) else ""

    @property
    def source(self) -> str | None:
        return self.text("source") or None

    @property
    def title(self) -> str:
        parts = [self.text(field) for field in (("key",) if self.is_entity else ("from", "type", "to"))]
        return " ".join(parts)[:MAX_NAME_LENGTH] if all(parts) else self.place


def title_key(stated: Fact | FactRecord) -> str:
    """As much of its title as the indexes hold."""
    return stated.title[:MAX_NAME_LENGTH]
