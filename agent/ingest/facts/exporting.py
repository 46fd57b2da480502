"""The reviewed graph as facts files and an ontology.yaml, which ingest reads back unchanged."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import yaml

from agent.documents.listing import FACTS, MAX_FILE_BYTES, ONTOLOGY_FILE
from agent.domain.assertions import UNPLACED, Assertion, EntityAssertion, RelationAssertion, order
from agent.domain.vocabulary_changes import SHARED
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology
from graph_schema.validation import Record, as_record

EXPORT_STEM = f"{FACTS}export"
_HOLDERS_FILE = "export-roles.csv"
# No ontology can declare this property, so ingest rejects the fact again and leaves the same marker.
_REJECTED = {"rejected at ingest": "correct this fact, and remove this field"}
# Half of what ingest takes.
_FILE_BYTES, _FILE_VALUES = MAX_FILE_BYTES // 2, 1_000_000
_NEVER_WRAP = 2**30
_Entities = list[EntityAssertion]
_Relations = list[RelationAssertion]


@dataclass(frozen=True)
class Export:
    ontology: Ontology
    entities: Sequence[Record]
    relations: Sequence[Record]
    # As CSV, if reviewers have linked any role.
    holders: str = ""

    @property
    def rejected(self) -> int:
        return sum(_REJECTED.keys() <= record.keys() for record in (*self.entities, *self.relations))

    def facts_files(self) -> list[str]:
        """As few as ingest's limits for a file allow."""
        files: list[dict[str, list[str]]] = [{"entities": [], "relations": []}]
        size = values = 0
        for section, records in (("entities", self.entities), ("relations", self.relations)):
            for record in records:
                line = f"  - {_yaml(record, flow=True)}"
                # An upper bound, since commas part the values.
                own_size, own_values = len(line.encode()), line.count(",") + 4
                if size + own_size > _FILE_BYTES or values + own_values > _FILE_VALUES:
                    files.append({"entities": [], "relations": []})
                    size = values = 0
                files[-1][section].append(line)
                size, values = size + own_size, values + own_values
        sections = (((name, "".join(lines)) for name, lines in file.items()) for file in files)
        return ["".join(f"{name}:\n{text}" if text else f"{name}: []\n" for name, text in own) for own in sections]

    def folder(self) -> dict[str, str]:
        """By their paths in a knowledge folder."""
        texts = self.facts_files()
        names = [f"{EXPORT_STEM}-{n:03}" for n in range(1, len(texts) + 1)] if texts[1:] else [EXPORT_STEM]
        files = {f"{name}.yaml": text for name, text in zip(names, texts, strict=True)}
        files |= {_HOLDERS_FILE: self.holders} if self.holders else {}
        return files | {ONTOLOGY_FILE: _yaml(self.ontology.as_written())}


def export(snapshot: Snapshot, with_rejected: bool) -> Export:
    """What the snapshot's viewer can see. `with_rejected` adds the facts that ingest has rejected, which no asker sees.

    Without those an export could permit what the graph hands over.
    """
    ontology = snapshot.ontology
    entities = [each for each in snapshot.entities_of_class(ontology.classes) if each.fact.key != UNPLACED]
    relations = list(snapshot.relations_of_type(ontology.relations).values())
    if not with_rejected:
        entities, relations = _whole(entities, relations)
    derived = survey.derived_facts(snapshot)

    def records(assertions: Sequence[Assertion], heading: str) -> list[Record]:
        own = (each for each in assertions if (each.fact.title, each.fact.source) not in derived)
        ordered = sorted(own, key=lambda each: (getattr(each.fact, heading), *order(each)))
        return [{**as_record(each.fact), **_marks(each)} for each in ordered]

    stated = records(entities, "type"), [*records(relations, "origin"), *_lost(entities, relations)]
    return Export(ontology, *stated, holders=_holders(snapshot) if with_rejected else "")


def _marks(assertion: Assertion) -> Record:
    if assertion.flaw == "marker":
        return _REJECTED
    return {SHARED: True} if isinstance(assertion, RelationAssertion) and not assertion.fact.source else {}


def _holders(snapshot: Snapshot) -> str:
    """Links are no facts. In the form of people.csv they can be carried to another installation."""
    if not any(each.holders or each.is_all_staff for each in snapshot.holdings.roles.values()):
        return ""
    rows = sorted((each.email or "", "|".join(each.roles)) for each in survey.people_and_groups(snapshot)[0])
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([("email", "roles"), *rows])
    return text.getvalue()


def _lacking(entities: _Entities, relations: _Relations) -> Iterator[tuple[EntityAssertion, list[str]]]:
    """Each entity, with the types of which it has fewer relations than it was written with."""
    has = Counter((each.fact.origin, each.fact.source, each.fact.type) for each in relations)
    for each in entities:
        yield each, sorted(kind for kind, n in each.expects.items() if has[each.fact.key, each.fact.source, kind] < n)


def _whole(entities: _Entities, relations: _Relations) -> tuple[_Entities, _Relations]:
    """A rule or exception goes with all its relations or not at all, and takes along what overrides it."""
    sound = [each for each in entities if each.flaw in (None, "stale")]
    rules = {each.fact.key for each in entities if each.expects}
    while True:
        keys, versions = {each.fact.key for each in sound}, {(each.fact.key, each.fact.source) for each in sound}
        attached = [
            each
            for each in relations
            if each.flaw != "marker" and {each.fact.origin, each.fact.target} <= keys
            if each.fact.origin not in rules or (each.fact.origin, each.fact.source) in versions
        ]
        whole = [each for each, lacking in _lacking(sound, attached) if not lacking]
        if len(whole) == len(sound):
            return whole, attached
        sound = whole


def _lost(entities: _Entities, relations: _Relations) -> Iterator[Record]:
    """For a rule that lacks a relation, one that is rejected again. It would otherwise be read back as a whole rule."""
    marked = {(each.fact.origin, each.fact.source) for each in relations if each.flaw == "marker"}
    for each, lacking in _lacking(entities, relations):
        unit = key, source = each.fact.key, each.fact.source
        if each.flaw == "incomplete" and not lacking and unit not in marked:
            lacking = [desk.REQUIRES]
        yield from ({"from": key, "type": kind, "to": "?", "source": source} | _REJECTED for kind in lacking)


class _Dumper(yaml.CSafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        """Double quotes allow escapes, which keep a fact on one line."""
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')


def _yaml(content: object, flow: bool | None = None) -> str:
    text = yaml.dump(
        content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=flow, width=_NEVER_WRAP
    )
    # Ingest takes a bare no-break space for indentation.
    return text.replace("\xa0", "\\_")
