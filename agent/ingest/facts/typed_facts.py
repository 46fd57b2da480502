"""Finds the facts on amounts, scopes and effects that are valid one by one, and do not fit each other."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from agent.domain.role_hierarchy import lineage
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation
from graph_schema.ontology import Ontology
from graph_schema.typed_properties import read_unit

_EFFECTS_OF_KIND = grouped((kind, effect) for effect, kind in desk.KIND_OF_EFFECT.items())


@dataclass(frozen=True)
class Misfit:
    fact: Fact
    reason: str
    # The further relations that its writer may have meant.
    meanings: tuple[Relation, ...] = ()


class TypedFacts:
    """`entities` has each key's versions by source, markers included. A caller may replace them between misfits."""

    def __init__(
        self, entities: Mapping[str, Mapping[str | None, Entity]], relations: Iterable[Relation], ontology: Ontology
    ) -> None:
        self._entities, self._ontology = entities, ontology
        self._relations = grouped((each.type, each) for each in relations)

    def misfits(self) -> Iterator[Misfit]:
        """Causes come before what follows from them."""
        for check in (self._versions, self._governed, self._overridden, self._measured, self._scoped):
            yield from check()

    def _versions(self) -> Iterator[Misfit]:
        for kind in (desk.CONDITION, desk.QUANTITY, desk.SCOPE):
            names = desk.typed_properties(kind, self._ontology)
            # A condition's bounds count as one.
            parts = [names] if kind == desk.CONDITION else [(name,) for name in names]
            for key in self._keys(kind):
                for part in parts:
                    stated = {tuple(str(e.properties.get(n, "")).casefold() for n in part) for e in self._of(key)}
                    if len(set(filter(any, stated))) > 1:
                        what = "bounds" if kind == desk.CONDITION else part[0]
                        reason = f"its sources disagree on its {what}; give each meaning a key of its own"
                        yield from [Misfit(each, reason) for each in self._of(key)]

    def _governed(self) -> Iterator[Misfit]:
        for relation, rule in self._parts(desk.GOVERNS):
            is_quantity = self._class(relation.target) == desk.QUANTITY
            if (effect := rule.properties.get("effect")) == "set" and not is_quantity:
                yield Misfit(rule, f"the effect `set` governs a Quantity, which {relation.target} is not")
            elif effect and effect != "set" and is_quantity and not self._unit_fault(relation.target):
                yield Misfit(rule, f"`{effect}` governs an Action; the Quantity {relation.target} takes `set`")
            elif effect == "set" and (fault := self._unit_fault(relation.target)):
                yield Misfit(rule, fault)

    def _overridden(self) -> Iterator[Misfit]:
        # All at once: an exception that has lost its effect would hide the next one's fault until a later ingest.
        found = []
        for relation, exception in self._parts(desk.OVERRIDES):
            own, kinds = desk.kind_of(exception), set(filter(None, map(desk.kind_of, self._of(relation.target))))
            if own and kinds - {own}:
                effects = " or ".join(_EFFECTS_OF_KIND[min(kinds - {own})])
                reason = f"it overrides {relation.target}, so its effect must be {effects}"
                meant = (relation.model_copy(update={"target": key}) for key in self._beside(relation.target, own))
                found.append(Misfit(exception, reason, tuple(meant)))
        yield from found

    def _beside(self, target: str, kind: desk.RuleKind) -> list[str]:
        """The rules of this kind on what the target governs."""
        overridden = grouped((each.origin, each.target) for each in self._relations.get(desk.OVERRIDES, ()))
        chain = lineage([target], {key: set(own) for key, own in overridden.items()})
        governing = list(self._parts(desk.GOVERNS))
        actions = {each.target for each, rule in governing if rule.key in chain}
        return sorted({rule.key for each, rule in governing if each.target in actions and desk.kind_of(rule) == kind})

    def _measured(self) -> Iterator[Misfit]:
        bounds = desk.typed_properties(desk.CONDITION, self._ontology)
        measuring = grouped((each.origin, each) for each in self._relations.get(desk.MEASURES, ()))
        for key in self._keys(desk.CONDITION):
            bounded = [each for each in self._of(key) if not each.properties.keys().isdisjoint(bounds)]
            own = [each for each in measuring.get(key, ()) if self._class(each.target) == desk.QUANTITY]
            if bounded and not own:
                yield from (Misfit(each, "it has a bound, so it needs a MEASURES relation") for each in bounded)
            elif own and (bounded or desk.MEASURES not in self._ontology.own):
                quantities = sorted({each.target for each in own})
                if taken := [name for name in desk.BOUNDS if name not in bounds]:
                    fault = f"ontology.yaml gives Condition.{taken[0]} a meaning of its own; give that another name"
                elif not bounded:
                    fault = f"{key} needs a valid bound: {', '.join(desk.BOUNDS)}"
                elif len(quantities) > 1:
                    fault = f"a condition measures one quantity, and {key} has {' and '.join(quantities[:2])}"
                else:
                    fault = self._unit_fault(quantities[0])
                yield from (Misfit(each, fault) for each in own if fault)

    def _scoped(self) -> Iterator[Misfit]:
        scopes = {key: self._stated(key, "dimension").casefold() for key in self._keys(desk.SCOPE)}
        # Without any, they are a class of the folder's own.
        if not any(scopes.values()):
            return
        steps = [each for each in self._relations.get(desk.PART_OF, ()) if {each.origin, each.target} <= scopes.keys()]
        limits = [each for each in self._relations.get(desk.LIMITED_TO, ()) if each.target in scopes]
        for key in sorted({end for each in (*steps, *limits) for end in (each.origin, each.target)} & scopes.keys()):
            yield from [Misfit(each, "dimension is required") for each in self._of(key) if not scopes[key]]
        wider = {key: set(own) for key, own in grouped((each.origin, each.target) for each in steps).items()}
        for step in steps:
            ours, theirs = scopes[step.origin], scopes[step.target]
            if not (ours and theirs):
                yield Misfit(step, f"{step.target if ours else step.origin} is not a valid Scope")
            elif ours != theirs:
                yield Misfit(step, f"PART_OF stays within a dimension, and this goes from {ours} to {theirs}")
            elif step.origin in lineage([step.target], wider):
                yield Misfit(step, f"it makes {step.origin} a part of itself")

    def _unit_fault(self, key: str) -> str:
        """Only a class of the folder's own can have got this far without one."""
        unit = self._stated(key, "unit")
        is_lacking = desk.QUANTITY in self._ontology.own and read_unit(unit) != unit
        return f"{key} needs a `unit`: a currency code, or {', '.join(desk.UNITS)}" if is_lacking else ""

    def _parts(self, kind: str) -> Iterator[tuple[Relation, Entity]]:
        for relation in self._relations.get(kind, ()):
            rule = self._entities.get(relation.origin, {}).get(relation.source)
            if rule and rule.type in desk.RULE_CLASSES:
                yield relation, rule

    def _stated(self, key: str, name: str) -> str:
        return next((str(each.properties[name]) for each in self._of(key) if name in each.properties), "")

    def _of(self, key: str) -> list[Entity]:
        return list(self._entities.get(key, {}).values())

    def _class(self, key: str) -> str:
        return next((each.type for each in self._entities.get(key, {}).values()), "")

    def _keys(self, kind: str) -> list[str]:
        return [key for key in self._entities if self._class(key) == kind]
