"""Words conditions, scopes and amounts."""

import math

from agent.domain.amounts import Interval
from agent.drafting.draft import Writer
from agent.language.quantities import ROUGHLY
from agent.verdicts.formula import Term
from graph_schema.service_desk import TIME_UNITS, UNITS

# From here on, digits are grouped, and by a space: every other mark is a decimal point somewhere.
_GROUPED_FROM = 10_000


class TermText:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._say, self._terms = writer, writer.say, writer.lexicon.terms

    def clause(self, term: Term) -> str:
        """What follows an "if"."""
        names = self._writer.names
        scopes = [self._say("within", names=names(keys, "or", quoted=False)) for keys in term.within]
        scopes += [self._say("outside", names=names(term.outside, "or", quoted=False))] if term.outside else []
        conditions = [
            self._say(f"{kind}_{'one' if len(keys) == 1 else 'many'}", names=names(keys))
            for kind, keys in (("present", term.present), ("absent", term.absent))
            if keys
        ]
        return f" {self._say('and')} ".join([*scopes, *conditions])

    def clauses(self, terms: tuple[Term, ...], joint: str) -> str:
        return self._say(joint).join(map(self.clause, terms))

    def entry(self, term: Term) -> str:
        """A line of a list of cases: the case first, and then the approvals that it takes."""
        writer, approvals = self._writer, self.approvals(term)
        parts = [writer.names(keys, "or", quoted=False) for keys in term.within]
        parts += [writer.name(key) for key in term.present if key not in approvals]
        parts += [self._say("not", name=writer.name(key)) for key in (*term.outside, *term.absent)]
        parts += [self._say("with", names=writer.names(approvals))] if approvals else []
        return ", ".join(parts)

    def approvals(self, term: Term) -> tuple[str, ...]:
        return tuple(key for key in term.present if self._terms.approvals(key))

    def amount(self, value: float, quantity: str) -> str:
        unit, writer = self._terms.units[quantity], self._writer
        whole, _, decimals = f"{value:{',' * (abs(value) >= _GROUPED_FROM)}.6f}".rstrip("0").partition(".")
        decimals = decimals.ljust(2, "0") if decimals and unit not in UNITS else decimals
        mark = "." if unit == "CHF" else self._say("decimal_mark")
        number = whole.replace(",", "\N{NO-BREAK SPACE}") + (mark + decimals if decimals else "")
        writer.given.append(number)
        if unit not in UNITS:
            return f"{unit} {number}"
        return self._say(f"unit_{unit.removesuffix('s') if value == 1 and unit in TIME_UNITS else unit}", number=number)

    def stated_amount(self, quantity: str, interval: Interval) -> str:
        ends = {name: self.amount(value, quantity) for name, value in interval if value is not None}
        middle = round(sum(interval.ends) / 2, 2)
        if interval.exact is not None:
            said = ends["at_least"]
        elif len(ends) == 2 and math.isclose(max(interval.ends), middle * (1 + ROUGHLY), abs_tol=0.01):
            said = self._say("amount_about", amount=self.amount(middle, quantity))
        else:
            said = self._writer.join(self._say(f"amount_{name}", amount=amount) for name, amount in ends.items())
        return self._say("entry", name=self._writer.name(quantity), text=said)
