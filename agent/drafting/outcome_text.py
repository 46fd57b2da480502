"""Words what a decision comes to, which is what an answer opens with."""

from agent.drafting.draft import Writer
from agent.drafting.term_text import TermText
from agent.drafting.wording import sentence
from agent.grouping import grouped
from agent.understanding.case import Permission
from agent.verdicts.decide import Decision, in_reach
from agent.verdicts.formula import Formula
from agent.verdicts.ruling import Ruling
from graph_schema import service_desk as desk
from graph_schema.facts import Relation

# More alternatives than these are listed.
_IN_ONE_SENTENCE = 2


class OutcomeText:
    def __init__(self, writer: Writer, permission: Permission, ruling: Ruling) -> None:
        self._writer, self._permission, self._ruling = writer, permission, ruling
        self._say, self._text = writer.say, TermText(writer)

    def lines(self, decision: Decision, is_qualified: bool) -> list[str]:
        """`is_qualified` says that the question has more to it than was weighed."""
        permission, formula = self._permission, decision.formula
        if decision.values:
            return self._with_rest(self._values(decision), decision)
        is_plain = permission.is_clear and permission.asks != "approval" and not is_qualified
        as_yes_or_no = is_plain and not (formula and self._points_to_no(decision))
        if formula and self._is_listed(formula):
            opening = self._say("but_only_in") if as_yes_or_no else self._of_kind("only_in")
            opening = self._say("say_yes", clause=opening) if as_yes_or_no else opening
            lines = [sentence(opening, self._say("colon")), *(f"• {self._text.entry(t)}" for t in formula.only_if)]
            if formula.unless:
                lines.append(self._say("but_not_if", terms=self._text.clauses(formula.unless, "or_if")))
        else:
            clause = self._clause(decision, as_yes_or_no)
            answer = "say_no" if decision.result == "no" else "say_yes"
            lines = [sentence(self._say(answer, clause=clause) if as_yes_or_no else clause)]
        return self._with_approvers(self._with_rest(lines, decision), decision)

    def summary(self, decision: Decision) -> str:
        """For one line of a list. It names every open point."""
        formula, text = decision.formula, self._clause(decision, as_yes_or_no=False)
        if formula and self._is_listed(formula):
            text = "; ".join(map(self._text.entry, formula.only_if))
            if formula.unless:
                text = self._say("unless", clause=text, terms=self._text.clauses(formula.unless, "or_unless"))
        return ". ".join(self._with_rest([text], decision)).removesuffix(".")

    def _clause(self, decision: Decision, as_yes_or_no: bool) -> str:
        if states := [r.fact.origin for r in self._ruling.blocked_by if r.fact.type == desk.BLOCKS]:
            return self._say("blocked", states=self._writer.names(states, "or"))
        if (formula := decision.formula) is None:
            return self._of_kind("no" if decision.result == "no" else "unopposed" if decision.unforbidden else "yes")
        unless = self._text.clauses(formula.unless, "or_unless")
        if not formula.only_if:
            clause = self._say("allowed_unless", terms=unless)
            return clause if as_yes_or_no else self._say("unless", clause=self._of_kind("yes"), terms=unless)
        first, *others = formula.only_if
        if not others and first.keys == set(self._text.approvals(first)):
            form, terms = "only_with", self._writer.names(first.present)
        else:
            form, terms = "only_if", self._text.clauses(formula.only_if, "or_if")
        clause = self._say(f"but_{form}", terms=terms) if as_yes_or_no else self._of_kind(form, terms=terms)
        return self._say("unless", clause=clause, terms=unless) if unless else clause

    def approvals(self, decision: Decision) -> list[Relation]:
        """Who gives each open approval that a yes can need."""
        formula = decision.formula or Formula((), ())
        needed = [
            *(key for term in formula.only_if for key in term.present),
            *(k for t in formula.unless for k in t.absent),
        ]
        return [each for key in dict.fromkeys(needed) for each in self._ruling.rules.terms.approvals(key)]

    def _of_kind(self, message: str, **values: str) -> str:
        return self._say(f"{self._permission.kind}_{message}", **values)

    def _is_listed(self, formula: Formula) -> bool:
        has_tiers = any(key in self._ruling.rules.terms.bounds for term in formula.only_if for key in term.present)
        return len(formula.only_if) > (1 if has_tiers else _IN_ONE_SENTENCE)

    def _points_to_no(self, decision: Decision) -> bool:
        """The asker lacks what one way to a yes needs, or has what a no needs."""
        said = self._permission.stated.conditions
        lacking = (
            key for unit in in_reach(self._ruling.rules, decision.roles) if unit.affirms for key in unit.conditions
        )
        having = (key for unit in decision.units if not unit.affirms for key in unit.conditions)
        return False in map(said.get, lacking) or any(map(said.get, having))

    def _values(self, decision: Decision) -> list[str]:
        quantity, text = self._permission.action.key, self._text
        name, entries = self._writer.name(quantity), []
        for value, formula in decision.values.items():
            entry = text.amount(value, quantity)
            if formula is None:
                return [sentence(self._say("entry", name=name, text=entry))]
            if formula.only_if:
                entry = self._say("if", clause=entry, terms=text.clauses(formula.only_if, "or_if"))
            if formula.unless:
                entry = self._say("unless", clause=entry, terms=text.clauses(formula.unless, "or_unless"))
            entries.append(f"• {entry}")
        return [self._say("value_depends", name=self._writer.quoted(name)), *entries]

    def _with_rest(self, lines: list[str], decision: Decision) -> list[str]:
        """Bounds that overlap can matter, though an exact description does without them."""
        formulas = filter(None, [decision.formula, *decision.values.values()])
        told = {key for formula in formulas for term in formula.terms for key in term.keys}
        rest = [key for key in decision.open_points if key not in told]
        return [*lines, self._say("also_depends", names=self._writer.names(rest))] if rest else lines

    def _with_approvers(self, lines: list[str], decision: Decision) -> list[str]:
        if self._permission.asks != "approval" or decision.result == "no":
            return lines
        writer, facts = self._writer, self.approvals(decision)
        if not facts:
            terms, formula = self._ruling.rules.terms, decision.formula or Formula((), ())
            # A plain condition may be an approval that nobody has marked as one.
            if any(key not in terms.bounds for term in formula.only_if for key in term.present):
                return lines
            return [f"{self._say('no_approval')} {lines[0]}", *lines[1:]]
        by_condition = grouped((each.origin, each) for each in facts)
        approvers = (
            writer.join((f"{writer.name(each.target)} {writer.cite(each)}" for each in own), "or")
            for own in by_condition.values()
        )
        return [*lines, self._say("approvers", names=", ".join(approvers))]
