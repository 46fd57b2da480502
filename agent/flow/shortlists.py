"""Decides whether the chat model is to read passages for a case, and which it is shown first."""

from agent.drafting.passage_text import rules_in
from agent.extraction.reading.prose import restricting_sentences
from agent.flow.graph_answers import stated_decision
from agent.flow.results import Findings, Turn
from agent.flow.tools import Tools
from agent.language.grammar import share_in
from agent.retrieval.addition_passages import mentions
from agent.retrieval.best_passage import holds_identifiers
from agent.retrieval.shortlist import Shortlist, Shortlister
from agent.verdicts.rules import is_reliable
from graph_schema.plans import Neighbourhood

_CHECKED = 8
# The share of its name's words.
_NAMES_THE_ACTION = 0.6


def for_finding(turn: Turn, found: Findings, tools: Tools) -> Shortlist | None:
    case, lexicon = turn.case, tools.lexicon
    # A reader's plan may have missed what the text has. The local planner's empty result stands.
    is_open = found.obstacle is None or (found.obstacle == "no_match" and case.kind is not None)
    if tools.chat is None or turn.question.strategy != "graph" or found.adopted or not is_open:
        return None
    shortlister, plan = Shortlister(case.language, tools.snapshot, tools.models), found.tried[-1:]
    around = [each.plan for each in plan if isinstance(each.plan, Neighbourhood)]
    reliable = (each.fact for each in found.relations if around and is_reliable(each, lexicon.entities))
    facts = [fact for fact in reliable if fact in found.facts and fact.type in lexicon.plain_relations()]
    has_more = any(len(found.relations) >= each.limit for each in around)
    shown = shortlister.shortlist(shortlister.first(found.evidence, case.queries), facts, has_more)
    # An identifier that no passage holds needs no call.
    is_hopeless = case.kind is None and not holds_identifiers(case, (each.searchable for each in shown.blocks))
    return shown if (shown.blocks or facts) and not is_hopeless and tools.model_has_passed() else None


def for_checking(turn: Turn, found: Findings, tools: Tools) -> Shortlist | None:
    """None if the verdict permits nothing, or if neither the question nor the text adds to its rules."""
    case, lexicon, decision = turn.case, tools.lexicon, stated_decision(turn, found, gap=None)
    if not (case.kind and case.permission and decision and decision.verdict in ("yes", "conditional")):
        return None
    action, additions = case.permission.action.key, case.permission.additions
    shortlister = Shortlister(case.language, tools.snapshot, tools.models)
    said = (mentions(each, action, case.language, tools.snapshot, lexicon) for each in additions)
    on_additions = [mention for each in said for mention in each[:2]]
    own = lexicon.passages_on(action)
    blocks = shortlister.first(found.evidence, case.queries, _CHECKED)
    suspects = [
        sentence
        for passage in dict.fromkeys([*own, *(block.passage for block in blocks)])
        for sentence, speaks_of_permission in restricting_sentences(passage)
        if speaks_of_permission
        and (
            passage in own
            or any(share_in(name, sentence.searchable) >= _NAMES_THE_ACTION for name in lexicon.names(action))
        )
        and not rules_in(sentence, lexicon)
    ]
    is_needed = suspects or case.permission.unweighed or any(each.restricts for each in on_additions)
    if not (is_needed and tools.model_has_passed()):
        return None
    return shortlister.shortlist([*suspects[:_CHECKED], *(each.window for each in on_additions), *blocks])
