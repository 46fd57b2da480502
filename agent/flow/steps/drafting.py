"""The steps that word an answer and prove it: draft, verify, repair."""

from dataclasses import dataclass, replace

from agent.domain.answers import Reason
from agent.drafting.gates import LENGTH, GateContext, run_gates
from agent.drafting.model.finding import Round, finding_request
from agent.drafting.model.lead_gates import judge_finding
from agent.flow.graph_answers import from_graph, from_neighbourhood, stated_decision
from agent.flow.in_force import with_standings
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.steps.base import LateStep
from agent.flow.steps.replying import AnswerStep, ClarifyStep, EscalateStep
from agent.flow.table_answers import from_table
from agent.flow.text_answers import from_picks, from_text
from agent.flow.tools import Tools
from agent.flow.unreviewed import with_unreviewed
from graph_schema.facts import keys_in


@dataclass(frozen=True)
class RepairStep(LateStep):
    """Tells the chat model which gates its finding has failed, once."""

    def run(self, tools: Tools) -> "DraftStep | ClarifyStep | EscalateStep":
        turn, found, last = self.turn, self.found, self.found.rounds[-1]
        failed, roles = [each for each in self.drafted.gates[-1] if not each.passed], tools.snapshot.person.roles
        reply = tools.ask_model(finding_request(turn.case, roles, last.shown, found.rounds, 0, tools.lexicon, failed))
        if reply is None or reply.outcome == "more":
            return DraftStep(turn, _without_lead(found), self.drafted)
        found = replace(found, rounds=(*found.rounds, Round(last.shown, reply)))
        step = DraftStep(turn, found, self.drafted)
        return step if reply.outcome == "answer" else unanswered(step, replace(self.drafted, confidence=0.0))


@dataclass(frozen=True)
class VerifyStep(LateStep):
    """Puts the draft through the gates. It gets one repair, and after that a chat model's lead is dropped."""

    def run(self, tools: Tools) -> "AnswerStep | RepairStep | DraftStep | ClarifyStep | EscalateStep":
        turn, found, draft = self.turn, self.found, self.drafted.draft
        results = run_gates(draft, _gate_context(turn, found, self.drafted), tools.lexicon)
        if found.rounds:
            results += judge_finding(found.rounds[-1], draft, turn.case.question, tools.lexicon)
        drafted, is_first = replace(self.drafted, gates=(*self.drafted.gates, results)), not self.drafted.gates
        if not (failed := [result.gate for result in results if not result.passed]):
            return AnswerStep(turn, found, drafted)
        if is_first and not found.adopted and 0 < len(found.rounds) < turn.calls_each:
            return RepairStep(turn, found, drafted)
        if is_first or (found.rounds and found.rounds[-1].reply.lead):
            return DraftStep(turn, _without_lead(found), drafted)
        return EscalateStep(turn, found, drafted, "reply_too_long" if failed == [LENGTH] else "gate_failed")


@dataclass(frozen=True)
class DraftStep(LateStep):
    """Fills the templates: from the graph if a plan was adopted, else with the model's picks or the best passage."""

    def run(self, tools: Tools) -> VerifyStep | ClarifyStep | EscalateStep:
        turn, found, drafted = self.turn, self.found, self.drafted
        writer, least = tools.writer(turn.language, plain=bool(drafted.gates)), tools.threshold_for(turn, found)
        if found.adopted and drafted.confidence >= least:
            drafted = from_graph(turn, found, drafted, writer, tools)
        elif not found.adopted:
            if found.rounds:
                quoted = from_picks(turn, found.rounds[-1], writer, tools)
            else:
                computed = from_neighbourhood(turn, found, writer, tools) or from_table(turn, found, writer, tools)
                quoted = computed or from_text(turn, found, least, writer, tools)
            drafted = replace(quoted, gates=drafted.gates)
            if drafted.draft.text and drafted.confidence >= least:
                drafted = with_unreviewed(turn, found, drafted, writer, tools)
        if drafted.obstacle or not drafted.draft.text or drafted.confidence < least:
            return unanswered(self, drafted)
        is_verdict = bool(found.adopted and (found.ruling or found.overview))
        return VerifyStep(turn, found, with_standings(turn.case, drafted, turn.language, tools, is_verdict))


def unanswered(step: LateStep, drafted: Drafted) -> ClarifyStep | EscalateStep:
    turn, found = step.turn, step.found
    if drafted.suggestions:
        turn = replace(turn, case=replace(turn.case, suggestions=drafted.suggestions))
    if (turn.case.suggestions or found.alternatives) and not drafted.obstacle:
        return ClarifyStep(turn, found, drafted)
    nothing: Reason = "no_rule" if found.ruling and not found.adopted else "no_evidence"
    return EscalateStep(turn, found, drafted, drafted.obstacle or found.obstacle or nothing)


def _without_lead(found: Findings) -> Findings:
    return replace(found, rounds=(*found.rounds[:-1], *(each.without_lead() for each in found.rounds[-1:])))


def _gate_context(turn: Turn, found: Findings, drafted: Drafted) -> GateContext:
    facts = found.facts + drafted.exceptions
    keys = {anchor.key for anchor in turn.case.anchors} | keys_in(facts)
    for matches in found.matched.values():
        keys |= {*matches.grounds, *matches.pattern.tested_keys()}
    if permission := turn.case.permission:
        keys |= {*permission.subject.roles, *permission.subject.candidates, *permission.subject.also}
        keys |= {*permission.stated.scopes, *permission.stated.amounts}
    if ruling := found.ruling:
        keys |= {
            key for unit in ruling.rules.units for key in unit.document_scopes if key in ruling.rules.terms.dimensions
        }
    windows = [*(hit.window for hit in found.evidence.hits), *found.shown, *drafted.unreviewed, *drafted.provisos]
    windows += drafted.versions
    windows += drafted.gap.passages if drafted.gap else ()
    documents = {window.passage.document for window in windows} | {fact.source for fact in facts if fact.source}
    context = GateContext(turn.language, facts, frozenset(documents), frozenset(keys))
    if overview := found.overview:
        return replace(context, keys=context.keys | overview.keys, open_points=overview.open_points)
    if permission and (decision := stated_decision(turn, found, drafted.gap)):
        verdict = decision.verdict_on(permission)
        return replace(context, verdict=verdict, open_points=decision.open_points, kind=permission.kind)
    return context
