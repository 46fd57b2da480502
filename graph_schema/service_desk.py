"""The names in the `service-desk` pack that carry meaning in code."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from graph_schema.facts import Entity
from graph_schema.ontology import DEFAULT_PACK, Ontology
from graph_schema.plans import Route, Step

ROLE, ACTION, RULE, EXCEPTION = "Role", "Action", "Rule", "Exception"
CONDITION, QUANTITY, SCOPE, INSURANCE_TYPE = "Condition", "Quantity", "Scope", "InsuranceType"
ERROR_CODE, SYSTEM_STATE, PROCEDURE, MODULE, TEAM = "ErrorCode", "SystemState", "Procedure", "Module", "Team"
RULE_CLASSES = (RULE, EXCEPTION)
SCOPE_CLASSES = (SCOPE, INSURANCE_TYPE)
# On a rule or exception: those who cannot read it are answered as if it were absent.
CONCEALED = "concealed"

INHERITS, GOVERNS, APPLIES_TO, OVERRIDES = "INHERITS", "GOVERNS", "APPLIES_TO", "OVERRIDES"
REQUIRES, LIMITED_TO, BLOCKS, INDICATES = "REQUIRES", "LIMITED_TO", "BLOCKS", "INDICATES"
RESOLVED_BY, DESCRIBED_BY, PERFORMED_IN, OWNS = "RESOLVED_BY", "DESCRIBED_BY", "PERFORMED_IN", "OWNS"
PART_OF, MEASURES, APPROVED_BY, REFERS_TO = "PART_OF", "MEASURES", "APPROVED_BY", "REFERS_TO"
RULE_RELATIONS = (GOVERNS, APPLIES_TO, OVERRIDES, REQUIRES, LIMITED_TO, REFERS_TO)
# They say what a rule's conditions and scopes mean.
TERM_RELATIONS = (PART_OF, MEASURES, APPROVED_BY)
_VERDICT_CLASSES = (ROLE, ACTION, *RULE_CLASSES, CONDITION, QUANTITY, *SCOPE_CLASSES, SYSTEM_STATE, ERROR_CODE)
_OF_VERDICTS = frozenset((*_VERDICT_CLASSES, *RULE_RELATIONS, *TERM_RELATIONS, INHERITS, BLOCKS, INDICATES))

# The question that a rule answers. The kinds never answer for each other.
RuleKind = Literal["may", "must", "how_much"]
KIND_OF_EFFECT: dict[str, RuleKind] = {
    "permit": "may",
    "forbid": "may",
    "require": "must",
    "waive": "must",
    "set": "how_much",
}
# Any other unit of a quantity is a currency code.
TIME_UNITS = ("years", "months", "weeks", "days", "hours")
UNITS = (*TIME_UNITS, "km", "percent", "count")
BOUNDS_BY_SIDE = (("at_least", "more_than"), ("at_most", "less_than"))
BOUNDS = (*BOUNDS_BY_SIDE[0], *BOUNDS_BY_SIDE[1])
FIGURES = ("value", *BOUNDS)
TYPED_PROPERTIES: dict[str, tuple[str, ...]] = {
    RULE: ("value",),
    EXCEPTION: ("value",),
    CONDITION: BOUNDS,
    QUANTITY: ("unit", "profile"),
    SCOPE: ("dimension",),
}

# A name with one of these words, as patterns, is that of a scope of this class.
SCOPE_WORDS = {INSURANCE_TYPE: (r"\w+versicherung", r"assurance(-\w+)?", "assicurazione", "insurance")}

_STATE = Step(INDICATES, True, SYSTEM_STATE)
_REMEDY = Step(RESOLVED_BY, True, PROCEDURE)
_OWNER = Step(OWNS, False, TEAM)

# What a fault means, what it blocks, how it is resolved and by whom.
FAULT_CHAINS = (
    Route(ERROR_CODE, (_STATE, Step(BLOCKS, True, ACTION))),
    Route(ERROR_CODE, (_STATE, _REMEDY, _OWNER)),
    Route(ERROR_CODE, (_REMEDY, _OWNER)),
)
# Where an action is done, how, and who looks after that.
_ACTION_CHAINS = (
    Route(ACTION, (Step(PERFORMED_IN, True, MODULE), _OWNER)),
    Route(ACTION, (Step(DESCRIBED_BY, True, PROCEDURE), _OWNER)),
)
# What helps when the system blocks an action.
_BLOCKED_ACTION_CHAIN = Route(ACTION, (Step(BLOCKS, False, SYSTEM_STATE), _REMEDY, _OWNER))


def routes(start: str, end: str, speaks_of_blocking: bool = False) -> list[Route]:
    """The stretches of the chains that lead from one class to another."""
    chains = [*FAULT_CHAINS, *_ACTION_CHAINS, *[_BLOCKED_ACTION_CHAIN] * speaks_of_blocking]
    return list(dict.fromkeys(route for chain in chains if (route := chain.between(start, end))))


def dimension_of(scope: Entity) -> str:
    """A class of the folder's own that rules are limited to shares the dimension of the insurance types."""
    stated = scope.properties.get("dimension") if scope.type == SCOPE else None
    return str(stated or "insurance").casefold()


def kind_of(rule: Entity) -> RuleKind | None:
    """None for a marker of which that is not known."""
    return KIND_OF_EFFECT.get(str(rule.properties.get("effect")))


def of_pack(names: Iterable[str], ontology: Ontology) -> tuple[str, ...]:
    """Those that have only the pack's meaning."""
    return tuple(name for name in names if name not in ontology.own) if has_rules(ontology) else ()


def typed_properties(kind: str, ontology: Ontology) -> tuple[str, ...]:
    """The properties of this class that verdicts compute with."""
    return tuple(name for name in TYPED_PROPERTIES.get(kind, ()) if of_pack([f"{kind}.{name}"], ontology))


def has_rules(ontology: Ontology) -> bool:
    """A class that merely is called Rule in another ontology has none of the pack's meaning."""
    return ontology.extends == DEFAULT_PACK


def bears_on_verdicts(name: str, ontology: Ontology) -> bool:
    """Whether a verdict can change when a fact of this class or relation is missing."""
    return name in of_pack(_OF_VERDICTS, ontology)


@cache
def default_ontology() -> Ontology:
    return Ontology.define({"extends": DEFAULT_PACK})
