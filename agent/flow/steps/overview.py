"""The step that answers "what may I do?". It asks each action's own question, so the list says no more than those."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.conversation.amendments import amended, amended_subject
from agent.conversation.moves import Ask
from agent.domain.memory import Intent
from agent.drafting.overview_text import ListedAction, ListedActionText, Overview
from agent.flow.graph_answers import from_graph
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.steps.base import FlowStep, LateStep
from agent.flow.steps.drafting import DraftStep
from agent.flow.steps.finding import GatherEvidenceStep, PlanStep, TraverseStep
from agent.flow.steps.replying import ClarifyStep
from agent.flow.steps.searching import CheckStep
from agent.flow.tools import Tools
from agent.language.words import fold
from agent.planning.planner import plan_features
from agent.understanding.case import Permission
from agent.understanding.model.cases import case_of
from agent.understanding.subject import Subject
from graph_schema import service_desk as desk

# Counts, not seconds, so that the same question gets the same list. Each closure takes a few queries, and each
# verdict a search as well.
_MOST_CLOSURES, _MOST_VERDICTS = 50, 30
_LIST_CHARACTERS = 3500


@dataclass(frozen=True)
class OverviewStep(FlowStep):
    """Computes each action's verdict for one subject. Without any, the case goes on to the text."""

    turn: Turn

    def run(self, tools: Tools) -> DraftStep | ClarifyStep | GatherEvidenceStep | PlanStep:
        case, inquiry, lexicon = self.turn.case, self.turn.inquiry, tools.lexicon
        assert case.subject
        # "What may I do from home?" asks about that circumstance, which no verdict weighs.
        if not lexicon.actions_of or (inquiry.intent and set(inquiry.intent.additions.values()) - {"detail"}):
            return PlanStep(self.turn)
        subject = amended_subject(case.subject, inquiry, tools.snapshot.person, lexicon)
        turn = replace(self.turn, case=replace(case, subject=subject))
        if subject.candidates:
            return ClarifyStep(turn, Findings(), Drafted())

        actions = [key for key in lexicon.keys(desk.ACTION) if key in case.area or not case.area]
        actions.sort(key=lambda key: (fold(lexicon.called(key, turn.language)), key))
        ruled, traversed, further = _ruled_actions(subject, tools), list[GatherEvidenceStep](), 0
        for done, action in enumerate(key for key in actions if key in ruled):
            if done == _MOST_CLOSURES or sum(map(_has_verdict, traversed)) == _MOST_VERDICTS:
                further = len(actions) - actions.index(action)
                break
            if step := _traversed(_own_question(action, turn, tools), tools):
                if step.found.obstacle == "graph_down":
                    return GatherEvidenceStep(turn, step.found)
                traversed.append(step)

        given, first_cut = _fitting(_given(list(filter(_has_verdict, traversed)), turn, tools), tools)
        if not given:
            return PlanStep(turn)
        further = len(actions) - actions.index(first_cut) if first_cut else further
        listed = list(map(_listed, given))
        overview = Overview(subject, _premises(listed[0].permission, turn, tools), bool(case.area), listed, further)
        plans, adopted = tuple(plan for each in traversed for plan in each.found.tried), given[0].found.tried[-1]
        facts = {(fact.title, fact.source): fact for each in given for fact in each.found.facts}
        found = Findings(plans, plans, adopted=adopted, facts=tuple(facts.values()), overview=overview)
        drafted = Drafted(confidence=adopted.confidence, features=plan_features(adopted, case))
        return DraftStep(turn, found, replace(drafted, unreviewed=tuple(w for each in listed for w in each.held_back)))


def _ruled_actions(subject: Subject, tools: Tools) -> set[str]:
    """Those with a visible rule for the subject. A rejected role has no name to show a list under."""
    lexicon = tools.lexicon
    if not any(map(lexicon.knows, subject.roles)):
        return set()
    applying = tools.snapshot.relations_at(lexicon.lineage(subject.roles), [desk.APPLIES_TO], outgoing=False)
    ruled = {action for each in applying.values() for action in lexicon.actions_of.get(each.fact.origin, ())}
    return {action for action in ruled if "may" in lexicon.kinds_of(action)}


def _own_question(action: str, turn: Turn, tools: Tools) -> Turn:
    """The turn as it would be had the asker asked about this action alone, and said all the rest alike."""
    lexicon, person, asked, inquiry = tools.lexicon, tools.snapshot.person, turn.case.question, turn.inquiry
    if (intent := inquiry.intent) is None:
        # What the local reader has read stands only in the case.
        intent, scopes = Intent(kind="may", confidence=1.0), dict.fromkeys(turn.case.scopes, True)
        inquiry = inquiry.but(day=turn.case.day, scopes=lexicon.terms.updated(scopes, inquiry.scopes))
    text = asked.grammar.dialogue.may_i.format(lexicon.called(action, asked.language))
    intent = intent.but(kind="may", restated=text, queries=(), mentions=(), entities=(), actions=())
    inquiry = inquiry.but(action=action, intent=intent)
    case = case_of(inquiry, intent, person, lexicon)
    assert case.permission and turn.case.subject
    permission = amended(replace(case.permission, subject=turn.case.subject), inquiry, person, lexicon, tools.today)
    case = replace(case, permission=permission, unknown_codes=turn.case.unknown_codes)
    return replace(turn, move=Ask(inquiry), case=case)


def _traversed(own: Turn, tools: Tools) -> GatherEvidenceStep | None:
    planned = PlanStep(own).run(tools)
    if not (isinstance(planned, TraverseStep) and planned.pending[0].purpose == "verdict"):
        return None
    return step if isinstance(step := planned.run(tools), GatherEvidenceStep) else None


def _has_verdict(step: GatherEvidenceStep) -> bool:
    return step.found.adopted is not None and step.found.obstacle is None


def _given(traversed: Sequence[GatherEvidenceStep], turn: Turn, tools: Tools) -> list[LateStep]:
    """A chat model's check would take a call for each, so the list only says that it is due."""
    searched = (step for each in traversed if isinstance(step := each.run(tools), DraftStep | CheckStep))

    def is_given(step: LateStep) -> bool:
        drafted = from_graph(step.turn, step.found, step.drafted, tools.writer(turn.language), tools)
        return bool(drafted.draft.verdict or step.found.held_back) and not (drafted.obstacle or drafted.gap)

    return list(filter(is_given, searched))


def _fitting(given: Sequence[LateStep], tools: Tools) -> tuple[list[LateStep], str | None]:
    """And the first action that there is no room for. One whose line alone is too long costs only itself."""
    kept, room = list[LateStep](), _LIST_CHARACTERS
    for step in given:
        listed = _listed(step)
        length = len(ListedActionText(tools.writer(step.turn.language), listed).line())
        if length <= room:
            kept.append(step)
            room -= length
        elif length <= _LIST_CHARACTERS:
            return kept, listed.key
    return kept, None


def _listed(step: LateStep) -> ListedAction:
    permission, ruling = step.turn.case.permission, step.found.ruling
    assert permission and ruling and ruling.decision
    return ListedAction(permission, ruling, ruling.decision, isinstance(step, CheckStep), step.found.held_back)


def _premises(permission: Permission, turn: Turn, tools: Tools) -> Permission:
    """An action's permission has all that was said, but for the conditions that its own rules lack."""
    said = turn.inquiry.conditions | dict.fromkeys(sorted(permission.faults), True)
    settled = {key: holds for key, holds in said.items() if holds is not None and tools.lexicon.knows(key)}
    return replace(permission, stated=replace(permission.stated, conditions=settled))
