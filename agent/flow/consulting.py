"""What comes of a chat model's reading of the question.

A strong model and a hostile one cannot be told apart, so all that it adds is put to the asker as a question. Its
agreement with a local guess is no corroboration: a model that always agrees would make every near miss an answer.
"""

from collections.abc import Callable
from dataclasses import replace

from agent.flow.state import Tools, Turn
from agent.planning.planner import PlanCandidate
from agent.understanding.case import Case, Permission
from agent.understanding.model.candidates import offer
from agent.understanding.model.plans import ProposedPlan, checked_pattern
from agent.understanding.model.reading import Heard, hear
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.subject import Subject
from graph_schema import service_desk as desk
from graph_schema.plans import InvalidPlan

# From this local probability on, a model's doubt counts for nothing.
_BEYOND_DOUBT = 0.9
_SUGGESTED = 3
# The asker has confirmed the plan, so this is only about whether they could tell from its wording.
_CONFIRMED = 0.9


def consult(turn: Turn, tools: Tools) -> None:
    if tools.reader is None or turn.case.reading:
        return
    offered = offer(turn.reading, tools.lexicon, tools.models)
    if offered.keys and (heard := hear(turn.reading, offered, tools.lexicon, tools.reader)):
        turn.heard = heard
        if not turn.case.action:
            turn.reading = _with_action(turn.reading, heard)


def _with_action(local: Case, heard: Heard) -> Case:
    if permission := local.permission:
        own = permission.action
        is_doubted = heard.action not in (None, own.key) or heard.finds_no_action
        if not is_doubted or own.confidence >= _BEYOND_DOUBT:
            return local
        return replace(local, permission=None, suggestions=(own.key, *filter(None, [heard.action])))
    if heard.action is None or local.unknown_codes:
        return local
    return replace(local, suggestions=tuple(dict.fromkeys([heard.action, *local.suggestions]))[:_SUGGESTED])


def as_permission(reading: Case, tools: Tools, read: Callable[[ParsedQuestion], Case]) -> Permission | None:
    """For a question that the asker has confirmed to be about an action, though it has no "may I"."""
    question, lexicon = reading.question, tools.lexicon
    # The action's own name could hold a role or a condition, which the asker has not said.
    opened = ParsedQuestion(f"{question.grammar.dialogue.may_i.format('…')} {question.text}", question.language)
    if (permission := read(opened).permission) is None:
        return None
    names_a_role = any(anchor.type == desk.ROLE for anchor in reading.anchors)
    is_own = question.has(question.whole, question.grammar.first_person) and not names_a_role
    subject = permission.subject if is_own else Subject(candidates=tuple(lexicon.keys(desk.ROLE)))
    return replace(permission, subject=subject, is_clear=False)


def with_proposal(turn: Turn, tools: Tools) -> None:
    """Adds the model's plan where there is no local one."""
    if turn.case.plan:
        confirmed = ProposedPlan.model_validate_json(turn.case.plan)
        if candidate := _candidate(confirmed, turn, tools):
            turn.candidates, turn.pending = [candidate, *turn.candidates], [candidate]
        return
    has_verdict = tools.lexicon.has_rules and (turn.reading.question.modal is not None or turn.reading.permission)
    if has_verdict or not (turn.heard and turn.heard.plan) or not (own := _candidate(turn.heard.plan, turn, tools)):
        return
    if all(each.purpose == "context" for each in turn.pending):
        turn.proposed = own
        turn.candidates, turn.pending = [*turn.candidates, own], [own, *turn.pending]


def _candidate(plan: ProposedPlan, turn: Turn, tools: Tools) -> PlanCandidate | None:
    visible = [branch.key for branch in plan.branches if tools.lexicon.knows(branch.key)]
    try:
        pattern = checked_pattern(plan, turn.reading, visible, tools.lexicon)
    except InvalidPlan:
        return None  # Knowledge or access has changed since the asker was shown it.
    return PlanCandidate(pattern, "pattern", _CONFIRMED)
