"""Decides which lost or rejected facts leave a marker, and where.

Leaving a prohibition out would turn a no into a yes, and leaving out a duty, a value or what they depend on would give
another wrong answer. So each leaves a marker wherever it might have acted, and an answer that reaches a marker is
handed over. A marker holds keys and at most an effect, and is never shown.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product

from agent.documents.report import IngestReport
from agent.domain.written_facts import FactRecord
from agent.language.words import resembles_key
from graph_schema import service_desk as desk
from graph_schema.facts import Relation, Value
from graph_schema.ontology import Ontology

# Relations that restrict without a rule. The first brings a role under its parent's prohibitions.
STANDALONE = (desk.INHERITS, desk.BLOCKS, desk.INDICATES)
# The class that each of these speaks of. From any other, it is a relation of the folder's own.
_TERM_OF = {desk.PART_OF: desk.SCOPE, desk.MEASURES: desk.CONDITION, desk.APPROVED_BY: desk.CONDITION}
_MEANING = ("effect", "valid_from", "valid_until", *desk.FIGURES, "unit", "profile", "dimension")

MEANWHILE = "until then, answers that it could bear on are handed over"
_FILED = "bring the document back, make its successor the `source`, or take the fact and its relations out"
_APPROVED = "bring the document back, or take the fact out with `proviso review delete KEY --reason TEXT`"

# A rule with its relations, or any other fact: its title and its source.
Unit = tuple[str, str | None]


class RestrictingFacts:
    """The facts that could take a yes away, or bear on a duty or a value.

    It goes by the records as written, so whatever is in doubt restricts.
    """

    def __init__(self, records: Iterable[FactRecord]) -> None:
        effects: dict[str, set[str]] = defaultdict(set)
        overridden, rules, narrowed = set[str](), set[str](), set[str]()
        self._types: dict[str, str] = {}
        for record in records:
            kind = record.text("type")
            if record.is_entity:
                self._types[record.text("key")] = kind
            if record.is_entity and (kind in desk.RULE_CLASSES or "effect" in record.fields):
                effects[record.text("key")].add(record.text("effect").lower())
                rules.update([record.text("key")] * (kind != desk.EXCEPTION))
            elif kind in (desk.GOVERNS, desk.OVERRIDES):
                effects.setdefault(record.text("from"), set())
                # What overrides it acts through it.
                overridden.update([record.text("to")] * (kind == desk.OVERRIDES))
            elif kind not in (desk.APPLIES_TO, desk.REFERS_TO):
                narrowed.add(record.text("from"))
        # A rule that permits only on conditions says no where they fail, whatever a wider role may do.
        self.keys = {key for key, own in effects.items() if own != {"permit"}} | overridden | (rules & narrowed)

    def includes(self, record: FactRecord) -> bool:
        return self.covers(_owner(record), "" if record.is_entity else record.text("type"))

    def covers(self, key: str, kind: str) -> bool:
        """For an entity, or for a relation of this type from it."""
        is_term = kind in _TERM_OF and self._types.get(key, _TERM_OF[kind]) == _TERM_OF[kind]
        return key in self.keys or kind in STANDALONE or is_term


def marked_effect(record: FactRecord) -> dict[str, Value]:
    """The properties of a rejected rule's marker. Without an effect it counts for questions of every kind."""
    effect = record.text("effect").lower()
    is_sure = effect in desk.KIND_OF_EFFECT and (effect == "set" or record.fields.get("value") in (None, ""))
    return {"effect": effect} if is_sure and record.is_entity and not record.fault else {}


def is_typed(fields: Mapping[str, object], kind: str, ontology: Ontology) -> bool:
    """Whether it states a figure, a unit, a dimension or a duty. An earlier version of that would be a wrong answer."""
    given = {name.casefold() for name, value in fields.items() if value not in (None, "")}
    is_of_other_kind = desk.KIND_OF_EFFECT.get(str(fields.get("effect")).lower(), "may") != "may"
    return not given.isdisjoint(desk.typed_properties(kind, ontology)) or (
        desk.has_rules(ontology) and is_of_other_kind
    )


def with_stand_ins(
    records: Sequence[FactRecord], unread: Sequence[FactRecord], withdrawn: Collection[str], report: IngestReport
) -> list[FactRecord]:
    """Adds those of the unread records that no other states, and that no reviewer has taken out."""
    stated = {record.title for record in records} if unread else ()
    new = [each for each in unread if each.title not in stated and {each.title, _owner(each)}.isdisjoint(withdrawn)]
    restrictions = RestrictingFacts(new)
    faults = {record.file: record.fault for record in new if record.fault and restrictions.includes(record)}
    for file, fault in faults.items():
        report.error(file, fault)
    return [*records, *(record for record in new if not record.fault or record.file in faults)]


