"""A rule or an exception as an English sentence. Names stand in quotes, since they keep their language and form."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from agent.domain.amounts import Interval
from agent.domain.written_facts import entities_in, relations_in
from agent.grouping import grouped
from agent.verdicts.tiers import amounts_text, interval_text
from graph_schema import service_desk as desk
from graph_schema.facts import Fact
from graph_schema.figures import plain_figure
from graph_schema.ontology import Ontology

VERBS = {"permit": "may", "forbid": "may not", "require": "must", "waive": "need not"}
_WORDED = ("effect", "value", "valid_from", "valid_until", desk.CONCEALED)


def rule_sentence(
    facts: Sequence[Fact], names: Mapping[str, str], dimensions: Mapping[str, str], ontology: Ontology
) -> str:
    """The rule comes first in `facts`. `dimensions` are those of the scopes among their keys.

    Units, bounds, approvers and an exception's action are spelt out if further facts give them.
    `KnownFacts.sentence` in known_facts.py looks those up.
    """
    return _RuleWording(facts, names, dimensions, ontology).text()


def listed(parts: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


class _RuleWording:
    def __init__(
        self, facts: Sequence[Fact], names: Mapping[str, str], dimensions: Mapping[str, str], ontology: Ontology
    ) -> None:
        self._key, self._stated = facts[0].title, facts[0].properties
        self._names, self._dimensions, self._ontology = names, dimensions, ontology
        self._ends = grouped(((each.origin, each.type), each.target) for each in relations_in(facts))
        self._properties = {each.key: each.properties for each in entities_in(facts) if each.properties}

    def text(self) -> str:
        approvals, conditions = self._conditions()
        scopes = grouped((self._dimensions.get(key), key) for key in self._targets(desk.LIMITED_TO))
        overridden = self._targets(desk.OVERRIDES)
        # Its action says more than the name of what it overrides.
        opening = "As an exception" + ("" if self._inherited(desk.GOVERNS) else f" to {self._all(overridden)}")
        clauses = [
            opening if overridden else "",
            self._main(),
            conditions and f"if {conditions}",
            approvals and f"with the approval of {approvals}",
            scopes and "under " + " and ".join(self._all(keys, "or") for keys in scopes.values()),
            self._period(),
            (teams := self._targets(desk.REFERS_TO)) and f"turning to {self._all(teams)} for help",
            *(f"{name} {_plain(value)}" for name, value in self._stated.items() if name not in _WORDED),
        ]
        note = " (concealed from those who may not read it)" if self._stated.get(desk.CONCEALED) else ""
        return ", ".join(str(each) for each in clauses if each) + note

    def _main(self) -> str:
        roles, about = self._inherited(desk.APPLIES_TO), self._inherited(desk.GOVERNS)
        is_exception = bool(self._targets(desk.OVERRIDES))
        subject = self._all(roles) or ("the same roles" if is_exception else "…")
        effect, value = str(self._stated.get("effect", "")), self._stated.get("value")
        if effect != "set":
            return f"{subject} {VERBS.get(effect, '…')} {self._all(about) or ('do so' if is_exception else '…')}"
        unit = self._unit(about[0]) if about else ""
        amount = amounts_text([value], unit) if isinstance(value, int | float) else "…"
        return f"{subject} get {amount}" + (f" as {self._all(about)}" if about else "")

    def _conditions(self) -> tuple[str, str]:
        """The approvals, and the others."""
        approvals, others = [], []
        for key in self._targets(desk.REQUIRES):
            measured, bounds = self._targets(desk.MEASURES, key), self._properties.get(key, {})
            is_bound = measured and desk.typed_properties(desk.CONDITION, self._ontology) == desk.BOUNDS
            if is_bound and (interval := Interval.among(bounds)).ends:
                others.append(f"{self._all(measured)} is {interval_text(interval, self._unit(measured[0]))}")
            elif approvers := self._targets(desk.APPROVED_BY, key):
                approvals.append(self._all(approvers, "or"))
            else:
                others.append(self._all([key]))
        return " and of ".join(approvals), listed(others)

    def _period(self) -> str:
        days = {"from": self._stated.get("valid_from"), "until": self._stated.get("valid_until")}
        given = {word: date.fromisoformat(str(day)) for word, day in days.items() if day}
        return " ".join(f"{word} {day.day} {day:%B} {day.year}" for word, day in given.items())

    def _inherited(self, kind: str) -> list[str]:
        """Its own targets, or else those of what it overrides."""
        chain, found = [self._key], list[str]()
        for key in chain:
            found += (own := self._targets(kind, key))
            chain += [] if own else [each for each in self._targets(desk.OVERRIDES, key) if each not in chain]
        return list(dict.fromkeys(found))

    def _targets(self, kind: str, origin: str = "") -> list[str]:
        return list(dict.fromkeys(self._ends.get((origin or self._key, kind), ())))

    def _unit(self, quantity: str) -> str:
        return str(self._properties.get(quantity, {}).get("unit", ""))

    def _all(self, keys: Iterable[str], conjunction: str = "and") -> str:
        return listed((f"“{self._names.get(key, key)}”" for key in keys), conjunction)


def _plain(value: object) -> object:
    return plain_figure(value) if isinstance(value, float) else value
