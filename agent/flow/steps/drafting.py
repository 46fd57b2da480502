"""The steps that word an answer and prove it: draft, verify, word."""

import math
from dataclasses import dataclass, replace

from agent.domain.answers import Reason
from agent.drafting.free_text.gates import judge
from agent.drafting.free_text.sources import Brief, Ruled
from agent.drafting.gates import LENGTH, GateContext, run_gates
from agent.drafting.model_wording import ModelAttempt, ModelDraft, wording_request
from agent.flow.graph_answers import from_graph, from_neighbourhood, stated_decision
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.steps.base import LateStep
from agent.flow.steps.replying import AnswerStep, ClarifyStep, EscalateStep
from agent.flow.text_answers import from_text
from agent.flow.tools import Tools
from agent.flow.unreviewed import with_unreviewed
from graph_schema.facts import keys_in

_REPAIRS = 1
# In log-odds: what it adds to a passage's confidence that the model, and the reranker, find an answer in it.
_FOUND_AN_ANSWER = 0.7
_ANSWERS = 0.0
# A longer answer is a list or a table, which reads best as it is.
_MOST_SOURCES, _MOST_ENTITIES = 12, 5


@dataclass(frozen=True)
class WordStep(LateStep):
    """Has the chat model reword a verified draft. If its wording fails the gates twice, the templates' stands."""

    brief: Brief

    def run(self, tools: Tools) -> "WordStep | AnswerStep | ClarifyStep | EscalateStep":
        drafted = self.drafted
        if written := tools.ask_model(wording_request(self.brief, *drafted.attempts)):
            drafted = self._judged(written, tools)
            # What the graph has computed stands whatever the model thinks of it.
            if not written.answers and self.brief.is_prose:
                features = {**drafted.features, "model_finds_answer": 0.0}
                return _unanswered(self, replace(drafted, confidence=0.0, features=features))
            if written.answers and not drafted.attempts[-1].is_used and len(drafted.attempts) <= _REPAIRS:
                return replace(self, drafted=drafted)
        return _answer_if_confident(self, drafted, tools)

    def _judged(self, written: ModelDraft, tools: Tools) -> Drafted:
        brief, claims = self.brief, written.read()
        gates = judge(claims, written.verdict, brief, tools.models) if written.answers else []
        is_used = written.answers and all(each.passed for each in gates) and brief.with_claims(claims).fits
        drafted = replace(self.drafted, attempts=(*self.drafted.attempts, ModelAttempt(written, gates, is_used)))
        if not is_used:
            return drafted
        drafted, worded = replace(drafted, draft=brief.with_claims(claims)), " ".join(each.text for each in claims)
        if not brief.is_prose or tools.models.rerank(brief.question, [worded])[0] < _ANSWERS:
            return drafted
        features = {**drafted.features, "model_finds_answer": 1.0}
        return replace(drafted, confidence=_shifted(drafted.confidence, _FOUND_AN_ANSWER), features=features)


@dataclass(frozen=True)
class VerifyStep(LateStep):
    """Puts the draft through the gates. It gets one repair."""

    def run(self, tools: Tools) -> "WordStep | AnswerStep | DraftStep | ClarifyStep | EscalateStep":
        turn, found = self.turn, self.found
        results = run_gates(self.drafted.draft, _gate_context(turn, found, self.drafted), tools.lexicon)
        drafted = replace(self.drafted, gates=(*self.drafted.gates, results))
        if not (failed := [result.gate for result in results if not result.passed]):
            brief = _brief(turn, found, drafted, tools) if tools.model_words else None
            return WordStep(turn, found, drafted, brief) if brief else _answer_if_confident(self, drafted, tools)
        if len(drafted.gates) <= _REPAIRS:
            return DraftStep(turn, found, drafted)
        if drafted.confidence < tools.threshold:
            return _unanswered(self, drafted)
        return EscalateStep(turn, found, drafted, "reply_too_long" if failed == [LENGTH] else "gate_failed")