def with_lost(
    records: Sequence[FactRecord], approved: Sequence[FactRecord], deleted: Collection[str], report: IngestReport
) -> list[FactRecord]:
    """Turns the restrictions of deleted documents into stand-ins. `approved` are review's facts of such documents."""
    filed = _units(record for record in records if record.source in deleted)
    if not (lost := _units(approved) | filed):
        return list(records)
    restrictions = RestrictingFacts([*records, *approved])
    live = [each for each in records if each.source not in deleted]
    stated = {_meaning(own) for own in _units(live).values()}
    lost = {unit: own for unit, own in lost.items() if _meaning(own) not in stated}
    declared = {record.text("key") for record in live if record.is_entity}
    needed = _ends(filter(restrictions.includes, live)) - declared

    def is_held(unit: Unit) -> bool:
        # What was approved goes quietly if all that it bore on has gone too, as when another folder is ingested.
        acts = unit in filed or any(_acts_on(record, declared, needed) for record in lost[unit])
        return unit[0] in needed or (acts and restrictions.includes(lost[unit][0]))

    held: dict[Unit, list[FactRecord]] = {}
    while more := {unit: own for unit, own in lost.items() if unit not in held and is_held(unit)}:
        held |= more
        needed |= _ends(chain(*more.values())) - declared
    for (title, source), own in held.items():
        mend = _FILED if (title, source) in filed else _APPROVED
        report.error(own[0].file, f"its source {source} is gone; {mend} ({MEANWHILE})", title)
    others = [record for record in records if _unit(record) not in held]
    return [*others, *(replace(record, stands_in=True) for record in chain(*held.values()))]


def _owner(record: FactRecord) -> str:
    return record.text("key" if record.is_entity else "from")


def _unit(record: FactRecord) -> Unit:
    return _owner(record) if record.text("type") in desk.RULE_RELATIONS else record.title, record.source


def _units(records: Iterable[FactRecord]) -> dict[Unit, list[FactRecord]]:
    units = defaultdict(list)
    for record in records:
        units[_unit(record)].append(record)
    return units


def _meaning(unit: Iterable[FactRecord]) -> frozenset[tuple[str, ...]]:
    """Nothing is lost with a unit if another document states one that means the same."""
    return frozenset((each.title, *(str(each.fields.get(name, "")) for name in _MEANING)) for each in unit)


def _ends(records: Iterable[FactRecord]) -> set[str]:
    return {record.text(end) for record in records if not record.is_entity for end in ("from", "to")}


def _acts_on(record: FactRecord, *known: Collection[str]) -> bool:
    ends = ("from", "to") if record.text("type") in (desk.INHERITS, *_TERM_OF) else ("to",)
    is_placing = record.text("type") in (desk.GOVERNS, desk.OVERRIDES, *STANDALONE, *_TERM_OF)
    return is_placing and all(any(record.text(end) in keys for keys in known) for end in ends)


def possible_meanings(record: FactRecord, ontology: Ontology, types: Mapping[str, str]) -> Iterator[Relation]:
    """The relations that a rejected record could be a misspelling of, without a source."""

    def meant(key: str) -> list[str]:
        return [key] if key in types else [known for known in types if resembles_key(key, known)]

    written = record.text("type")
    origins, targets = meant(record.text("from")), meant(record.text("to"))
    # A role with a parent that nobody can name may come under any rule. Likewise, a state may block any action.
    if (written == desk.INHERITS and record.text("to") not in types) or (written == desk.BLOCKS and not targets):
        targets = list(types)
    elif written == desk.INHERITS and not origins:
        origins = [key for key in types if key not in targets]
    elif written in _TERM_OF and written in ontology.relations and desk.has_rules(ontology):
        origins, targets = _term_ends(record, origins, targets, ontology, types)
    kinds = [written] if written in ontology.relations else ontology.relations
    for one, other, kind in product(origins, targets, kinds):
        if one == other and kind == desk.PART_OF:
            continue
        if ontology.allows(types[one], kind, types[other]):
            yield Relation(origin=one, type=kind, target=other)
        elif ontology.allows(types[other], kind, types[one]):
            yield Relation(origin=other, type=kind, target=one)


def _term_ends(
    record: FactRecord, origins: list[str], targets: list[str], ontology: Ontology, types: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """An end that names nothing of the right class may be any that is."""
    kind, own = record.text("type"), _TERM_OF[record.text("type")]
    if types.get(record.text("from"), own) != own:
        return origins, targets
    possible = [key for key in types if ontology.allows(own, kind, types[key])]
    fitting = [key for key in targets if key in possible]
    origins = [key for key in origins if types[key] == own] or [key for key in types if types[key] == own]
    # A scope whose parent is misspelt may lie in any other.
    is_open = not fitting or (kind == desk.PART_OF and record.text("to") not in types)
    return origins, possible if is_open else fitting
