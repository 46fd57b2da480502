"""Words a ruling: the verdict first, then what was understood, then each rule with its quote."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from agent.domain.assertions import RelationAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.wording import sentence
from agent.understanding.case import Permission
from agent.verdicts.decide import Decision
from agent.verdicts.formula import Formula, Term
from agent.verdicts.rules import Rule
from agent.verdicts.ruling import Ruling
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

_SHOWN_OF_A_SIDE, _CONFLICT_QUOTE_CHARACTERS = 3, 400
# Of each group in a list of who may, if the list does not fit otherwise.
_ROLES_SHOWN = 10
# So few are hardly all that the firm has, so they are named.
_FEW_ROLES = 4


class VerdictText:
    def __init__(
        self, writer: Writer, permission: Permission, ruling: Ruling, closure: Sequence[RelationAssertion]
    ) -> None:
        self._writer, self._permission, self._ruling, self._closure = writer, permission, ruling, closure
        self._say = writer.say

    def verdict(self, decision: Decision, covered: Sequence[str] = ()) -> Draft:
        """`covered` are the asker's words for what a rule's own wording was taken to include."""
        writer, ruling = self._writer, self._ruling
        unweighed = [] if decision.result == "no" else self._unweighed()
        as_yes_or_no = self._permission.is_clear and not unweighed
        clause = self._clause(decision, as_yes_or_no)
        if as_yes_or_no:
            clause = self._say("say_no" if decision.result == "no" else "say_yes", clause=clause)
        lines = [sentence(clause), *unweighed, *self._only_as(decision)]
        lines += [self._understood(), *self._assumed(), *self._ambiguous(decision)]
        lines += [self._say("taken_as_covered", words=writer.asker_words(covered)), ""] if covered else [""]
        lines += [
            f"{writer.relation(each.fact)} {writer.cite(each.fact)}." for each in (*ruling.blocked_by, *ruling.remedies)
        ]
        lines += [*self._lineage(decision), *self._grounds(decision, decision.units)]
        for unit in decision.ruled_out:
            lines.append(writer.supported(self._say("ruled_out", name=writer.names([unit.key])), self._fact(unit)))
        lines += self._blockers()
        return replace(writer.finish(lines), verdict=decision.verdict, conditions=writer.named(decision.open_points))

    def reasons(self, decision: Decision) -> list[str]:
        """The rules with all their conditions, for a reply that gives no verdict."""
        grounds = self._grounds(replace(decision, open_points=()), decision.units)
        return [*self._lineage(decision), *grounds, *self._assumed()]

    def conflict(self, decision: Decision) -> list[str]:
        action = self._writer.names([self._permission.action.key])
        sides = ([unit for unit in decision.units if unit.permits == permits] for permits in (True, False))
        shown = [unit for side in sides for unit in side[:_SHOWN_OF_A_SIDE]]
        lines = [self._say("conflict", action=action), self._understood(), ""]
        lines += self._grounds(decision, sorted(shown, key=decision.units.index), _CONFLICT_QUOTE_CHARACTERS)
        return [*lines, self._writer.more(rest)] if (rest := len(decision.units) - len(shown)) else lines

    def who_may(self) -> Draft:
        writer = self._writer
        groups: dict[tuple[str, Formula | None], list[str]] = defaultdict(list)
        for role, decision in self._ruling.by_role.items():
            groups[decision.result, decision.formula].append(role)
        lines = [self._say("who_may", action=writer.names([self._permission.action.key]))]
        allowed: list[str] = []
        for wanted in ("yes", "conditional", "no"):
            for roles in (roles for (result, _), roles in groups.items() if result == wanted):
                shown = roles[:_ROLES_SHOWN] if writer.plain else roles
                decisions = [self._ruling.by_role[role] for role in shown]
                clause = self._clause(decisions[0], as_yes_or_no=False) if wanted == "conditional" else ""
                tags = writer.cite(*(self._fact(unit) for decision in decisions for unit in decision.units))
                names = writer.names(shown, quoted=False)
                names += f" {writer.more(len(roles) - len(shown))}" if shown != roles else ""
                line = self._say(f"who_{wanted}", roles=names, clause=clause)
                lines.append(f"• {line} {tags}".rstrip())
                allowed += roles if wanted in ("yes", "conditional") else []
        everything = self._ruling.by_role.values()
        lines += [*self._unweighed(), *self._assumed(), *self._blockers()]
        conditions = writer.named(dict.fromkeys(key for each in everything for key in each.open_points))
        return replace(writer.finish(lines), entities=writer.typed(allowed), conditions=conditions)

    def _clause(self, decision: Decision, as_yes_or_no: bool) -> str:
        if states := [r.fact.origin for r in self._ruling.blocked_by if r.fact.type == desk.BLOCKS]:
            return self._say("blocked", states=self._writer.names(states, "or"))
        if decision.formula is None:
            return self._say(
                "forbidden" if decision.result == "no" else "unforbidden" if decision.unforbidden else "allowed"
            )
        only_if = self._say("or_if").join(map(self._term, decision.formula.only_if))
        unless = self._say("or_unless").join(map(self._term, decision.formula.unless))
        if not only_if and as_yes_or_no:
            return self._say("allowed_unless", terms=unless)
        opening = "but_only_if" if as_yes_or_no else "allowed_only_if"
        clause = self._say(opening, terms=only_if) if only_if else self._say("allowed")
        return self._say("unless", clause=clause, terms=unless) if unless else clause

    def _only_as(self, decision: Decision) -> list[str]:
        if decision.only_as:
            return [self._say("only_as", roles=self._writer.names(decision.only_as, "or", quoted=False))]
        return [] if decision.only_as is None else [self._say("only_as_named")]

    def _term(self, term: Term) -> str:
        names = self._writer.names
        parts = [
            self._say(f"{kind}_{'one' if len(keys) == 1 else 'many'}", names=names(keys))
            for kind, keys in (("present", term.present), ("absent", term.absent))
            if keys
        ]
        types = [
            self._say(kind, names=names(keys, "or", quoted=False))
            for kind, keys in (("one_of_types", term.one_of_types), ("none_of_types", term.none_of_types))
            if keys
        ]
        return f" {self._say('and')} ".join([*types, *parts])

    def _blockers(self) -> list[str]:
        writer, facts = self._writer, {each.fact.origin: each.fact for each in self._ruling.blockers}
        states = ", ".join(f"{writer.name(state)} {writer.cite(fact)}" for state, fact in facts.items())
        return [self._say("can_block", states=states)] if states else []

    def _understood(self) -> str:
        subject, writer = self._permission.subject, self._writer
        roles = [role for role in subject.roles or subject.candidates if writer.lexicon.names(role)]
        is_anyone = not roles or (not subject.roles and _FEW_ROLES < len(roles) == len(writer.lexicon.keys(desk.ROLE)))
        role = self._say("any_role") if is_anyone else self._say("role", names=writer.names(roles, quoted=False))
        role = f"{writer.asker_words([subject.name])}, {role}" if subject.name else role
        action = self._say("action", name=writer.names([self._permission.action.key]))
        understood = self._say("understood", parts=f"{role}, {action}")
        if not (substitutes := self._permission.substitutes):
            return understood
        return f"{understood} {self._say('substituted', words=writer.asker_words(substitutes))}"

    def _unweighed(self) -> list[str]:
        said = [each.text for each in self._permission.unweighed]
        return [self._say("not_weighed", words=self._writer.asker_words(said))] if said else []

    def _assumed(self) -> list[str]:
        """What the question settled, so that the asker can see a misreading."""
        stated = self._permission.stated
        has_types = any(unit.types for unit in self._ruling.rules.units)
        term = Term(
            present=tuple(key for key, holds in stated.conditions.items() if holds),
            absent=tuple(key for key, holds in stated.conditions.items() if not holds),
            one_of_types=(stated.insurance,) if stated.insurance and has_types else (),
            none_of_types=tuple(sorted(stated.not_insurance)) if has_types and not stated.insurance else (),
        )
        return [self._say("assumed", terms=self._term(term))] if term.effort and not self._ruling.blocked_by else []

    def _ambiguous(self, decision: Decision) -> list[str]:
        amounts = self._permission.ambiguous if decision.open_points else ()
        self._writer.given += amounts
        return [self._say("ambiguous_amount", amount=self._writer.quoted(each)) for each in amounts]

    def _lineage(self, decision: Decision) -> Iterable[str]:
        """How the subject comes under the roles that the cited rules name."""
        writer, rules = self._writer, self._ruling.rules
        label = writer.lexicon.ontology.label(desk.INHERITS, writer.language)
        sound = (relation.fact for relation in self._closure if not relation.flaw)
        facts = {(fact.origin, fact.target): fact for fact in sound if fact.type == desk.INHERITS}
        for role in decision.roles if self._permission.subject.roles else ():
            descents = [steps for unit in decision.units if (steps := rules.descent(role, unit.roles))]
            if descents:
                ancestors = writer.names((parent for steps in descents for _, parent in steps), quoted=False)
                tags = writer.cite(*(facts[step] for steps in descents for step in steps))
                yield sentence(f"{writer.name(role)} {label} {ancestors} {tags}")

    def _grounds(self, decision: Decision, units: Sequence[Rule], limit: int | None = None) -> Iterable[str]:
        writer = self._writer
        lineage = {each for role in decision.roles for level in self._ruling.rules.levels(role) for each in level}
        cited = {unit.key for unit in decision.units}
        for previous, unit in zip((None, *units), units, strict=False):
            effect, name = "permits" if unit.permits else "forbids", writer.names([unit.key])
            if unit.is_rule:
                roles = writer.names(sorted(unit.roles & lineage), quoted=False)
                claim = self._say(f"rule_{effect}", name=name, roles=roles)
            else:
                targets = writer.names(sorted(unit.overrides & cited))
                if previous and unit.overrides & cited == {previous.key}:
                    targets = self._say("this_rule" if previous.is_rule else "this_exception")
                claim = self._say(f"exception_{effect}", name=name, targets=targets)
            # A rule with conditions does not simply allow or forbid, and here they may not even be met.
            if limits := self._term(Term(tuple(sorted(unit.conditions)), one_of_types=tuple(sorted(unit.types)))):
                is_told = set(unit.conditions | unit.types) <= set(decision.open_points)
                claim = (
                    self._say("under_conditions", clause=claim)
                    if is_told
                    else self._say("if", clause=claim, terms=limits)
                )
            yield writer.supported(claim, self._fact(unit), limit)

    def _fact(self, unit: Rule) -> Entity:
        return self._writer.lexicon.stated_in(unit.key, unit.source)