@dataclass(frozen=True)
class DraftStep(LateStep):
    """Fills the templates, from the graph if a plan was adopted, else with the best passage."""

    def run(self, tools: Tools) -> VerifyStep | ClarifyStep | EscalateStep:
        turn, found, drafted = self.turn, self.found, self.drafted
        writer, least = tools.writer(turn.language, plain=bool(drafted.gates)), tools.threshold
        if found.adopted and drafted.confidence >= least:
            drafted = from_graph(turn, found, drafted, writer, tools)
        elif not found.adopted:
            # A chat model's wording may still take a passage over the threshold.
            least = _shifted(least, -_FOUND_AN_ANSWER) if tools.model_words else least
            quoted = from_neighbourhood(turn, found, writer, tools) or from_text(turn, found, least, writer, tools)
            drafted = replace(quoted, gates=drafted.gates)
            if drafted.draft.text and drafted.confidence >= least:
                drafted = with_unreviewed(turn, found, drafted, writer, tools)
        if drafted.obstacle or not drafted.draft.text or drafted.confidence < least:
            return _unanswered(self, drafted)
        return VerifyStep(turn, found, drafted)


def _answer_if_confident(step: LateStep, drafted: Drafted, tools: Tools) -> AnswerStep | ClarifyStep | EscalateStep:
    is_confident = drafted.confidence >= tools.threshold
    return AnswerStep(step.turn, step.found, drafted) if is_confident else _unanswered(step, drafted)


def _unanswered(step: LateStep, drafted: Drafted) -> ClarifyStep | EscalateStep:
    turn, found = step.turn, step.found
    if (turn.case.suggestions or found.alternatives) and not drafted.obstacle:
        return ClarifyStep(turn, found, drafted)
    nothing: Reason = "no_rule" if found.ruling and not found.adopted else "no_evidence"
    return EscalateStep(turn, found, drafted, drafted.obstacle or nothing)


def _shifted(probability: float, log_odds: float) -> float:
    weighted = probability * math.exp(log_odds)
    return weighted / (weighted + 1 - probability)


def _gate_context(turn: Turn, found: Findings, drafted: Drafted) -> GateContext:
    facts = found.facts + drafted.exceptions
    keys = {anchor.key for anchor in turn.case.anchors} | keys_in(facts)
    keys |= {key for matches in found.matched.values() for key in matches.grounds}
    if permission := turn.case.permission:
        keys |= {*permission.subject.roles, *permission.subject.candidates, *permission.subject.also}
    windows = [*(hit.window for hit in found.evidence.hits), *drafted.unreviewed]
    windows += drafted.gap.passages if drafted.gap else ()
    documents = {window.passage.document for window in windows} | {fact.source for fact in facts if fact.source}
    context = GateContext(turn.language, facts, frozenset(documents), frozenset(keys))
    if decision := stated_decision(turn, found, drafted.gap):
        return replace(context, verdict=decision.verdict, open_points=decision.open_points)
    return context


def _brief(turn: Turn, found: Findings, drafted: Drafted, tools: Tools) -> Brief | None:
    """What the chat model is told about the draft. None where it must stay as the templates wrote it."""
    draft, lexicon, ruled = drafted.draft, tools.lexicon, None
    if drafted.unreviewed:
        return None  # A model might word the reservation away.
    if found.adopted and (matches := found.matched.get(found.adopted)) and (matches.is_cut or matches.notes):
        return None
    if found.adopted and found.ruling and (permission := turn.case.permission):
        if draft.verdict is None or (decision := found.ruling.decision) is None:
            return None  # Who may: a line for each group of roles.
        if decision.only_as is not None:
            return None  # No gate would notice if the role that it holds in were left out.
        if permission.unweighed and draft.verdict != "no":
            return None  # A model might word away that a part of the question was not weighed.
        stated = permission.stated
        settled = {**stated.conditions, **dict.fromkeys(stated.not_insurance, False)}
        settled |= dict.fromkeys([*filter(None, [stated.insurance]), *permission.faults], True)
        ruled = Ruled(permission.action.key, permission.subject.roles, decision.units, decision.ruled_out, settled)
    roles = [role for role in tools.snapshot.person.roles if lexicon.knows(role)]
    is_prose = not found.adopted and bool(draft.passages)
    brief = Brief(turn.case.question.text, turn.language, draft, lexicon, is_prose, roles, ruled)
    return brief if 0 < len(brief.sources) <= _MOST_SOURCES and len(draft.entities) <= _MOST_ENTITIES else None
