"""The step in which a chat model words an answer that has passed its gates. Returns the next step's name."""

import math

from agent.drafting import model_wording as wording
from agent.drafting.draft import Draft
from agent.drafting.free_text.gates import judge
from agent.drafting.free_text.sources import Brief, Claim, Ruled
from agent.flow.state import ModelAttempt, Tools, Turn
from agent.vulnerabilities.answers import rejected_anchors, table_facts
from graph_schema.plans import Pattern

# In log-odds: what it adds to a passage's confidence that the model, and the reranker, find an answer in it.
_FOUND_AN_ANSWER = 0.7
_ANSWERS = 0.0
# A longer answer is a list or a table, which reads best as it is.
_MOST_SOURCES, _MOST_ENTITIES = 12, 5


def least_confidence(tools: Tools) -> float:
    """Below this, no wording could take a passage over the threshold."""
    return _shifted(tools.threshold, -_FOUND_AN_ANSWER) if tools.phraser else tools.threshold


def word(turn: Turn, tools: Tools) -> str:
    if tools.phraser and (brief := _brief(turn, tools)):
        written = wording.word(brief, tools.phraser)
        if written and not _judged(written, brief, turn, tools) and written.answers:
            written = wording.repair(brief, written, turn.attempts[-1].gates, tools.phraser)
            if written:
                _judged(written, brief, turn, tools)
        # What the graph has computed stands whatever the model thinks of it.
        if written and not written.answers and brief.is_prose:
            turn.confidence, turn.features["model_finds_answer"] = 0.0, 0.0
            return no_answer(turn)
    return "answer" if turn.confidence >= tools.threshold else no_answer(turn)


def no_answer(turn: Turn) -> str:
    turn.draft = Draft()
    if (turn.reading.suggestions or turn.readings) and not turn.reason:
        return "clarify"
    turn.reason = turn.reason or ("no_rule" if turn.ruling and not turn.is_computed else "no_evidence")
    return "escalate"


def _judged(written: wording.ModelDraft, brief: Brief, turn: Turn, tools: Tools) -> bool:
    """Whether it has become the turn's draft."""
    claims = written.read()
    gates = judge(claims, written.verdict, brief, tools.models) if written.answers else []
    is_used = written.answers and all(each.passed for each in gates) and brief.with_claims(claims).fits
    turn.attempts.append(ModelAttempt(written, gates, is_used))
    if is_used:
        turn.draft = brief.with_claims(claims)
        if brief.is_prose and _answers(claims, turn, tools):
            turn.confidence, turn.features["model_finds_answer"] = _shifted(turn.confidence, _FOUND_AN_ANSWER), 1.0
    return is_used


def _answers(claims: list[Claim], turn: Turn, tools: Tools) -> bool:
    (logit,) = tools.models.rerank(turn.reading.question.text, [" ".join(each.text for each in claims)])
    return logit >= _ANSWERS


def _shifted(probability: float, log_odds: float) -> float:
    weighted = probability * math.exp(log_odds)
    return weighted / (weighted + 1 - probability)


def _brief(turn: Turn, tools: Tools) -> Brief | None:
    draft, lexicon, ruled = turn.draft, tools.lexicon, None
    if turn.adopted and isinstance(plan := turn.adopted.plan, Pattern):
        found = turn.matched[turn.adopted]
        if found.is_cut or rejected_anchors(plan, lexicon) or table_facts(found, tools.snapshot, lexicon):
            return None
    if turn.is_computed and turn.ruling and (permission := turn.reading.permission):
        if draft.verdict is None or (decision := turn.ruling.decision) is None:
            return None  # Who may: a line for each group of roles.
        if decision.only_as is not None:
            return None  # No gate would notice if the role that it holds in were left out.
        if permission.unweighed and draft.verdict != "no":
            return None  # A model might word the reservation away.
        stated = permission.stated
        settled = {**stated.conditions, **dict.fromkeys(stated.not_insurance, False)}
        settled |= dict.fromkeys([*filter(None, [stated.insurance]), *permission.faults], True)
        ruled = Ruled(permission.action.key, permission.subject.roles, decision.units, decision.ruled_out, settled)
    roles = [role for role in tools.snapshot.person.roles if lexicon.knows(role)]
    is_prose = not turn.is_computed and bool(draft.passages)
    brief = Brief(turn.reading.question.text, turn.language, draft, lexicon, is_prose, roles, ruled)
    return brief if 0 < len(brief.sources) <= _MOST_SOURCES and len(draft.entities) <= _MOST_ENTITIES else None
