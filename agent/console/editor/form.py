"""What the editor's form holds: names and numbers as they were typed, so that an error loses nothing."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agent.domain.amounts import Interval
from agent.review.known_facts import KnownFacts, WholeRule
from graph_schema import service_desk as desk
from graph_schema.figures import written_figure

Part = Literal[
    "quote", "overrides", "roles", "effect", "actions", "value", "conditions", "amounts", "approvals", "scopes",
    "teams", "period", "note",
]  # fmt: skip
TITLES: dict[Part, str] = {
    "quote": "Quoted words",
    "overrides": "Exception to",
    "roles": "Who",
    "effect": "What holds",
    "actions": "Action",
    "value": "Amount given",
    "conditions": "Conditions",
    "amounts": "Limits",
    "approvals": "Approvals",
    "scopes": "Only for",
    "teams": "Whom to turn to",
    "period": "In force",
    "note": "Note",
}


# A row's unit, dimension and kind are needed only where its name is new.
class NameRow(NamedTuple):
    name: str = ""


class RoleRow(NamedTuple):
    name: str = ""
    parent: str = ""


class QuantityRow(NamedTuple):
    name: str = ""
    unit: str = ""


class AmountRow(NamedTuple):
    name: str = ""
    unit: str = ""
    low: str = ""
    high: str = ""
    low_bound: str = "at_least"
    high_bound: str = "at_most"


class ApprovalRow(NamedTuple):
    name: str = ""
    kind: str = desk.ROLE


class ScopeRow(NamedTuple):
    name: str = ""
    dimension: str = ""


ROWS = {
    "roles": RoleRow,
    "actions": NameRow,
    "quantities": QuantityRow,
    "conditions": NameRow,
    "amounts": AmountRow,
    "approvals": ApprovalRow,
    "scopes": ScopeRow,
    "teams": NameRow,
}
# The fields of rows that are chosen from a list, and so are never empty.
CHOSEN = ("low_bound", "high_bound", "kind")


@dataclass
class RuleForm:
    document: str
    quote: str
    # The id of the rule or proposal that it corrects.
    corrects: str = ""
    # The keys of rules, which are offered as sentences.
    overrides: list[str] = field(default_factory=list)
    roles: list[RoleRow] = field(default_factory=list)
    effect: str = ""
    actions: list[NameRow] = field(default_factory=list)
    # With the effect `set`, in place of the actions.
    quantities: list[QuantityRow] = field(default_factory=list)
    value: str = ""
    conditions: list[NameRow] = field(default_factory=list)
    amounts: list[AmountRow] = field(default_factory=list)
    approvals: list[ApprovalRow] = field(default_factory=list)
    scopes: list[ScopeRow] = field(default_factory=list)
    teams: list[NameRow] = field(default_factory=list)
    valid_from: str = ""
    valid_until: str = ""
    is_concealed: bool = False
    note: str = ""


def form_of(rule: WholeRule, known: KnownFacts) -> RuleForm:
    def named(kind: str) -> list[str]:
        return list(map(known.name, rule.targets(kind)))

    stated = rule.head.properties
    form = RuleForm(
        rule.document,
        rule.head.quote or "",
        corrects=rule.proposal or rule.id,
        overrides=rule.targets(desk.OVERRIDES),
        roles=list(map(RoleRow, named(desk.APPLIES_TO))),
        effect=str(stated.get("effect", "")),
        scopes=list(map(ScopeRow, named(desk.LIMITED_TO))),
        teams=list(map(NameRow, named(desk.REFERS_TO))),
        valid_from=str(stated.get("valid_from", "")),
        valid_until=str(stated.get("valid_until", "")),
        is_concealed=bool(stated.get(desk.CONCEALED)),
    )
    if form.effect == "set":
        form.quantities = list(map(QuantityRow, named(desk.GOVERNS)))
        form.value = _figure(float(stated["value"])) if "value" in stated else ""
    else:
        form.actions = list(map(NameRow, named(desk.GOVERNS)))
    for key in rule.targets(desk.REQUIRES):
        if bound := bound_of(key, known):
            form.amounts.append(amount_row(known.name(bound[0]), bound[1]))
        elif approver := approver_of(key, known):
            form.approvals.append(ApprovalRow(known.name(approver), known.versions(approver)[0].type))
        else:
            form.conditions.append(NameRow(known.name(key)))
    return form


def amount_row(name: str, interval: Interval, unit: str = "") -> AmountRow:
    ends = {bound: _figure(value) for bound, value in interval if value is not None}
    low, high = (next((each for each in side if each in ends), side[0]) for side in desk.BOUNDS_BY_SIDE)
    return AmountRow(name, unit, ends.get(low, ""), ends.get(high, ""), low, high)


def bound_of(condition: str, known: KnownFacts) -> tuple[str, Interval] | None:
    """Its quantity and bounds, if that is all it says. What no row can hold stands in the form under its name."""
    measured = known.targets(condition, desk.MEASURES)
    if len(measured) != 1 or known.targets(condition, desk.APPROVED_BY) or desk.MEASURES in known.ontology.own:
        return None
    interval = Interval.among({name: known.stated(condition, name) or None for name in desk.BOUNDS})
    return (measured[0], interval) if interval.ends else None


def approver_of(condition: str, known: KnownFacts) -> str | None:
    """If that is all it says."""
    approvers = known.targets(condition, desk.APPROVED_BY)
    is_plain = len(approvers) == 1 and known.versions(approvers[0]) and not known.targets(condition, desk.MEASURES)
    return approvers[0] if is_plain else None


def _figure(number: float) -> str:
    return str(written_figure(number))
