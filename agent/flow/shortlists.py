"""Decides whether the chat model is to read passages for a case, and which it is shown first."""

from collections.abc import Sequence

from agent.documents.passages import Passage, Window
from agent.drafting.passage_text import rules_in
from agent.flow.graph_answers import stated_decision
from agent.flow.results import Findings, Turn
from agent.flow.tools import Tools
from agent.flow.unreviewed import not_dismissed
from agent.language.grammar import share_in
from agent.retrieval.addition_passages import mentions
from agent.retrieval.best_passage import holds_identifiers
from agent.retrieval.restrictions.wording import worded
from agent.retrieval.shortlist import Shortlist, Shortlister
from agent.understanding.case import Case
from agent.verdicts.rules import is_reliable
from graph_schema.plans import Neighbourhood

_CHECKED, _COMPARED = 8, 30
# A cosine. Above it, about a quarter of the sample firms' verdicts are checked.
_LIKE_THE_ACTION = 0.5
# The share of its name's words.
_NAMES_THE_ACTION = 0.6


def for_finding(turn: Turn, found: Findings, tools: Tools) -> Shortlist | None:
    case, lexicon = turn.case, tools.lexicon
    # A reader's plan may have missed what the text has. The local planner's empty result stands.
    is_open = found.obstacle is None or (found.obstacle == "no_match" and case.kind is not None)
    # A rule that gives no verdict yet must not cost the asker what the text says on their question.
    is_settled = found.adopted and not (found.held_back and found.obstacle is None)
    if tools.chat is None or turn.question.strategy != "graph" or is_settled or not is_open:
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


def for_checking(turn: Turn, found: Findings, tools: Tools) -> tuple[Shortlist, list[Window]] | None:
    """With the sentences that seem to restrict the action.

    None if the verdict only binds the asker, or if neither the question nor the text adds to its rules.
    """
    case, lexicon, decision = turn.case, tools.lexicon, stated_decision(turn, found, gap=None)
    if not (case.kind and case.permission and decision and decision.stance(case.permission.kind) != "no"):
        return None
    action, additions = case.permission.action.key, case.permission.additions
    shortlister = Shortlister(case.language, tools.snapshot, tools.models)
    blocks = shortlister.first(found.evidence, case.queries, _CHECKED)
    suspects = not_dismissed(_suspects(action, [block.passage for block in blocks], case, tools), found, tools)
    if not ((suspects or additions) and tools.model_has_passed()):
        return None
    said = (mentions(each, action, case.language, tools.snapshot, lexicon)[:2] for each in additions)
    windows = [*suspects[:_CHECKED], *(each.window for own in said for each in own), *blocks]
    return shortlister.shortlist(windows), suspects


def _suspects(action: str, found: Sequence[Passage], case: Case, tools: Tools) -> list[Window]:
    """The sentences that no reviewed rule quotes, and that seem to restrict the action: the likeliest first."""
    lexicon = tools.lexicon
    own = [each for each in lexicon.passages_on(action) if each.document not in tools.snapshot.left_out]
    sentences = [each for passage in dict.fromkeys([*own, *found]) for each in _restricting(passage)]
    sentences = [each for each in sentences if not rules_in(each, lexicon)][:_COMPARED]
    asked = tools.models.embed([case.question.text, *lexicon.names(action)])
    vectors = tools.models.embed([each.pieces[0].shown for each in sentences])
    likeness = {each: float((asked @ vector).max()) for each, vector in zip(sentences, vectors, strict=True)}

    def is_on_action(sentence: Window) -> bool:
        is_named = any(share_in(name, sentence.searchable) >= _NAMES_THE_ACTION for name in lexicon.names(action))
        return is_named or likeness[sentence] >= _LIKE_THE_ACTION

    return sorted(filter(is_on_action, sentences), key=lambda each: -likeness[each])


def _restricting(passage: Passage) -> list[Window]:
    return [Window(passage, at, at) for at, each in enumerate(worded(passage)) if each.narrows]
