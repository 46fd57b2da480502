"""Words the answer to "what may I do?": one line for each action, grouped by verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.documents.passages import Window
from agent.drafting.draft import Draft, Writer
from agent.drafting.premise_text import PremiseText
from agent.drafting.proviso_text import name_sections
from agent.drafting.verdict_text import VerdictText
from agent.understanding.case import Permission
from agent.understanding.subject import Subject
from agent.verdicts.decide import Decision, in_reach
from agent.verdicts.ruling import Ruling

_HELD_BACK_NAMED = 2


@dataclass(frozen=True)
class ListedAction:
    permission: Permission
    ruling: Ruling
    decision: Decision
    # Whether its own question would first have the chat model check unreviewed text.
    is_unchecked: bool
    # The unreviewed sentences that leave it without a verdict.
    held_back: Sequence[Window] = ()

    @property
    def key(self) -> str:
        return self.permission.action.key

    @property
    def result(self) -> str:
        return "held_back" if self.held_back else self.decision.result


@dataclass(frozen=True)
class Overview:
    subject: Subject
    # That of any listed action, with all the conditions and faults that were stated.
    premises: Permission
    is_of_area: bool
    # At least one.
    listed: Sequence[ListedAction]
    # How many actions come after the place where the list stops, whether or not they have a rule.
    further: int

    @property
    def open_points(self) -> list[str]:
        given = (each for each in self.listed if not each.held_back)
        return list(dict.fromkeys(key for each in given for key in each.decision.open_points))

    @property
    def keys(self) -> set[str]:
        """Of what it names beyond its facts."""
        stated = self.premises.stated
        return {*self.subject.roles, *self.open_points, *stated.conditions, *stated.scopes, *stated.amounts}


class ListedActionText(VerdictText):
    """Says in brief, and in the same words, what the answer to the action's own question says."""

    def __init__(self, writer: Writer, listed: ListedAction) -> None:
        super().__init__(writer, listed.permission, listed.ruling, ())
        self._decision, self._is_unchecked, self._held_back = listed.decision, listed.is_unchecked, listed.held_back

    def line(self) -> str:
        writer, decision, ruling = self._writer, self._decision, self._ruling
        claim = writer.name(self._permission.action.key)
        if self._held_back:
            tags = writer.cite(*map(self._grounds.fact, decision.units))
            sections = name_sections(writer, "named_unreviewed", self._held_back, limit=_HELD_BACK_NAMED)
            return f"• {claim} {tags}. {' '.join(sections)}"
        if decision.formula or decision.unforbidden or ruling.blocked_by:
            claim = self._say("overview_entry", action=claim, clause=self._outcome.summary(decision))
        tags = writer.cite(*map(self._grounds.fact, decision.units), *(each.fact for each in ruling.blocked_by))
        notes = self.only_as(decision) + [self._say("overview_unchecked")] * self._is_unchecked
        if blockers := [each.fact for each in ruling.blockers if decision.result != "no"]:
            states = ", ".join(f"{writer.name(fact.origin)} {writer.cite(fact)}" for fact in blockers)
            notes.append(self._say("overview_blockers", states=states))
        return f"• {claim} {tags}. {' '.join(notes)}" if notes else f"• {claim} {tags}"


def _premises(overview: Overview, writer: Writer) -> list[str]:
    """Those of the whole list, so that the asker can see a misreading."""
    subject = overview.subject
    units = [unit for each in overview.listed for unit in in_reach(each.ruling.rules, subject.roles)]
    parts = [writer.asker_words([subject.name])] if subject.name else []
    parts.append(writer.say("role", names=writer.names(filter(writer.lexicon.knows, subject.roles), quoted=False)))
    parts += [writer.say("overview_area")] if overview.is_of_area else []
    text = PremiseText(writer, overview.premises, units)
    return [*text.understood(parts), *text.assumed(), *text.profile()]


def describe_overview(overview: Overview, writer: Writer) -> Draft:
    lines = _premises(overview, writer)
    allowed: list[str] = []
    for verdict in ("yes", "conditional", "no", "held_back"):
        if group := [each for each in overview.listed if each.result == verdict]:
            lines += ["", writer.say(f"overview_{verdict}"), *(ListedActionText(writer, each).line() for each in group)]
            allowed += [each.key for each in group if verdict in ("yes", "conditional")]
    lines.append("")
    if overview.further:
        writer.given.append(str(overview.further))
        lines.append(writer.say("overview_cut", count=overview.further))
    draft = writer.finish([*lines, writer.say("overview_rest")])
    return replace(draft, entities=writer.typed(allowed), conditions=writer.named(overview.open_points))
