"""Words what a pattern has found: the answer first, then what was understood, then the facts that lead to it."""

from collections.abc import Iterable, Iterator, Sequence

from agent.drafting.draft import Draft, Writer
from agent.drafting.wording import inert
from agent.retrieval.matching import Matches, stating
from agent.retrieval.traversal import FoundPath
from agent.understanding.lexicon import Lexicon
from agent.vulnerabilities.vulnerability_text import score_line
from graph_schema import vulnerabilities as pack
from graph_schema.facts import Fact, Relation
from graph_schema.plans import Filter, Pattern, Route
from graph_schema.properties import Value

_NAMES_SHOWN = 20
_CHAINS_SHOWN = 5
_PROPERTY_CHARACTERS = 60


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
        wanted = self._class(pattern.tail.classes[-1])
        if pattern.property:
            is_direct = not clauses and pattern.branches
            owner = self._anchors(pattern.branches[0].anchors) if is_direct else wanted
            wanted = f"{owner} › {self._property(pattern.tail.classes[-1], pattern.property)}"
        return self._given(f"{wanted} ({'; '.join(clauses)})" if clauses else wanted)

    def answer(self, found: Matches, warnings: Sequence[str], table: Sequence[str]) -> Draft:
        """A `table` takes the place of the chains."""
        writer, pattern = self._writer, self._pattern
        keys = sorted(found.paths, key=lambda key: (writer.name(key), key))
        if pattern.gives in ("entities", "count"):
            writer.draft.entities = writer.typed(keys)
        opening = []
        if pattern.gives == "count":
            opening = [self._say("at_least" if found.is_cut else "counted", count=self._given(str(len(keys))))]
        understood = self._say("understood", parts=self.reading())
        if pattern.property:
            lines = [
                *(each for key in keys[:_NAMES_SHOWN] for each in self._values(key, pattern.property)),
                *self._rest(keys),
            ]
            lines += [understood, "", *(table or self._chains(keys[:_CHAINS_SHOWN], found))]
        elif pattern.gives == "evidence":
            lines = [self._say("evidence"), *(table or [*self._chains(keys[:_NAMES_SHOWN], found), *self._rest(keys)])]
        elif len(keys) <= _CHAINS_SHOWN or table:
            shown = writer.names(keys[:_NAMES_SHOWN], quoted=False)
            lines = [*opening, f"{shown}.", *self._rest(keys), understood, "", *(table or self._chains(keys, found))]
        else:
            bullets = (f"• {writer.name(key)} {writer.cite(*self._grounds(key, found))}" for key in keys[:_NAMES_SHOWN])
            lines = [*opening, understood, *map(str.rstrip, bullets), *self._rest(keys)]
        return writer.finish([*warnings, *lines, *([self._say("list_cut")] if found.is_cut else [])])

    def _rest(self, keys: Sequence[str]) -> list[str]:
        return [self._writer.more(len(keys) - _NAMES_SHOWN)] if len(keys) > _NAMES_SHOWN else []

    def _chains(self, keys: Sequence[str], found: Matches) -> Iterator[str]:
        writer, tested = self._writer, {each.property for each in self._pattern.filters}
        for fact in {id(fact): fact for key in keys for fact in self._grounds(key, found)}.values():
            if isinstance(fact, Relation):
                yield f"{writer.relation(fact)}{self._relation_properties(fact)} {writer.cite(fact)}."
            elif values := [
                self._value(fact.type, name, fact.properties[name]) for name in sorted(tested & fact.properties.keys())
            ]:
                yield f"{writer.names([fact.key])}: {', '.join(values)} {writer.cite(fact)}."
            else:
                yield f"{writer.names([fact.key])}: {self._class(fact.type)} {writer.cite(fact)}."

    def _grounds(self, key: str, found: Matches) -> list[Fact]:
        return grounds(key, found.paths[key], self._pattern, self._writer.lexicon)

    def _values(self, key: str, name: str) -> Iterator[str]:
        """Sources that disagree are all shown."""
        writer = self._writer
        for value, fact in {fact.properties[name]: fact for fact in stating(writer.lexicon, key, name)}.items():
            if pack.is_used(self._ontology) and name in pack.SCORE_PROPERTIES:
                yield score_line(writer, fact)
            else:
                yield f"{writer.names([key])}: {self._value(fact.type, name, value)} {writer.cite(fact)}."

    def _relation_properties(self, fact: Relation) -> str:
        short = {
            name: value
            for name, value in fact.properties.items()
            if len(str(value)) <= _PROPERTY_CHARACTERS and any(map(str.isalnum, str(value)))
        }
        return f" ({', '.join(self._value(fact.type, *each) for each in short.items())})" if short else ""

    def _value(self, owner: str, name: str, value: Value) -> str:
        return f"{self._property(owner, name)} {self._shown(value)}"

    def _shown(self, value: Value) -> str:
        return self._say("true" if value else "false") if isinstance(value, bool) else self._given(inert(str(value)))

    def _clauses(self, route: Route, anchors: Sequence[str], ends_in_answer: bool) -> Iterator[str]:
        ends = [self._class(name) for name in route.classes]
        ends[-1] = "…" if ends_in_answer else ends[-1]
        ends[0] = self._anchors(anchors) if anchors else ends[0]
        for step, near, far in zip(route.steps, ends, ends[1:], strict=False):
            label = inert(self._ontology.label(step.relation, self._writer.language))
            yield f"{near} {label} {far}" if step.forward else f"{far} {label} {near}"

    def _condition(self, test: Filter) -> str:
        name = self._property(test.entity_class, test.property)
        if test.value is None:
            return self._say(test.operator, property=name)
        return f"{name} {test.operator.replace('>=', '≥').replace('<=', '≤')} {self._shown(test.value)}"

    def _anchors(self, keys: Sequence[str]) -> str:
        return self._writer.names(keys, "or")

    def _class(self, name: str) -> str:
        return self._given(inert(self._ontology.label(name, self._writer.language)))

    def _property(self, owner: str, name: str) -> str:
        definition = (self._ontology.classes.get(owner) or self._ontology.relations[owner]).properties.get(name)
        label = definition.labels.get(self._writer.language) if definition else None
        return self._given(inert(label or name.replace("_", " ")))

    def _given(self, text: str) -> str:
        self._writer.draft.given.append(text)
        return text


def grounds(key: str, paths: Iterable[FoundPath], pattern: Pattern, lexicon: Lexicon) -> list[Fact]:
    """One path from each anchor, and the facts that the filters rest on."""
    firsts: dict[tuple[str, Route], FoundPath] = {}
    for path in sorted(paths, key=lambda path: (path.start, [each.fact.title for each in path.relations])):
        firsts.setdefault((path.start if pattern.branches else "", path.route), path)
    facts: list[Fact] = list({each.id: each.fact for path in firsts.values() for each in path.relations}.values())
    passed = dict.fromkeys([*(each for path in firsts.values() for each in path.keys), key])
    for test in pattern.filters:
        tested = [each for each in passed if lexicon.type(each) == test.entity_class][-1:]
        facts += [fact for each in tested for fact in stating(lexicon, each, test.property) if fact not in facts]
    if facts or pattern.property:
        return facts
    facts += [each.fact for each in lexicon.entities[key] if each.fact.source and not each.flaw]
    return facts[:1]
