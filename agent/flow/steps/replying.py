"""The steps that end a turn: answer, clarify, escalate or remark, and then remember."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.conversation.amendments import next_offer
from agent.conversation.moves import Ask, Remark
from agent.documents.passages import Window
from agent.domain.answers import Named, Reason
from agent.domain.memory import EXCHANGES_KEPT, Exchange, Memory, Offer, Topic
from agent.drafting.draft import Writer
from agent.drafting.pattern_text import PatternText
from agent.drafting.unreviewed_text import unreviewed_lines
from agent.drafting.verdict_text import VerdictText
from agent.drafting.wording import inert
from agent.flow.graph_answers import stated_decision
from agent.flow.in_force import keep_to_force, with_standings
from agent.flow.moves import read_next
from agent.flow.results import Drafted, Findings, NextQuestion, Reply, Turn
from agent.flow.several import joined
from agent.flow.steps.base import FlowStep, LateStep
from agent.flow.tools import Tools
from agent.planning.candidates import PlanCandidate
from agent.retrieval.evidence import gather_evidence
from agent.understanding.case import Case, Permission
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Pattern

_FACTS_LOCATED = 30
_NEAREST_PASSAGES = 3
# The reranker's score from which passages have been seen to answer.
_NEAR = -2.0
_NEAREST_CHARACTERS = 160


@dataclass(frozen=True)
class RememberStep(FlowStep):
    """Adds the exchange to the memory. A remark leaves it as it was, so a question stays open across a "thanks"."""

    reply: Reply

    def run(self, tools: Tools) -> NextQuestion | Reply:
        reply, turn = self.reply, self.reply.turn
        if not isinstance(turn.move, Ask):
            return reply
        if turn.further or turn.move.unread:
            if turn.further:
                move = replace(turn.move, inquiry=turn.further[0], further=turn.further[1:])
            else:
                last = Exchange(trace_id=turn.trace_id, said="", choice=None, case=turn.inquiry, reply="")
                move = read_next(turn.move, Memory(exchanges=(last,), topic=_topic(reply)), tools)
            case = Case(ParsedQuestion(move.inquiry.text, move.inquiry.text_language))
            return NextQuestion(replace(turn, move=move, case=case, answered=(*turn.answered, reply)))
        if turn.answered:
            reply = joined([*turn.answered, reply], tools.writer(turn.language))
            turn = reply.turn
        draft = reply.draft if reply.outcome == "answered" else tools.writer(turn.language).cut_to_fit(reply.draft)
        said, choice = turn.question.text, turn.question.choice
        exchange = Exchange(
            trace_id=turn.trace_id,
            said=said,
            choice=choice,
            case=turn.inquiry,
            reply=draft.whole,
            outcome=reply.outcome,
            others=tuple(each.turn.inquiry for each in reply.others),
            model_replies=tools.chat.replies_under(tools.snapshot.view) if tools.chat else {},
        )
        exchanges = (*turn.memory.exchanges, exchange)[-EXCHANGES_KEPT:]
        memory = Memory(thread=turn.thread, exchanges=exchanges, offer=reply.offer, topic=_topic(reply))
        return replace(reply, turn=replace(turn, memory=memory), drafted=replace(reply.drafted, draft=draft))


@dataclass(frozen=True)
class AnswerStep(LateStep):
    """Gives the verified draft, and asks about the next open condition."""

    def run(self, tools: Tools) -> RememberStep:
        turn, drafted, gap = self.turn, self.drafted, self.drafted.gap
        writer = tools.writer(turn.language)
        is_open = drafted.is_partial or self.found.held_back
        offer = gap.offer if gap else Offer(kind="desk", keys=()) if is_open else None
        if decision := stated_decision(turn, self.found, gap):
            offer = next_offer(decision, turn.inquiry, tools.lexicon, first=turn.hints.conditions if turn.hints else ())
            if not (isinstance(turn.move, Ask) and turn.move.is_doubted) and decision.units:
                offer = (offer or Offer(kind="nothing", keys=())).but(can_explain=True)
        if (turn.case.permission or self.found.overview) and self.found.adopted and turn.inquiry.has_assumptions:
            offer = (offer or Offer(kind="nothing", keys=())).but(can_take_back=True)
        if notes := _notes(turn, drafted, writer):
            drafted = replace(drafted, draft=drafted.draft.with_text([drafted.draft.text, "", *notes]))
        if offer:
            drafted = replace(drafted, draft=writer.asking(drafted.draft, offer))
        if gap and not gap.is_spelt_out:
            return RememberStep(Reply(turn, self.found, replace(drafted, confidence=0.0), "clarify", offer=offer))
        return RememberStep(Reply(turn, self.found, drafted, "answered", offer=offer))


@dataclass(frozen=True)
class ClarifyStep(LateStep):
    """Asks which reading, role or action is meant, or for the amount or scope that a verdict needs."""

    def run(self, tools: Tools) -> RememberStep:
        turn, writer, permission = self.turn, tools.writer(self.turn.language), self.turn.case.permission
        found = (
            self.found if self.found.evidence.hits else with_evidence(turn, self.found, tools, needs_best_passage=False)
        )
        if turn.case.is_day_open:
            return RememberStep(Reply(turn, found, Drafted(writer.finish([writer.say("which_day")])), "clarify"))
        if found.wanted and permission:
            draft = writer.asking(writer.finish([_why_wanted(found.wanted, permission, writer)]), found.wanted)
            return RememberStep(Reply(turn, found, Drafted(draft), "clarify", offer=found.wanted))
        # What the draft suggests is an action to confirm, although its verdict has been worked out.
        permission = None if self.drafted.suggestions else permission
        subject = permission.subject if permission else turn.case.subject
        if found.alternatives:
            options = _worded(found.alternatives, writer)
            plan = turn.hints.plan if found.proposed and turn.hints else None
            offer = Offer(kind="reading", keys=tuple(each.key for each in options), plan=plan)
        else:
            keys = sorted(subject.candidates, key=writer.name) if subject else turn.case.suggestions
            options, offer = writer.named(keys), Offer(kind="role" if subject else "action", keys=tuple(keys))
        question = writer.say("which_action" if len(options) > 1 else "this_action")
        if permission:
            asking = "known_roles" if permission.subject.may_be_other else "which_role"
            question = writer.say(asking, action=writer.names([permission.action.key]))
        elif subject:
            question = writer.say("overview_known_roles" if subject.may_be_other else "overview_which_role")
        draft = writer.finish([question, *(f"{n}. {each.name}" for n, each in enumerate(options, start=1))])
        drafted = replace(self.drafted, draft=replace(draft, options=options), confidence=0.0)
        return RememberStep(Reply(turn, found, drafted, "clarify", offer=offer))


@dataclass(frozen=True)
class EscalateStep(LateStep):
    """Says why there is no answer, and shows the passages that come near."""

    reason: Reason

    def run(self, tools: Tools) -> RememberStep:
        found, writer, permission = self.found, tools.writer(self.turn.language), self.turn.case.permission
        if self.reason == "conflict" and permission and found.ruling and (conflict := found.ruling.unresolved):
            lines = VerdictText(writer, permission, found.ruling, found.relations).conflict(conflict)
        else:
            lines = [writer.say(self.reason)]
        lines += unreviewed_lines(self.drafted.unreviewed, writer)
        shown, nearest = {window.passage for window in writer.passages.values()}, []
        for window in self._near():
            if window.passage not in shown and len(shown) < _NEAREST_PASSAGES:
                shown.add(window.passage)
                nearest.append(f"• {writer.quote(window, _NEAREST_CHARACTERS)}")
        draft = writer.finish([*lines, "", writer.say("nearest"), *nearest] if nearest else lines)
        confidence = self.drafted.confidence if self.reason in ("no_evidence", "no_rule") else 0.0
        drafted = replace(self.drafted, draft=draft, confidence=confidence)
        drafted = with_standings(self.turn.case, drafted, self.turn.language, tools)
        return RememberStep(Reply(self.turn, found, drafted, "escalated", self.reason))

    def _near(self) -> list[Window]:
        case, hits = self.turn.case, self.found.evidence.hits
        # The passage nearest to a withheld permission would be that permission.
        if case.permission and self.found.obstacle == "no_evidence":
            return []
        near = [hit for hit in hits if hit.reranker is not None and hit.reranker >= _NEAR]
        # A rule alone would read as the verdict, and its exception is seldom as near.
        return [hit.window for hit in (hits if near and case.asks_permission else near)]


@dataclass(frozen=True)
class RemarkStep(FlowStep):
    """Replies to what is no question, such as thanks or the wish for a person."""

    turn: Turn
    remark: Remark

    def run(self, tools: Tools) -> RememberStep:
        kind, writer, offer = self.remark.kind, tools.writer(self.remark.language), self.turn.memory.offer
        draft = writer.finish([writer.say(kind)])
        if kind == "unclear_reply" and offer and all(map(tools.lexicon.knows, offer.keys)):
            draft = writer.asking(draft, offer)
        reply = Reply(self.turn, Findings(), Drafted(draft), "clarify")
        return RememberStep(replace(reply, outcome="escalated", reason="requested") if kind == "requested" else reply)


def with_evidence(turn: Turn, found: Findings, tools: Tools, needs_best_passage: bool) -> Findings:
    keep_to_force(turn.case, tools)  # A question back may come before any plan.
    facts, strategy = found.facts[:_FACTS_LOCATED], turn.question.strategy
    tools.sources.load(facts)
    windows = tools.snapshot.searched([window for fact in facts if (window := tools.sources.locate(fact))])
    searching = (tools.snapshot, tools.lexicon, tools.models)
    return replace(found, evidence=gather_evidence(turn.case, windows, strategy, needs_best_passage, *searching))


def _notes(turn: Turn, drafted: Drafted, writer: Writer) -> list[str]:
    """What an answer to a follow-up says of itself."""
    assert isinstance(turn.move, Ask)
    notes, added = [], turn.inquiry.added
    if turn.move.is_completed:
        notes.append(writer.say("understood", parts=writer.asker_words([turn.inquiry.text])))
    if added and added not in drafted.draft.text:
        notes.append(writer.say("not_weighed", words=writer.asker_words([added])))
    return [*notes, writer.say("doubted")] if turn.move.is_doubted else notes


def _topic(reply: Reply) -> Topic | None:
    if (permission := reply.turn.case.permission) is None:
        return None
    stated, own, told = permission.stated, permission.from_profile, set(reply.turn.inquiry.told)
    told = told if permission.action.key in told else set()
    if reply.outcome == "answered" and (decision := stated_decision(reply.turn, reply.found, reply.drafted.gap)):
        # Only the last answer's subject and profile count: a return to an earlier one must be said.
        told &= {unit.key for unit in reply.found.ruling.rules.units} if reply.found.ruling else set()
        told |= {permission.action.key, *permission.subject.roles, *own, *(unit.key for unit in decision.units)}
    return Topic(
        action=permission.action.key,
        roles=permission.subject.roles,
        asks=permission.asks,
        conditions=dict(stated.conditions),
        scopes={key: holds for key, holds in stated.scopes.items() if key not in own},
        amounts={key: amount for key, amount in stated.amounts.items() if key not in own},
        day=permission.day,
        told=tuple(sorted(told)),
        faults=tuple(sorted(permission.faults)),
    )


def _why_wanted(wanted: Offer, permission: Permission, writer: Writer) -> str:
    action, key = writer.names([permission.action.key]), wanted.keys[0]
    if key not in permission.foreign:
        return writer.say("needs_detail", action=action)
    unit, words = writer.lexicon.terms.units[key], writer.asker_words([permission.foreign[key]])
    return writer.say("foreign_currency", action=action, unit=unit, words=words)


def _worded(alternatives: Sequence[PlanCandidate], writer: Writer) -> list[Named]:
    patterns = {each.id: each.plan for each in alternatives if isinstance(each.plan, Pattern)}
    worded = {key: PatternText(writer, pattern).reading() for key, pattern in patterns.items()}
    # Namesakes differ only by their keys.
    keys = {key: ", ".join(a for branch in each.branches for a in branch.anchors) for key, each in patterns.items()}
    is_alike = len(set(worded.values())) < len(worded)
    return [Named(key=key, name=inert(f"{keys[key]}: {text}") if is_alike else text) for key, text in worded.items()]
