"""Words what a pattern has found: the answer first, then what was understood, then the facts that lead to it."""

from collections.abc import Iterable, Iterator, Sequence, Sized

from agent.documents.passages import Window
from agent.drafting.draft import Draft, Writer
from agent.drafting.wording import inert
from agent.grouping import grouped
from agent.retrieval.matches import Matches
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation, Value
from graph_schema.plans import Filter, Pattern, Route, Tally, Test

_NAMES_SHOWN = 20
_CHAINS_SHOWN = 5
_RULED_OUT_SHOWN = 3
_PROPERTY_CHARACTERS = 60
_PROCEDURE_CHARACTERS = 900
_FAULT_LINES = {desk.ACTION: "fault_blocks", desk.PROCEDURE: "fault_remedy", desk.TEAM: "fault_team"}


class PatternText:
    def __init__(self, writer: Writer, pattern: Pattern) -> None:
        self._writer, self._pattern, self._say = writer, pattern, writer.say
        self._ontology = writer.lexicon.ontology

    def reading(self) -> str:
        """The pattern as clauses, with a gap for what is looked for."""
        pattern = self._pattern
        meets_in_answer = not pattern.tail.steps
        clauses = [each for b in pattern.branches for each in self._clauses(b.route, b.anchors, meets_in_answer)]
        clauses += [*self._clauses(pattern.tail, (), ends_in_answer=True), *map(self._condition, pattern.filters)]
        wanted = self._class(pattern.tail.end)
        if pattern.property:
            is_direct = not clauses and pattern.branches
            owner = self._writer.names(pattern.branches[0].anchors, "or") if is_direct else wanted
            wanted = f"{owner} › {self._property(pattern.tail.end, pattern.property)}"
        return self._given(f"{wanted} ({'; '.join(clauses)})" if clauses else wanted)

    def answer(self, found: Matches) -> Draft:
        return self._writer.finish(self._lines(found, table=()))

    def fault(self, found: Matches) -> Draft:
        """What each code or state means, what it blocks, how it is resolved and by whom."""
        writer, anchors, lines = self._writer, self._pattern.branches[0].anchors, list[str]()
        for anchor in anchors:
            by_end = grouped((path.route.end, path) for path in found.paths if path.keys[0] == anchor)
            meanings = [self._claim(path.relations[-1].fact) for path in by_end.get(desk.SYSTEM_STATE, ())]
            lines += meanings or [f"{writer.names([anchor])}:"]
            # By class, each entity that is reached and the relation that leads to it.
            last = {end: {path.keys[-1]: path.relations[-1].fact for path in paths} for end, paths in by_end.items()}
            lines += [
                self._say(line, names=self._tagged(last[end])) for end, line in _FAULT_LINES.items() if end in last
            ]
            if len(anchors) == 1 and not writer.plain:
                lines += [line for each in last.get(desk.PROCEDURE, {}).items() for line in self._instructions(*each)]
            lines.append("")
        return writer.finish([*lines, self._say("list_cut")] if found.is_cut else lines)

    def value_line(self, fact: Entity, name: str) -> str:
        return self._about(fact, self._value(fact.type, name, fact.properties[name]))

    def _lines(self, found: Matches, table: Sequence[str]) -> list[str]:
        """A `table` takes the place of the chains."""
        writer, gives, wanted = self._writer, self._pattern.gives, self._pattern.property
        keys = sorted(found.grounds, key=lambda key: (writer.name(key), key))
        shown, rest, opening = keys[:_NAMES_SHOWN], self._rest(keys), []
        if gives not in ("property", "evidence"):
            writer.entities = writer.typed(keys)
        if gives == "count":
            opening = [self._say("at_least" if found.is_cut else "counted", count=self._given(str(len(keys))))]
        understood = [] if gives == "paths" else [self._say("understood", parts=self.reading())]
        if wanted:
            # Sources that disagree are all shown.
            values = ({fact.properties[wanted]: fact for fact in found.values[key]} for key in shown)
            lines = [self.value_line(fact, wanted) for each in values for fact in each.values()]
            lines += [*rest, *understood, "", *(table or self._chains(keys[:_CHAINS_SHOWN], found))]
        elif gives == "evidence":
            lines = [self._say("evidence"), *(table or [*self._chains(shown, found), *rest])]
        elif len(keys) <= _CHAINS_SHOWN or table:
            names = f"{writer.names(shown, quoted=False)}."
            lines = [*opening, names, *rest, *understood, "", *(table or self._chains(keys, found))]
        else:
            bullets = (f"• {writer.name(key)} {writer.cite(*found.grounds[key])}".rstrip() for key in shown)
            lines = [*opening, *understood, *bullets, *rest]
        lines += self._basis(found)
        return [*lines, self._say("list_cut")] if found.is_cut else lines

    def _basis(self, found: Matches) -> list[str]:
        """What the entities were compared with, and that the facts' silence proves nothing."""
        bounds = sorted(found.bounds, key=lambda fact: isinstance(fact, Relation))
        lines, left_out = [*map(self._claim, bounds[:_NAMES_SHOWN]), *self._rest(bounds)], sorted(found.ruled_out)
        if left_out:
            cited = (
                f"{self._writer.names([k])} {self._writer.cite(*found.ruled_out[k])}"
                for k in left_out[:_RULED_OUT_SHOWN]
            )
            more = [self._writer.more(len(left_out) - _RULED_OUT_SHOWN)] if len(left_out) > _RULED_OUT_SHOWN else []
            lines.append(self._say("denied_for", names=" ".join([", ".join(cited), *more])))
        if found.has_gaps or any(
            bool(each.route.steps) if isinstance(each, Tally) else each.is_negated for each in self._pattern.filters
        ):
            lines.append(self._say("as_recorded"))
        return lines

    def _rest(self, names: Sized) -> list[str]:
        return [self._writer.more(len(names) - _NAMES_SHOWN)] if len(names) > _NAMES_SHOWN else []

    def _chains(self, keys: Sequence[str], found: Matches) -> Iterable[str]:
        return dict.fromkeys(self._claim(fact) for key in keys for fact in found.grounds[key])

    def _claim(self, fact: Fact) -> str:
        if isinstance(fact, Relation):
            properties = "" if self._pattern.gives == "paths" else self._relation_properties(fact)
            return f"{self._writer.relation(fact)}{properties} {self._writer.cite(fact)}."
        tested = sorted(
            {each.property for each in self._pattern.filters if isinstance(each, Filter)} & fact.properties.keys()
        )
        values = ", ".join(self._value(fact.type, name, fact.properties[name]) for name in tested)
        return self._about(fact, values or self._class(fact.type))

    def _about(self, fact: Entity, said: str) -> str:
        return f"{self._writer.names([fact.key])}: {said} {self._writer.cite(fact)}."

    def _tagged(self, reached: dict[str, Relation]) -> str:
        names = (f"{self._writer.names([key])} {self._writer.cite(reached[key])}" for key in [*reached][:_NAMES_SHOWN])
        return " ".join([", ".join(names), *self._rest(reached)])

    def _instructions(self, procedure: str, leading: Relation) -> list[str]:
        """The procedure's own words: its whole section if that is short, since half of the steps would mislead."""
        writer = self._writer
        facts: list[Fact] = [leading, *(each.fact for each in writer.lexicon.entities[procedure])]
        if (window := next(filter(None, map(writer.sources.locate, facts)), None)) is None:
            return []
        whole = Window(window.passage, 0, len(window.passage.pieces) - 1)
        options = (window,) if window.pieces[0].kind == "row" else (whole, window.widened())
        return next((["", writer.quote(each)] for each in options if each.characters <= _PROCEDURE_CHARACTERS), [])

    def _relation_properties(self, fact: Relation) -> str:
        short = {name: value for name, value in fact.properties.items() if len(str(value)) <= _PROPERTY_CHARACTERS}
        shown = [
            self._value(fact.type, name, value) for name, value in short.items() if any(map(str.isalnum, str(value)))
        ]
        return f" ({', '.join(shown)})" if shown else ""

    def _value(self, owner: str, name: str, value: Value) -> str:
        return f"{self._property(owner, name)} {self._shown(value)}"

    def _shown(self, value: Value) -> str:
        return self._say("true" if value else "false") if isinstance(value, bool) else self._given(inert(str(value)))

    def _clauses(self, route: Route, anchors: Sequence[str], ends_in_answer: bool) -> Iterator[str]:
        ends = [self._class(name) for name in route.classes]
        ends[-1] = "…" if ends_in_answer else ends[-1]
        ends[0] = self._writer.names(anchors, "or") if anchors else ends[0]
        return self._steps(route, ends)

    def _steps(self, route: Route, ends: Sequence[str]) -> Iterator[str]:
        for step, near, far in zip(route.steps, ends, ends[1:], strict=False):
            label = inert(self._ontology.label(step.relation, self._writer.language))
            yield f"{near} {label} {far}" if step.forward else f"{far} {label} {near}"

    def _condition(self, test: Test) -> str:
        is_answer = test.entity_class == self._pattern.tail.end and not test.is_inner
        owner = "…" if is_answer else self._class(test.entity_class)
        if isinstance(test, Tally):
            ends = [owner, *map(self._class, test.route.classes[1:])]
            ends[-1] = self._writer.names(test.among, "or") if test.among else ends[-1]
            clauses = ", ".join(self._steps(test.route, ends))
            if test.is_negated:
                return self._say("not_recorded", what=clauses) if clauses else self._say("apart_from", names=ends[-1])
            if not clauses:
                rest = [self._writer.more(len(test.among) - _CHAINS_SHOWN)] if len(test.among) > _CHAINS_SHOWN else []
                return " ".join([f"{owner} = {self._writer.names(test.among[:_CHAINS_SHOWN], 'or')}", *rest])
            return self._compared(self._say("number_of", what=clauses), test)
        name = self._class(test.via.to_class) if test.via else self._property(test.entity_class, test.property)
        said = self._compared(f"{owner} › {name}" if test.is_inner else name, test)
        return self._say("not_recorded", what=said) if test.is_negated else said

    def _compared(self, measure: str, test: Test) -> str:
        if test.operator in ("most", "least"):
            return self._say(test.operator, property=measure)
        sign = test.operator.replace(">=", "≥").replace("<=", "≤")
        if isinstance(test, Filter) and test.than:
            clauses = ", ".join(self._clauses(test.than.route, test.than.anchors, ends_in_answer=False))
            rival = (
                f"{self._class(test.entity_class)} ({clauses})" if clauses else self._writer.names(test.than.anchors)
            )
            return f"{measure} {sign} {rival}"
        return measure if test.value is None else f"{measure} {sign} {self._shown(test.value)}"

    def _class(self, name: str) -> str:
        return self._given(inert(self._ontology.label(name, self._writer.language)))

    def _property(self, owner: str, name: str) -> str:
        definition = (self._ontology.classes.get(owner) or self._ontology.relations[owner]).properties.get(name)
        label = definition.labels.get(self._writer.language) if definition else None
        return self._given(inert(label or name.replace("_", " ")))

    def _given(self, text: str) -> str:
        self._writer.given.append(text)
        return text
