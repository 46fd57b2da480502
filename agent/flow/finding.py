"""The steps that find the answer: understand, plan, traverse, gather evidence. Each returns the next step's name."""

from dataclasses import replace

from agent.conversation.amendments import amended
from agent.domain.answers import Reason
from agent.errors import GenerationGone, GraphUnavailable
from agent.flow.consulting import as_permission, consult, with_proposal
from agent.flow.state import Tools, Turn
from agent.flow.weighing import run_pattern, weigh
from agent.flow.withholding import ruling_unless_withheld
from agent.planning.planner import plan_features, propose_plans, worth_running
from agent.retrieval import evidence
from agent.retrieval.traversal import Subgraph
from agent.understanding import reading
from agent.understanding.case import Case
from agent.understanding.parsing import ParsedQuestion
from agent.verdicts.rules import is_reliable
from agent.verdicts.ruling import Ruling
from agent.vulnerabilities.exposure import is_superseded
from graph_schema.facts import Fact
from graph_schema.plans import Pattern

_FACTS_LOCATED = 30
_NO_VERDICT: dict[str, Reason] = {"conflict": "conflict", "doubtful": "doubtful", "too_complex": "too_complex"}


def understand(turn: Turn, tools: Tools) -> str:
    if turn.question.strategy == "graph":
        person, case = tools.snapshot.person, turn.case

        def read(question: ParsedQuestion) -> Case:
            return reading.understand(question, person, case.action, tools.lexicon, tools.models)

        turn.reading = local = read(turn.reading.question)
        consult(turn, tools)
        permission = turn.reading.permission
        if case.action and not permission and local.question.modal is None:
            permission = as_permission(local, tools, read)
        if permission:
            turn.reading = replace(turn.reading, permission=amended(permission, case, person, tools.lexicon))
        elif local.permission or len(local.suggestions) > 1:
            return "clarify"
    return "plan"


def plan(turn: Turn, tools: Tools) -> str:
    if not turn.tried and turn.question.strategy == "graph":
        turn.candidates = propose_plans(turn.reading, tools.lexicon, tools.models)
        turn.pending = worth_running(turn.candidates, turn.case.reading)
        if _lists_more_than_is_understood(turn) and not turn.case.plan:
            turn.reason = "no_evidence"
        with_proposal(turn, tools)
    if not turn.pending:
        return "gather_evidence"
    turn.tried.append(turn.pending.pop(0))
    return "traverse"


def traverse(turn: Turn, tools: Tools) -> str:
    candidate = turn.tried[-1]
    try:
        if isinstance(candidate.plan, Pattern):
            run_pattern(turn, tools, candidate.plan)
            return "plan" if any(each.purpose == "pattern" for each in turn.pending) else weigh(turn, tools)
        turn.subgraph = tools.traversal.run(candidate.plan)
    except GraphUnavailable as error:
        if isinstance(error, GenerationGone) and tools.may_restart:
            raise
        turn.subgraph, turn.reason, turn.failure = Subgraph(), "graph_down", str(error)
        return "gather_evidence"

    tools.lexicon.entities.load(key for each in turn.subgraph.relations for key in (each.fact.origin, each.fact.target))
    facts = (relation.fact for relation in turn.subgraph.relations if not relation.flaw)
    turn.facts = [fact for fact in facts if not is_superseded(fact, tools.lexicon)]
    if candidate.purpose == "context":
        return "gather_evidence"
    if permission := turn.reading.permission:
        turn.ruling = ruling = ruling_unless_withheld(permission, turn, tools)
        if ruling is None:
            turn.reason = "no_evidence"
            return "gather_evidence"
        turn.facts = _rules_cited(ruling, tools) + turn.facts
        if ruling.decision is None and not turn.reading.question.asks_who_may:
            return "clarify"
        if ruling.decision and ruling.decision.result == "none":
            return "plan"
        # A list of who may is complete only if every role has its verdict.
        decisions = [ruling.decision] if ruling.decision else list(ruling.by_role.values())
        turn.unresolved = next((decision for decision in decisions if decision.result in _NO_VERDICT), None)
        turn.reason = _NO_VERDICT[turn.unresolved.result] if turn.unresolved else None
    elif not turn.subgraph.paths:
        return "plan"
    elif not all(is_reliable(relation, tools.lexicon.entities) for relation in turn.subgraph.relations):
        turn.reason = "doubtful"
    turn.adopted, turn.confidence = candidate, candidate.confidence
    turn.features = plan_features(candidate, turn.reading)
    return "gather_evidence"


def gather_evidence(turn: Turn, tools: Tools) -> str:
    gather(turn, tools, needs_best_passage=not turn.is_computed or turn.reason is not None)
    if turn.reason == "no_evidence" and turn.readings:
        turn.reason = None
        return "clarify"
    return "escalate" if turn.reason else "draft"


def gather(turn: Turn, tools: Tools, needs_best_passage: bool) -> None:
    facts = turn.facts[:_FACTS_LOCATED]
    tools.sources.load(facts)
    windows = tools.snapshot.searched([window for fact in facts if (window := tools.sources.locate(fact))])
    turn.evidence = evidence.gather_evidence(
        turn.reading, windows, turn.question.strategy, needs_best_passage, tools.snapshot, tools.lexicon, tools.models
    )


def _lists_more_than_is_understood(turn: Turn) -> bool:
    """The passage on an identifier would match such a question well, and list nothing that it asks for."""
    is_list = any(best.wanted_by == "class" for best in turn.candidates[:1])
    is_chosen = any(each.purpose == "pattern" for each in turn.pending)
    return is_list and not is_chosen and any(anchor.method == "identifier" for anchor in turn.reading.anchors)


def _rules_cited(ruling: Ruling, tools: Tools) -> list[Fact]:
    decisions = filter(None, [ruling.decision, *ruling.by_role.values()])
    units = dict.fromkeys(unit for decision in decisions for unit in (*decision.units, *decision.ruled_out))
    return [tools.lexicon.stated_in(unit.key, unit.source) for unit in units]
