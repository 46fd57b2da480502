"""Decides whether the best passage, or what a chat model has picked, may stand as the answer, and with what."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agent.documents.passages import Window
from agent.domain.assertions import EntityAssertion
from agent.drafting import passage_text
from agent.drafting.draft import Writer
from agent.drafting.model.finding import Round
from agent.drafting.model.picked_text import describe_picks, quoted_runs
from agent.drafting.proviso_text import select
from agent.drafting.standing_text import with_other_versions
from agent.flow.in_force import day_of
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.tools import Tools
from agent.flow.withholding import actions_answered_with, quotes_withheld_permission
from agent.language.signatures import code_family
from agent.language.words import fold
from agent.planning.restrictions import QuestionRestrictions
from agent.retrieval.best_passage import BestPassage, holds_identifiers, passage_confidence
from agent.retrieval.provisos import overlap
from agent.retrieval.shortlist import Shortlister
from agent.retrieval.versions import other_versions
from agent.understanding.anchors import codes_in, looks_like_known_code
from agent.understanding.case import Case
from agent.understanding.kinds import framings
from graph_schema.facts import keys_in


def from_text(turn: Turn, found: Findings, least_confidence: float, writer: Writer, tools: Tools) -> Drafted:
    """Drafts an answer that quotes the best passage. The draft is empty if that may not stand as the answer."""
    case, evidence, coverage, lexicon = turn.case, found.evidence, found.evidence.coverage, tools.lexicon
    if not (evidence.hits and coverage and evidence.demands):
        return Drafted()
    rules_in = partial(passage_text.rules_in, lexicon=lexicon)
    best = BestPassage(case, evidence, coverage, evidence.demands, tools.snapshot, rules_in)
    if not best.can_answer():
        return Drafted()
    window, further, exceptions = best.shown, [*best.further, *filter(None, [best.second])], []
    shown, _ = passage_text.excerpt(window)
    own = [shown, *further]
    differing = other_versions(own, case.question.text, tools.snapshot) if turn.question.strategy == "graph" else []
    versions = tuple(each.other_words for each in differing)
    features = best.features([each.passage for each in versions])
    scored = Drafted(confidence=passage_confidence(window, features, tools.models.scorer), features=features)
    if scored.confidence < least_confidence:
        return scored
    if turn.question.strategy == "graph":
        quoted = [*own, *versions, *select(evidence.provisos, shown).quoted]
        said = f"{shown.passage.heading} {shown.searchable}"
        left_out = found.candidates[0].unexplained if found.candidates else ()
        # A rule does not merely stand beside a second passage, however many of the question's words that has.
        ruled = actions_answered_with([each for each in quoted if each != best.second], coverage, lexicon)
        if (
            QuestionRestrictions(case, case.anchors, lexicon).are_ignored_by(said, left_out)
            # A quoted rule would read as the verdict that the graph did not give.
            or (case.question.expects_yes_or_no and any(map(rules_in, quoted)))
            or quotes_withheld_permission(ruled, case, tools)
            # A quoted value may be another site's or role's.
            or any(lexicon.answers(key, "how_much") for key in ruled)
        ):
            return replace(scored, confidence=0.0)
        # Another role or amount may need other approvals than the quoted ones.
        approved = [key for key in sorted(ruled) if any(map(lexicon.terms.approvals, lexicon.conditions_for(key)))]
        if approved and not case.permission and any(each.asks == "approval" for each in framings(case.question)):
            return replace(scored, confidence=0.0, suggestions=tuple(approved))
        exceptions = passage_text.exceptions_to(quoted, lexicon, day_of(case, tools), tools.snapshot.left_out)
        if _is_doubtful(quoted, exceptions, tools):
            return replace(scored, obstacle="doubtful")
    draft = passage_text.describe_passage(writer, case, window, further, evidence, exceptions)
    draft = with_other_versions(writer, draft, differing) if differing else draft
    return replace(scored, draft=draft, exceptions=tuple(each.fact for each in exceptions), versions=versions)


def from_picks(turn: Turn, last: Round, writer: Writer, tools: Tools) -> Drafted:
    """The draft is empty if the picks may not stand as the answer."""
    case, lexicon, reply, shown = turn.case, tools.lexicon, last.reply, last.shown
    picked = quoted_runs(shown.picked(reply.picks))
    differing = other_versions(picked, case.question.text, tools.snapshot)
    versions = tuple(each.other_words for each in differing)
    quoted = [*picked, *versions]
    features = {"model_reading": case.confidence, "model_finding": min(max(reply.confidence, 0.0), 1.0)}
    rules = {key for each in quoted for key in passage_text.rules_in(each, lexicon)}
    facts = (shown.numbered_facts[each] for each in reply.picks if each in shown.numbered_facts)
    names = [name for key in keys_in(facts) for name in (key, *lexicon.names(key))]
    if (
        _is_on_another_identifier(case, quoted, names, tools)
        # A quoted rule would read as the verdict that the graph did not give.
        or (case.asks_permission and rules)
        or quotes_withheld_permission({action for key in rules for action in lexicon.actions_of[key]}, case, tools)
    ):
        return Drafted(features=features)
    scored = Drafted(confidence=features["model_finding"], features=features, is_partial=bool(reply.unanswered))
    exceptions = passage_text.exceptions_to(quoted, lexicon, day_of(case, tools), tools.snapshot.left_out)
    if _is_doubtful(quoted, exceptions, tools):
        return replace(scored, obstacle="doubtful")
    # The model has weighed the linked and the reviewed exceptions that it was shown, and no others.
    linked = Shortlister(case.language, tools.snapshot, tools.models).exceptions(quoted[0]) if quoted else []
    special = [*shown.picked(reply.also), *(each for each in linked if not shown.shows(each))]
    # A reviewed rule is not to be cited without its verdict's guards.
    special = [each for each in special if not passage_text.rules_in(each, lexicon)]
    named = tuple(each for each in special if not any(overlap(each, run) for run in quoted))
    # The lead would state one version as the answer.
    if differing or any(
        not (place := tools.sources.locate(each.fact)) or not shown.shows(place) for each in exceptions
    ):
        last = last.without_lead()
    is_restated = case.question.text != turn.question.text and not (turn.answered or turn.further)
    draft = describe_picks(writer, case, last, exceptions, named, is_restated)
    draft = with_other_versions(writer, draft, differing) if differing else draft
    stated = tuple(each.fact for each in exceptions)
    return replace(scored, draft=draft, exceptions=stated, provisos=named, versions=versions)


def _is_on_another_identifier(case: Case, quoted: Sequence[Window], names: Sequence[str], tools: Tools) -> bool:
    """What merely has a code's shape, such as a pay grade, may be answered in general, but not by its neighbour."""
    families = {code_family(fold(code)) for each in quoted for code in codes_in(each.searchable)}
    needed = [
        code
        for code in case.unknown_codes
        if code_family(fold(code)) in families or looks_like_known_code(code, tools.lexicon)
    ]
    texts = [*(f"{each.passage.heading} {each.passage.text}" for each in quoted), *names]
    return not holds_identifiers(replace(case, unknown_codes=needed), texts)


def _is_doubtful(quoted: Sequence[Window], exceptions: Sequence[EntityAssertion], tools: Tools) -> bool:
    is_stale = any(passage_text.states_stale_rule(each, tools.lexicon) for each in quoted)
    return is_stale or any(exception.flaw for exception in exceptions)
