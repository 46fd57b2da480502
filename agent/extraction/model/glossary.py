"""The collection's vocabulary as it is settled so far, and as each document may know it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.domain.candidates import Known
from agent.domain.findings import RuleStatement, SectionReading, StatedCondition, Thing
from agent.domain.model_readings import Comparison, PartReading
from agent.domain.written_facts import entities_in, is_rule
from agent.extraction.readership import Readership
from agent.grouping import grouped
from graph_schema import service_desk as desk


@dataclass(frozen=True)
class Entry:
    thing: Thing
    # A sentence that uses it, if one is known.
    example: str = ""


class Glossary:
    """The reviewed entities and the settled terms of the documents that one group of readers may read."""

    def __init__(self, reviewed: Sequence[Thing], parts: Sequence[PartReading]) -> None:
        self.parts, self.entries = parts, dict[str, Entry]()
        for term in (
            term for part in parts for term in part.terms if part.settled.get(term.thing.key) == term.thing.key
        ):
            self.entries.setdefault(term.thing.key, Entry(term.thing, term.quote))
        for thing in reviewed:
            self.entries.setdefault(thing.key, Entry(thing))
        settled = (pair for part in reversed(parts) for pair in part.settled.items())
        self._settled = {own: key for own, key in settled if key in self.entries}

    def entry(self, own: str, part: PartReading) -> Entry | None:
        """None for a term that is not settled, or whose entry has gone or is now hidden."""
        keys = (part.settled.get(own), own, self._settled.get(own))
        return next((self.entries[key] for key in keys if key and key in self.entries), None)

    def unsettled(self, part: PartReading) -> Iterator[Entry]:
        return (Entry(term.thing, term.quote) for term in part.terms if not self.entry(term.thing.key, part))


class Glossaries:
    def __init__(self, parts: Sequence[PartReading], known: Known) -> None:
        self.readership = Readership(known.readers)
        self._reviewed = [each for each in entities_in(known.facts) if not is_rule(each)]
        self.parts = grouped((part.document, part) for part in sorted(parts, key=lambda part: part.ordinal))
        self.groups = self.readership.groups(self.parts)
        self._first = {document: group[0] for group in self.groups for document in group}
        self._glossaries: dict[str, Glossary] = {}

    def of(self, document: str) -> Glossary:
        if (first := self._first[document]) not in self._glossaries:
            may_draw_on = self.readership.may_draw_on
            visible = (each for each in self._reviewed if may_draw_on(first, each.source))
            things = [Thing(**each.model_dump(exclude={"source", "quote"})) for each in visible]
            documents = (each for group in self.groups if may_draw_on(first, group[0]) for each in group)
            self._glossaries[first] = Glossary(things, [part for each in documents for part in self.parts[each]])
        return self._glossaries[first]

    def settled_reading(self, part: PartReading) -> SectionReading:
        """With the collection's names, and with what the comparison has found."""
        assert part.reading
        glossary, reading = self.of(part.document), part.reading
        terms = ((glossary.entry(t.thing.key, own), t.thing) for own in self.parts[part.document] for t in own.terms)
        names = grouped((e.thing.key, name) for e, thing in terms if e for name in (thing.name, *thing.aliases))

        def settled(thing: Thing) -> Thing:
            if not (entry := glossary.entry(thing.key, part)):
                return thing
            aliases = dict.fromkeys([*names.get(entry.thing.key, ()), thing.name, *thing.aliases])
            # What is said of an entity is its own document's, but for what makes it the entity that it is.
            is_typed = not entry.thing.properties.keys().isdisjoint(("unit", "dimension"))
            values = entry.thing.properties if is_typed else thing.properties
            return entry.thing.model_copy(update={"aliases": tuple(aliases), "properties": values})

        def settled_condition(condition: StatedCondition) -> StatedCondition:
            measures, approvers = condition.measures, tuple(map(settled, condition.approvers))
            thing = condition.thing if measures or approvers else settled(condition.thing)
            return StatedCondition(thing=thing, measures=measures and settled(measures), approvers=approvers)

        def settled_rule(rule: RuleStatement) -> RuleStatement:
            compared = (part.comparisons or {}).get(rule.label, Comparison())
            named = {name: tuple(map(settled, getattr(rule, name))) for name in ("roles", "scopes", "refers_to")}
            governs, conditions = rule.governs and settled(rule.governs), list(map(settled_condition, rule.conditions))
            if compared.is_narrower and governs:
                # An exception has its rule's action, so what is special about its own must become a condition.
                special = Thing(type=desk.CONDITION, name=governs.name, labels=governs.labels)
                conditions.append(StatedCondition(thing=special))
            changed = {
                "governs": governs,
                "conditions": tuple(conditions),
                "is_for_all": compared.is_for_all,
                "effect": compared.effect or rule.effect,
                "overrides": (*rule.overrides, *compared.overrides),
                "is_exceptional": rule.is_exceptional or bool(compared.overrides),
                "repeats": compared.repeats,
                "is_compared": True,
            }
            return rule.model_copy(update=named | changed)

        ends = ({"origin": settled(each.origin), "target": settled(each.target)} for each in reading.connections)
        changed = {
            "mentions": tuple(each.model_copy(update={"thing": settled(each.thing)}) for each in reading.mentions),
            "connections": tuple(
                each.model_copy(update=own) for each, own in zip(reading.connections, ends, strict=True)
            ),
            "rules": tuple(map(settled_rule, reading.rules)),
            "rejected": dict(Counter(part.rejected) + Counter(reading.rejected)),
        }
        return reading.model_copy(update=changed)
