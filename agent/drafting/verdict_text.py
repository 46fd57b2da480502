"""Words a ruling: the outcome first, then what was understood, then the deciding quotes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from agent.domain.amounts import Amount
from agent.domain.assertions import RelationAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.grounds_text import GroundsText
from agent.drafting.outcome_text import OutcomeText
from agent.drafting.premise_text import PremiseText
from agent.grouping import grouped
from agent.understanding.case import Permission
from agent.verdicts.decide import Decision, in_reach
from agent.verdicts.formula import Formula
from agent.verdicts.ruling import Ruling
from graph_schema import service_desk as desk

_SHOWN_OF_A_SIDE, _CONFLICT_QUOTE_CHARACTERS = 3, 400
# Of each group in a list of who may, if the list does not fit otherwise.
_ROLES_SHOWN = 10
# So few are hardly all that the firm has, so they are named.
_FEW_ROLES = 4


class VerdictText:
    def __init__(
        self, writer: Writer, permission: Permission, ruling: Ruling, closure: Sequence[RelationAssertion]
    ) -> None:
        self._writer, self._permission, self._ruling, self._say = writer, permission, ruling, writer.say
        subject = permission.subject
        self._outcome = OutcomeText(writer, permission, ruling)
        self._premises = PremiseText(writer, permission, in_reach(ruling.rules, subject.roles or subject.candidates))
        self._grounds = GroundsText(writer, permission.action.key, ruling.rules, closure)

    def verdict(
        self, decision: Decision, covered: Sequence[str] = (), told: Collection[str] = (), in_full: bool = False
    ) -> Draft:
        """`covered` are the asker's words for what a rule's own wording was taken to include.

        `told` are the keys that the conversation's earlier answers have shown. `in_full` gives the whole chain.
        """
        writer, ruling, permission, grounds = self._writer, self._ruling, self._permission, self._grounds
        is_as_before = permission.action.key in told and all(map(writer.lexicon.knows, told))
        told = told if is_as_before and not in_full else ()
        unweighed = [] if decision.stance(permission.kind) == "no" else self._unweighed()
        lines = [*self._outcome.lines(decision, bool(unweighed)), *unweighed, *self.only_as(decision)]
        lines += [*grounds.contacts(decision), *self._understood(None if in_full else decision, told)]
        lines += [*self._assumed(told), *self._ambiguous(decision)]
        lines += [self._say("taken_as_covered", words=writer.asker_words(covered)), ""] if covered else [""]
        lines += [
            f"{writer.relation(each.fact)} {writer.cite(each.fact)}." for each in (*ruling.blocked_by, *ruling.remedies)
        ]
        if in_full:
            lines += [*self._lineage(decision), *grounds.chain(decision, decision.units), *grounds.ruled_out(decision)]
        else:
            lines += grounds.quotes(decision, told)
        draft = writer.finish([*lines, *([] if told else self._blockers())])
        if permission.asks == "approval":
            approvers = dict.fromkeys(each.target for each in self._outcome.approvals(decision))
            draft = replace(draft, entities=writer.typed(approvers))
        if decision.result == "value":
            draft = replace(
                draft, value=Amount.of(min(decision.values), ruling.rules.terms.units[permission.action.key])
            )
        return replace(draft, verdict=decision.verdict_on(permission), conditions=writer.named(decision.open_points))

    def reasons(self, decision: Decision) -> list[str]:
        """The rules with all their conditions, for a reply that gives no verdict."""
        return [*self._lineage(decision), *self._grounds.chain(decision, decision.units), *self._assumed()]

    def without_verdict(self, decisions: Sequence[Decision], shown: Sequence[str]) -> list[str]:
        """The rules behind these decisions, and what was understood. `shown` is quoted already."""
        roles, each_own = (each.roles for each in decisions), (each.units for each in decisions)
        joined = Decision("none", tuple(dict.fromkeys(chain(*roles))), tuple(dict.fromkeys(chain(*each_own))))
        grounds, units = self._grounds, joined.units
        # With several roles, each rule must say whom it is for.
        lines = grounds.chain(joined, units) if len(decisions) > 1 else grounds.undecided(units, shown)
        return [*lines, *self._understood(), *self._unweighed(), *self._assumed()]

    def conflict(self, decision: Decision) -> list[str]:
        action = self._writer.names([self._permission.action.key])
        sides = grouped((unit.outcome, unit) for unit in decision.units).values()
        shown = [unit for side in sides for unit in side[:_SHOWN_OF_A_SIDE]][: 2 * _SHOWN_OF_A_SIDE]
        lines = [self._say("conflict", action=action), *self._understood(), ""]
        lines += self._grounds.chain(decision, sorted(shown, key=decision.units.index), _CONFLICT_QUOTE_CHARACTERS)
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
                clause = self._outcome.summary(decisions[0]) if wanted == "conditional" else ""
                tags = writer.cite(*(self._grounds.fact(unit) for decision in decisions for unit in decision.units))
                names = writer.names(shown, quoted=False)
                names += f" {writer.more(len(roles) - len(shown))}" if shown != roles else ""
                line = self._say(f"who_{wanted}", roles=names, clause=clause)
                lines.append(f"• {line} {tags}".rstrip())
                allowed += roles if wanted in ("yes", "conditional") else []
        everything = self._ruling.by_role.values()
        lines += [*self._unweighed(), *self._premises.understood([]), *self._assumed(), *self._blockers()]
        conditions = writer.named(dict.fromkeys(key for each in everything for key in each.open_points))
        return replace(writer.finish(lines), entities=writer.typed(allowed), conditions=conditions)

    def only_as(self, decision: Decision) -> list[str]:
        if decision.only_as:
            return [self._say("only_as", roles=self._writer.names(decision.only_as, "or", quoted=False))]
        return [] if decision.only_as is None else [self._say("only_as_named")]

    def _blockers(self) -> list[str]:
        writer, facts = self._writer, {each.fact.origin: each.fact for each in self._ruling.blockers}
        states = ", ".join(f"{writer.name(state)} {writer.cite(fact)}" for state, fact in facts.items())
        return [self._say("can_block", states=states)] if states else []

    def _understood(self, decision: Decision | None = None, told: Collection[str] = ()) -> list[str]:
        permission, writer = self._permission, self._writer
        subject, parts = permission.subject, []
        if not told or subject.name or not subject.roles or not set(subject.roles).issubset(told):
            parts += [*([writer.asker_words([subject.name])] if subject.name else []), self._roles(decision)]
        if not told and permission.kind != "how_much":
            parts.append(self._say("action", name=writer.names([permission.action.key])))
        lines = self._premises.understood(parts)
        if permission.substitutes and not told:
            return [" ".join([*lines, self._say("substituted", words=writer.asker_words(permission.substitutes))])]
        return lines

    def _roles(self, decision: Decision | None) -> str:
        """With a decision, it cites what makes the rules apply to them."""
        subject, writer = self._permission.subject, self._writer
        roles = [role for role in subject.roles or subject.candidates if writer.lexicon.names(role)]
        if not roles or (not subject.roles and _FEW_ROLES < len(roles) == len(writer.lexicon.keys(desk.ROLE))):
            return self._say("any_role")
        steps = (self._grounds.descent(role, decision) for role in decision.roles) if decision and subject.roles else ()
        tags = writer.cite(*(fact for each in steps for fact in each))
        return f"{self._say('role', names=writer.names(roles, quoted=False))} {tags}".rstrip()

    def _unweighed(self) -> list[str]:
        said = [each.text for each in self._permission.unweighed]
        return [self._say("not_weighed", words=self._writer.asker_words(said))] if said else []

    def _assumed(self, told: Collection[str] = ()) -> list[str]:
        return [] if self._ruling.blocked_by else [*self._premises.assumed(), *self._premises.profile(told)]

    def _ambiguous(self, decision: Decision) -> list[str]:
        amounts = self._permission.ambiguous if decision.open_points else ()
        self._writer.given += amounts
        return [self._say("ambiguous_amount", amount=self._writer.quoted(each)) for each in amounts]

    def _lineage(self, decision: Decision) -> list[str]:
        return list(self._grounds.lineage(decision)) if self._permission.subject.roles else []
