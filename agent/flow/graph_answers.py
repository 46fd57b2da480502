"""Drafts an answer from what the graph has given."""

from dataclasses import replace
from functools import partial

from agent.conversation.moves import Ask
from agent.documents.passages import Window
from agent.drafting.draft import Writer
from agent.drafting.gap_text import Gap, describe_gap
from agent.drafting.model.picked_text import quoted_runs
from agent.drafting.overview_text import describe_overview
from agent.drafting.passage_text import rules_in, states_stale_rule
from agent.drafting.unreviewed_text import held_back_lines, unreviewed_lines
from agent.drafting.verdict_text import VerdictText
from agent.flow.additions import covered_additions, gap_after_check, gap_in, restricting_text
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.flow.withholding import quotes_withheld_permission
from agent.planning.request import opening_words
from agent.verdicts.decide import Decision
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities.answers import pattern_text
from graph_schema.plans import Neighbourhood


def from_graph(turn: Turn, found: Findings, drafted: Drafted, writer: Writer, tools: Tools) -> Drafted:
    question, permission, ruling = turn.case.question, turn.case.permission, found.ruling
    if found.overview:
        return replace(drafted, draft=describe_overview(found.overview, writer))
    if not (permission and ruling):
        assert found.adopted is not None
        matches = found.matched[found.adopted]
        wording = pattern_text(writer, matches.pattern)
        return replace(drafted, draft=(wording.fault if found.adopted.purpose == "fault" else wording.answer)(matches))
    decision = _one_decision(turn, found)
    if found.held_back:
        return _held_back(turn, found, decision, replace(drafted, unreviewed=found.held_back), writer, tools)
    if decision is None:
        return replace(drafted, draft=VerdictText(writer, permission, ruling, found.relations).who_may())
    covered = covered_additions(found.check, decision, permission, tools) if found.check else []
    permission = replace(permission, additions=tuple(each for each in permission.additions if each not in covered))
    text = VerdictText(writer, permission, ruling, found.relations)
    restricting = restricting_text(found.check, permission, found, tools) if found.check else ()
    if restricting and not permission.additions:
        return replace(drafted, unreviewed=restricting, obstacle="unreviewed")
    if found.check:
        gap = gap_after_check(found.check, restricting, decision, permission, tools)
    else:
        gap = gap_in(decision, permission, question, tools)
    if gap:
        return replace(drafted, draft=describe_gap(gap, decision, text, writer), gap=gap)
    if permission.substitutes and decision.stance(permission.kind) == "yes" and not turn.inquiry.told:
        # "My laptop" may be the phone that the rule allows, or not. A note under a plain yes would go unread.
        return replace(drafted, suggestions=(permission.action.key,))
    in_full = isinstance(turn.move, Ask) and turn.move.is_doubted
    return replace(drafted, draft=text.verdict(decision, [each.text for each in covered], turn.inquiry.told, in_full))


def stated_decision(turn: Turn, found: Findings, gap: Gap | None) -> Decision | None:
    """None where the answer is no verdict, as a list of who may is not."""
    return None if gap or found.held_back else _one_decision(turn, found)


def _one_decision(turn: Turn, found: Findings) -> Decision | None:
    if found.ruling is None or not found.adopted:
        return None
    asks_who = turn.case.permission and turn.case.permission.asks_who
    return None if asks_who and found.ruling.by_role else found.ruling.decision


def _held_back(
    turn: Turn, found: Findings, decision: Decision | None, drafted: Drafted, writer: Writer, tools: Tools
) -> Drafted:
    permission, ruling = turn.case.permission, found.ruling
    assert permission and ruling
    text = VerdictText(writer, permission, ruling, found.relations)
    picked = _picked(turn, found, tools)
    if decision and not picked and (gap := gap_in(decision, permission, turn.case.question, tools)):
        draft = describe_gap(gap, decision, text, writer)
        whole = writer.finish([draft.text, *unreviewed_lines(found.held_back, writer, "may_change")])
        return replace(drafted, draft=replace(whole, prompt=draft.prompt), gap=gap)
    decisions = [decision] if decision else list(ruling.by_role.values())
    rules = partial(text.without_verdict, decisions, [" ".join(each.text for each in run.pieces) for run in picked])
    lines = held_back_lines(permission.action.key, picked, rules, found.held_back, writer)
    return replace(drafted, draft=writer.finish(lines))


def _picked(turn: Turn, found: Findings, tools: Tools) -> list[Window]:
    """The chat model's sentences, but for another action's rule that is not the whole truth about that action."""
    assert turn.case.permission
    case, lexicon, own = turn.case, tools.lexicon, set(tools.lexicon.rules_of(turn.case.permission.action.key))

    def is_safe(run: Window) -> bool:
        if not (others := set(rules_in(run, lexicon)) - own):
            return True
        actions = {action for key in others for action in lexicon.actions_of[key]}
        is_qualified = any(lexicon.overridden_by.get(key) for key in others) or states_stale_rule(run, lexicon)
        return not (is_qualified or quotes_withheld_permission(actions, case, tools))

    answers = (each for each in found.rounds[-1:] if each.reply.outcome == "answer")
    return [run for last in answers for run in quoted_runs(last.shown.picked(last.reply.picks)) if is_safe(run)]


def from_neighbourhood(turn: Turn, found: Findings, writer: Writer, tools: Tools) -> Drafted | None:
    """For a question that names one entity and nothing else: the facts about it."""
    question, anchors, plan = turn.case.question, turn.case.anchors, found.tried[-1].plan if found.tried else None
    # A rule's relations mislead without its verdict.
    if len(anchors) != 1 or tools.lexicon.has_rules or not isinstance(plan, Neighbourhood):
        return None
    (anchor,), queries = anchors, question.grammar.queries
    plain = queries.which | queries.who | queries.copulas | queries.about | question.grammar.articles
    if not all(question.has([i], plain) for i in set(question.whole) - set(anchor.span) - opening_words(question)):
        return None
    reliable = (each.fact for each in found.relations if is_reliable(each, tools.lexicon.entities))
    if not (facts := [fact for fact in reliable if fact in found.facts and anchor.key in (fact.origin, fact.target)]):
        return None
    lines = [writer.say("evidence"), *(f"{writer.relation(fact)} {writer.cite(fact)}." for fact in facts)]
    lines += [writer.say("list_cut")] if len(facts) >= plan.limit else []
    return Drafted(writer.finish(lines), anchor.confidence)
