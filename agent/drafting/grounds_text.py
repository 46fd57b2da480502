"""Words the rules that a decision rests on: in brief, or as the whole chain from the role to the last exception."""

from collections.abc import Collection, Iterator, Sequence

from agent.documents.quotes import fold_markup
from agent.domain.assertions import RelationAssertion
from agent.drafting.draft import Writer
from agent.drafting.term_text import TermText
from agent.drafting.wording import sentence
from agent.verdicts.decide import Decision
from agent.verdicts.formula import Term
from agent.verdicts.rules import Rule, RuleSet
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation


class GroundsText:
    def __init__(self, writer: Writer, action: str, rules: RuleSet, closure: Sequence[RelationAssertion]) -> None:
        self._writer, self._action, self._rules = writer, action, rules
        self._say, self._text = writer.say, TermText(writer)
        self._relations = [each.fact for each in closure if not each.flaw]

    def fact(self, unit: Rule) -> Entity:
        return self._writer.lexicon.stated_in(unit.key, unit.source)

    def quotes(self, decision: Decision, told: Collection[str]) -> Iterator[str]:
        """Each with its effect in a few words. What was quoted before is only cited."""
        writer = self._writer
        for unit in (unit for unit in decision.units if unit.key not in told):
            claim = self._say("brief_rule" if unit.is_rule else "brief_exception", effect=self._effect(unit))
            # Such a rule decides by not holding, which its words alone may not show.
            is_unmet = decision.unforbidden or (decision.result == "no" and all(u.affirms for u in decision.units))
            if is_unmet and (limits := self._limits(unit)):
                claim = self._say("if", clause=claim, terms=limits)
            yield f"• {writer.briefly_supported(claim, self.fact(unit))}"
        if earlier := [self.fact(unit) for unit in decision.units if unit.key in told]:
            yield self._say("as_before", tags=writer.cite(*earlier))
        if ruled_out := [unit for unit in decision.ruled_out if unit.key not in told]:
            names = (f"{writer.names([unit.key])} {writer.cite(self.fact(unit))}" for unit in ruled_out)
            yield self._say("not_holding", names=", ".join(names))

    def undecided(self, units: Sequence[Rule], shown: Sequence[str]) -> Iterator[str]:
        """Each with its effect and its limits. Words that are `shown`, or in another quote, are only cited."""
        writer, quotes = self._writer, [self.fact(unit).quote or "" for unit in units]
        for at, (unit, quote) in enumerate(zip(units, quotes, strict=True)):
            claim = self._say("brief_rule" if unit.is_rule else "brief_exception", effect=self._effect(unit))
            if limits := self._limits(unit):
                claim = self._say("if", clause=claim, terms=limits)
            others = [*shown, *quotes[:at], *(each for each in quotes[at:] if each != quote)]
            if quote and any(fold_markup(quote) in fold_markup(each) for each in others):
                yield f"• {sentence(f'{claim} {writer.cite(self.fact(unit))}')}"
            else:
                yield f"• {writer.briefly_supported(claim, self.fact(unit))}"

    def chain(self, decision: Decision, units: Sequence[Rule], limit: int | None = None) -> Iterator[str]:
        writer = self._writer
        lineage = {each for role in decision.roles for level in self._rules.levels(role) for each in level}
        cited = {unit.key for unit in decision.units}
        for previous, unit in zip((None, *units), units, strict=False):
            effect, name = self._effect(unit), writer.names([unit.key])
            if unit.is_rule:
                roles = writer.names(sorted(unit.roles & lineage), quoted=False)
                claim = self._say("rule", name=name, effect=effect, roles=roles)
            else:
                targets = writer.names(sorted(unit.overrides & cited or unit.overrides))
                if previous and unit.overrides & cited == {previous.key}:
                    targets = self._say("this_rule" if previous.is_rule else "this_exception")
                claim = self._say("exception", name=name, targets=targets, effect=effect)
            # A rule with conditions does not simply allow or forbid, and here they may not even be met.
            if limits := self._limits(unit):
                claim = self._say("if", clause=claim, terms=limits)
            yield writer.supported(claim, self.fact(unit), limit)

    def ruled_out(self, decision: Decision) -> Iterator[str]:
        for unit in decision.ruled_out:
            yield self._writer.supported(self._say("ruled_out", name=self._writer.names([unit.key])), self.fact(unit))

    def descent(self, role: str, decision: Decision) -> list[Relation]:
        """How the role comes under those that the cited rules name."""
        facts = {(fact.origin, fact.target): fact for fact in self._relations if fact.type == desk.INHERITS}
        return [facts[step] for unit in decision.units for step in self._rules.descent(role, unit.roles)]

    def lineage(self, decision: Decision) -> Iterator[str]:
        writer = self._writer
        label = writer.lexicon.ontology.label(desk.INHERITS, writer.language)
        for role in decision.roles:
            if steps := self.descent(role, decision):
                ancestors = writer.names((each.target for each in steps), quoted=False)
                yield sentence(f"{writer.name(role)} {label} {ancestors} {writer.cite(*steps)}")

    def contacts(self, decision: Decision) -> list[str]:
        """The teams that the deciding units refer to. One that is overridden in every case decides nothing."""
        overridden = {key for unit in decision.units for key in unit.overrides} if not decision.open_points else set()
        deciding = {unit.identity for unit in decision.units if unit.key not in overridden}
        facts = (f for f in self._relations if f.type == desk.REFERS_TO and (f.origin, f.source) in deciding)
        facts = (f for f in facts if self._writer.lexicon.type(f.target) == desk.TEAM)
        teams = [f"{self._writer.name(key)} {self._writer.cite(f)}" for key, f in {f.target: f for f in facts}.items()]
        return [self._say("contact", names=", ".join(teams))] if teams else []

    def _effect(self, unit: Rule) -> str:
        amount = "" if unit.value is None else self._text.amount(unit.value, self._action)
        return self._say(f"effect_{unit.effect}", amount=amount)

    def _limits(self, unit: Rule) -> str:
        groups = (self._rules.terms.by_dimension(scopes).values() for scopes in (unit.document_scopes, unit.scopes))
        within = dict.fromkeys(tuple(keys) for each in groups for keys in each)
        return self._text.clause(Term(tuple(sorted(unit.conditions)), within=tuple(within)))
