"""The steps that word the reply: draft, verify, answer, clarify, escalate. Each returns the next step's name."""

from dataclasses import replace

from agent.conversation.amendments import next_offer
from agent.domain.answers import Named
from agent.domain.memory import Offer
from agent.drafting import path_text
from agent.drafting.draft import Draft, Writer
from agent.drafting.gap_text import Gap, describe_gap
from agent.drafting.gates import LENGTH, GateContext, run_gates
from agent.drafting.offer_text import add_offer
from agent.drafting.pattern_text import PatternText
from agent.drafting.verdict_text import VerdictText
from agent.drafting.wording import inert
from agent.flow.covering import gap_in
from agent.flow.describing import from_neighbourhood
from agent.flow.finding import gather
from agent.flow.phrasing import least_confidence, no_answer
from agent.flow.quoting import from_text
from agent.flow.state import Tools, Turn
from agent.flow.unreviewed import holds_verdict_back, unreviewed_lines, with_unreviewed
from agent.verdicts.decide import Decision
from agent.vulnerabilities.answers import pattern_answer
from graph_schema.facts import keys_in
from graph_schema.plans import Paths, Pattern

_REPAIRS = 1
_NEAREST_PASSAGES = 3
_NEAREST_CHARACTERS = 160


def draft(turn: Turn, tools: Tools) -> str:
    writer = tools.writer(turn.language, plain=bool(turn.gates))
    if turn.is_computed and turn.confidence >= tools.threshold:
        if holds_verdict_back(turn, tools):
            turn.reason = "unreviewed"
            return "escalate"
        turn.gap = _gap(turn, tools)
        turn.draft = _from_graph(turn, tools, writer)
        return "verify"
    if not turn.is_computed:
        lenient = replace(tools, threshold=least_confidence(tools))
        written = from_neighbourhood(turn, tools, writer) or from_text(turn, lenient, writer)
        if written and turn.confidence >= lenient.threshold:
            if completed := with_unreviewed(written, turn, tools, writer):
                turn.draft = completed
                return "verify"
            turn.reason = "unreviewed"
    return no_answer(turn)


def verify(turn: Turn, tools: Tools) -> str:
    turn.gates.append(run_gates(turn.draft, _context(turn), tools.lexicon))
    if all(result.passed for result in turn.gates[-1]):
        if not turn.unreviewed:
            return "word"
        # A chat model might word the reservation away.
        return "answer" if turn.confidence >= tools.threshold else no_answer(turn)
    if len(turn.gates) <= _REPAIRS:
        return "draft"
    if turn.confidence < tools.threshold:
        return no_answer(turn)
    failed = [result.gate for result in turn.gates[-1] if not result.passed]
    turn.reason = "reply_too_long" if failed == [LENGTH] else "gate_failed"
    return "escalate"


def answer(turn: Turn, tools: Tools) -> str:
    decision = _single_decision(turn)
    heard = turn.heard.conditions if turn.heard else {}
    turn.offer = next_offer(decision, turn.case, tools.lexicon, first=heard) if decision else None
    turn.outcome = "answered"
    if turn.gap:
        turn.offer = turn.gap.offer
        if not turn.gap.is_spelt_out:
            turn.outcome, turn.confidence = "clarify", 0.0
    if turn.offer:
        add_offer(turn.draft, turn.offer, tools.writer(turn.language))
    return "remember"


def clarify(turn: Turn, tools: Tools) -> str:
    if not turn.evidence.hits:
        gather(turn, tools, needs_best_passage=False)
    writer, permission = tools.writer(turn.language), turn.reading.permission
    if turn.readings:
        writer.draft.options = _readings(turn, writer)
        plan = turn.heard.plan.model_dump_json() if turn.proposed and turn.heard and turn.heard.plan else None
        turn.offer = Offer(kind="reading", keys=tuple(each.key for each in writer.draft.options), plan=plan)
    else:
        keys = sorted(permission.subject.candidates, key=writer.name) if permission else turn.reading.suggestions
        turn.offer = Offer(kind="role" if permission else "action", keys=tuple(keys))
        add_offer(writer.draft, turn.offer, writer)
    options = [f"{n}. {each.name}" for n, each in enumerate(writer.draft.options, start=1)]
    question = writer.say("which_action" if len(options) > 1 else "this_action")
    if permission:
        asking = "known_roles" if permission.subject.may_be_other else "which_role"
        question = writer.say(asking, action=writer.names([permission.action.key]))
    turn.draft = writer.finish([question, *options])
    turn.outcome, turn.confidence = "clarify", 0.0
    return "remember"


