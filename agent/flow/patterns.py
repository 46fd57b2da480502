"""Runs the patterns that fit a question about equally well, and settles which of them answers it."""

from dataclasses import replace

from agent.drafting.pattern_text import grounds
from agent.flow.results import Findings
from agent.flow.tools import Tools
from agent.planning.planner import PlanCandidate
from agent.retrieval.matching import Matches, match, stating
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities.answers import rejected_anchors, table_facts
from graph_schema.plans import COMPARISONS, Pattern
from graph_schema.vulnerabilities import SCORE, SCORE_PROPERTIES


def with_matches(found: Findings, candidate: PlanCandidate, tools: Tools) -> Findings:
    pattern = _pattern(candidate)
    matches = match(pattern, tools.traversal, tools.snapshot, tools.lexicon)
    if wanted := pattern.property:
        having = {key: paths for key, paths in matches.paths.items() if stating(tools.lexicon, key, wanted)}
        matches = replace(matches, paths=having)
    return replace(found, matched={**found.matched, candidate: matches})


def best_pattern(found: Findings, chosen: str | None, tools: Tools) -> Findings:
    """Adopts one, or offers several. An empty result stands: another reading's would answer another question."""
    matched = found.matched
    best, filled = next(iter(matched)), [each for each, matches in matched.items() if not matches.is_empty]
    if not filled:
        is_rejected = rejected_anchors(_pattern(best), tools.lexicon)
        return _adopted(found, best, tools) if is_rejected else replace(found, obstacle="no_match")
    # A name that two classes have is settled by which of them has such facts. Two namesakes in one class are not.
    namesakes = [each for each in matched if each != filled[0] and _shape(each) == _shape(filled[0])]
    is_other_question = filled[0] != best and _anchor_classes(filled[0]) == _anchor_classes(best)
    distinct = list({_result(each, matched[each]): each for each in reversed(filled)}.values())
    is_unconfirmed = filled[0].wanted_by == "guess" and filled[0].id != chosen
    if len(distinct) > 1 or is_other_question or is_unconfirmed or any(each not in filled for each in namesakes):
        return replace(found, alternatives=tuple(each for each in matched if each in distinct or each in namesakes))
    return _adopted(found, filled[0], tools)


def _adopted(found: Findings, candidate: PlanCandidate, tools: Tools) -> Findings:
    pattern, matches, lexicon = _pattern(candidate), found.matched[candidate], tools.lexicon
    if matches.is_cut and any(each.operator not in COMPARISONS for each in pattern.filters):
        return replace(found, obstacle="no_evidence")  # The highest of a part is not the highest.
    found = replace(found, subgraph=matches.subgraph())
    facts = [fact for key, paths in matches.paths.items() for fact in grounds(key, paths, pattern, lexicon)]
    facts += [fact for key in matches.paths if pattern.property for fact in stating(lexicon, key, pattern.property)]
    facts += [*rejected_anchors(pattern, lexicon), *table_facts(matches, tools.snapshot, lexicon)]
    if not facts:
        return found  # Shared vocabulary alone has nothing to cite.
    is_stale = any(all(each.flaw for each in lexicon.entities[key]) for key in matches.paths)
    is_sound = not is_stale and all(is_reliable(each, lexicon.entities) for each in found.subgraph.relations)
    distinct = tuple({id(fact): fact for fact in facts}.values())
    return replace(found, adopted=candidate, facts=distinct, obstacle=None if is_sound else "doubtful")


def _pattern(candidate: PlanCandidate) -> Pattern:
    assert isinstance(candidate.plan, Pattern)
    return candidate.plan


def _result(candidate: PlanCandidate, matches: Matches) -> tuple[frozenset[str], str | None]:
    wanted = _pattern(candidate).property
    # These are worded together, so the answer is the same whichever is meant.
    return frozenset(matches.paths), SCORE if wanted in SCORE_PROPERTIES else wanted


def _shape(candidate: PlanCandidate) -> Pattern:
    pattern = _pattern(candidate)
    return replace(pattern, branches=tuple(replace(each, anchors=()) for each in pattern.branches))


def _anchor_classes(candidate: PlanCandidate) -> list[str]:
    return [branch.route.from_class for branch in _pattern(candidate).branches]
