"""What comes of a chat model's reading of the question.

A strong model and a hostile one cannot be told apart, so nothing is decided on the model's word alone. What the
local signals also find likely is taken; the rest is put to the asker as a question.
"""

from collections.abc import Callable
from dataclasses import replace

from agent.chat_model.candidates import offer
from agent.chat_model.plans import ProposedPlan, checked_pattern
from agent.chat_model.reading import Heard, hear
from agent.flow.state import Tools, Turn
from agent.retrieval.planner import Candidate
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.reading import Permission, Reading
from agent.understanding.subject import Subject
from graph_schema import service_desk as desk
from graph_schema.plans import InvalidPlan, Pattern

# Reads a question, given the action that it is about.
Read = Callable[[ParsedQuestion, str | None], Reading]

# Local probabilities: from the first a model's agreement is enough, and from the second its doubt counts for nothing.
_LIKELY, _BEYOND_DOUBT = 0.5, 0.9
_SUGGESTED = 3
# The asker has confirmed the plan, so this is only about whether they could tell from its wording.
_CONFIRMED = 0.9


def consult(turn: Turn, tools: Tools, read: Read) -> None:
    if tools.reader is None or turn.case.reading:
        return
    offered = offer(turn.reading, tools.lexicon, tools.models)
    if offered.keys and (heard := hear(turn.reading, offered, tools.lexicon, tools.reader)):
        turn.heard = heard
        if not turn.case.action:
            turn.reading = _with_action(turn.reading, heard, read)


def _with_action(local: Reading, heard: Heard, read: Read) -> Reading:
    if permission := local.permission:
        own = permission.action
        is_doubted = heard.action not in (None, own.key) or heard.finds_no_action
        if not is_doubted or own.confidence >= _BEYOND_DOUBT:
            return local
        return replace(local, permission=None, suggestions=(own.key, *filter(None, [heard.action])))
    if heard.action is None or local.unknown_codes:
        return local
    best = local.actions[0] if local.actions else None
    is_likely = best and best.key == heard.action and best.probability >= _LIKELY and not best.differs_in_detail
    if best and is_likely and local.suggestions == (best.key,):
        taken = read(local.question, best.key)
        if taken.permission:
            action = replace(taken.permission.action, method="semantic", confidence=best.probability)
            return replace(taken, permission=replace(taken.permission, action=action))
    return replace(local, suggestions=tuple(dict.fromkeys([heard.action, *local.suggestions]))[:_SUGGESTED])


def as_permission(reading: Reading, action: str, tools: Tools, read: Read) -> Permission | None:
    """For a question that the asker has confirmed to be about this action, though it has no "may I"."""
    question, lexicon = reading.question, tools.lexicon
    # The action's own name could hold a role or a condition, which the asker has not said.
    opened = ParsedQuestion(f"{question.grammar.dialogue.may_i.format('…')} {question.text}", question.language)
    if (permission := read(opened, action).permission) is None:
        return None
    names_a_role = any(anchor.type == desk.ROLE for anchor in reading.anchors)
    is_own = question.has(question.whole, question.grammar.first_person) and not names_a_role
    subject = permission.subject if is_own else Subject(candidates=tuple(lexicon.keys(desk.ROLE)))
    return replace(permission, subject=subject, is_clear=False)


def with_proposal(turn: Turn, tools: Tools) -> None:
    """Adds the model's plan where there is no local one, or confirms a local guess that it agrees with."""
    if turn.case.plan:
        confirmed = ProposedPlan.model_validate_json(turn.case.plan)
        if candidate := _candidate(confirmed, turn, tools):
            turn.candidates, turn.pending = [candidate, *turn.candidates], [candidate]
        return
    has_verdict = tools.lexicon.has_rules and (turn.reading.question.modal is not None or turn.reading.permission)
    if has_verdict or not (turn.heard and turn.heard.plan) or not (own := _candidate(turn.heard.plan, turn, tools)):
        return
    local = [each for each in turn.pending if each.purpose != "context"]
    if not local:
        turn.proposed = own
        turn.candidates, turn.pending = [*turn.candidates, own], [own, *turn.pending]
    elif local[0].plan == own.plan:
        turn.seconded = local[0]


def _candidate(plan: ProposedPlan, turn: Turn, tools: Tools) -> Candidate | None:
    visible = [branch.key for branch in plan.branches if tools.lexicon.knows(branch.key)]
    try:
        pattern: Pattern = checked_pattern(plan, turn.reading, visible, tools.lexicon)
    except InvalidPlan:
        return None  # Knowledge or access has changed since the asker was shown it.
    return Candidate(pattern, "pattern", _CONFIRMED)