def escalate(turn: Turn, tools: Tools) -> str:
    writer, permission, ruling = tools.writer(turn.language), turn.reading.permission, turn.ruling
    if turn.reason == "conflict" and permission and ruling and turn.unresolved:
        lines = VerdictText(writer, permission, ruling, turn.subgraph.relations).conflict(turn.unresolved)
    else:
        lines = [writer.say(turn.reason or "no_evidence")]
    lines += unreviewed_lines(turn, writer)
    shown = {window.passage for window in writer.draft.passages.values()}
    nearest = []
    for window in (hit.window for hit in turn.evidence.hits):
        if window.passage not in shown and len(shown) < _NEAREST_PASSAGES:
            shown.add(window.passage)
            nearest.append(f"• {writer.quote(window, _NEAREST_CHARACTERS)}")
    turn.draft = writer.finish([*lines, "", writer.say("nearest"), *nearest] if nearest else lines)
    turn.outcome = "escalated"
    if turn.reason not in ("no_evidence", "no_rule"):
        turn.confidence = 0.0
    return "remember"


def _readings(turn: Turn, writer: Writer) -> list[Named]:
    patterns = {each.id: each.plan for each in turn.readings if isinstance(each.plan, Pattern)}
    worded = {key: PatternText(writer, pattern).reading() for key, pattern in patterns.items()}
    # Namesakes differ only by their keys.
    keys = {key: ", ".join(a for branch in each.branches for a in branch.anchors) for key, each in patterns.items()}
    is_alike = len(set(worded.values())) < len(worded)
    return [Named(key=key, name=inert(f"{keys[key]}: {text}") if is_alike else text) for key, text in worded.items()]


def _from_graph(turn: Turn, tools: Tools, writer: Writer) -> Draft:
    question, permission, candidate = turn.reading.question, turn.reading.permission, turn.adopted
    assert candidate is not None
    if isinstance(candidate.plan, Pattern):
        return pattern_answer(candidate.plan, turn.matched[candidate], writer, tools.snapshot, tools.lexicon)
    if permission and turn.ruling:
        text = VerdictText(writer, permission, turn.ruling, turn.subgraph.relations)
        if turn.gap and turn.ruling.decision:
            return describe_gap(turn.gap, turn.ruling.decision, text, writer)
        decision = _single_decision(turn)
        return text.verdict(decision, question.is_plain_may and permission.is_clear) if decision else text.who_may()
    if candidate.purpose == "fault" and isinstance(candidate.plan, Paths):
        return path_text.describe_fault(writer, candidate.plan.anchors, turn.subgraph)
    return path_text.describe_list(writer, turn.subgraph)


def _gap(turn: Turn, tools: Tools) -> Gap | None:
    decision, permission = _single_decision(turn), turn.reading.permission
    return gap_in(decision, permission, turn.reading.question, tools) if decision and permission else turn.gap


def _single_decision(turn: Turn) -> Decision | None:
    """None where the answer is no verdict, as a list of who may is not."""
    if turn.ruling is None or not turn.is_computed or turn.gap:
        return None
    return None if turn.reading.question.asks_who_may and turn.ruling.by_role else turn.ruling.decision


def _context(turn: Turn) -> GateContext:
    keys = {anchor.key for anchor in turn.reading.anchors}
    keys |= {key for found in turn.matched.values() for key in found.paths}
    keys |= keys_in(turn.facts)
    if permission := turn.reading.permission:
        keys |= {*permission.subject.roles, *permission.subject.candidates, *permission.subject.also}
    documents = {hit.window.passage.document for hit in turn.evidence.hits} | {f.source for f in turn.facts if f.source}
    documents |= {window.passage.document for window in (*turn.unreviewed, *(turn.gap.passages if turn.gap else ()))}
    decision = _single_decision(turn)
    return GateContext(
        turn.language,
        turn.facts,
        frozenset(documents),
        frozenset(keys),
        decision.verdict if decision else None,
        decision.open_points if decision else (),
    )
