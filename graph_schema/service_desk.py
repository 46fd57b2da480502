"""The names in the `service-desk` pack that carry meaning in code."""

from graph_schema.ontology import DEFAULT_PACK, Ontology
from graph_schema.plans import Route, Step

ROLE, ACTION, RULE, EXCEPTION = "Role", "Action", "Rule", "Exception"
CONDITION, INSURANCE_TYPE = "Condition", "InsuranceType"
ERROR_CODE, SYSTEM_STATE, PROCEDURE, MODULE, TEAM = "ErrorCode", "SystemState", "Procedure", "Module", "Team"
RULE_CLASSES = (RULE, EXCEPTION)
# On a rule or exception: those who cannot read it are answered as if it were absent.
CONCEALED = "concealed"

INHERITS, GOVERNS, APPLIES_TO, OVERRIDES = "INHERITS", "GOVERNS", "APPLIES_TO", "OVERRIDES"
REQUIRES, LIMITED_TO, BLOCKS, INDICATES = "REQUIRES", "LIMITED_TO", "BLOCKS", "INDICATES"
RESOLVED_BY, DESCRIBED_BY, PERFORMED_IN, OWNS = "RESOLVED_BY", "DESCRIBED_BY", "PERFORMED_IN", "OWNS"
RULE_RELATIONS = (GOVERNS, APPLIES_TO, OVERRIDES, REQUIRES, LIMITED_TO)
_VERDICT_CLASSES = (ROLE, ACTION, *RULE_CLASSES, CONDITION, INSURANCE_TYPE, SYSTEM_STATE, ERROR_CODE)
_OF_VERDICTS = frozenset((*_VERDICT_CLASSES, *RULE_RELATIONS, INHERITS, BLOCKS, INDICATES))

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


def has_rules(ontology: Ontology) -> bool:
    """A class that merely is called Rule in another ontology has none of the pack's meaning."""
    return ontology.extends == DEFAULT_PACK


def bears_on_verdicts(name: str, ontology: Ontology) -> bool:
    """Whether a verdict can change when a fact of this class or relation is missing."""
    return name in _OF_VERDICTS and has_rules(ontology)


def default_ontology() -> Ontology:
    return Ontology.define({"extends": DEFAULT_PACK})
