"""One line that says what some facts state."""

from collections.abc import Mapping, Sequence

from agent.domain.written_facts import rule_in, targets
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology


def summary(facts: Sequence[Fact], names: Mapping[str, str], ontology: Ontology) -> str:
    def called(key: str) -> str:
        return f"“{names.get(key, key)}”"

    def listed(kind: str, conjunction: str) -> str:
        return f" {conjunction} ".join(map(called, targets(facts, kind)))

    head = facts[0]
    properties = ", ".join(f"{name} {value}" for name, value in head.properties.items() if name != "effect")
    if desk.has_rules(ontology) and rule_in([head]):
        verb = "may not" if head.properties.get("effect") == "forbid" else "may"
        main = (listed(desk.APPLIES_TO, "and") or "The same roles", verb, listed(desk.GOVERNS, "and"))
        parts = {"if": listed(desk.REQUIRES, "and"), "under": listed(desk.LIMITED_TO, "or")}
        parts["despite"] = listed(desk.OVERRIDES, "and")
        clauses = [" ".join(main).strip(), *(f"{word} {text}" for word, text in parts.items() if text)]
    elif isinstance(head, Entity):
        known_as = names.get(head.key, head.name)
        others = ", ".join(f"“{name}”" for name in head.names if name != known_as)
        clauses = [f"{head.type} “{known_as}”", others and f"also called {others}"]
    else:
        label = ontology.label(head.type, "en") if head.type in ontology.relations else head.type
        clauses = [f"{called(head.origin)} {label} {called(head.target)}"]
    return ", ".join(filter(None, [*clauses, properties]))
