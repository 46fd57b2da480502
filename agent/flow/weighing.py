"""Runs the patterns that fit a question about equally well, and settles which of them answers it."""

from dataclasses import replace

from agent.drafting.pattern_text import grounds
from agent.flow.state import Tools, Turn
from agent.planning.planner import PlanCandidate, plan_features
from agent.retrieval.matching import Matches, match, stating
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities.answers import rejected_anchors, table_facts
from graph_schema.plans import COMPARISONS, Pattern
from graph_schema.vulnerabilities import SCORE, SCORE_PROPERTIES


def run_pattern(turn: Turn, tools: Tools, pattern: Pattern) -> None:
    found = match(pattern, tools.traversal, tools.snapshot, tools.lexicon)
    if pattern.property:
        found.paths = {
            key: paths for key, paths in found.paths.items() if stating(tools.lexicon, key, pattern.property)
        }
    turn.matched[turn.tried[-1]] = found


def weigh(turn: Turn, tools: Tools) -> str:
    """Returns the next step. An empty result stands: another reading's would be the answer to another question."""
    best, *_ = turn.matched
    filled = [candidate for candidate, found in turn.matched.items() if found.paths or found.possible]
    if best == turn.proposed:
        # It is put to the asker if it finds something, and if the text has no answer.
        turn.readings = filled
        return "plan"
    if not filled and rejected_anchors(_pattern(best), tools.lexicon):
        return _adopt(turn, tools, best)
    if not filled:
        turn.reason = "no_match"
        return "gather_evidence"
    # A name that two classes have is settled by which of them has such facts. Two namesakes in one class are not.
    namesakes = [each for each in turn.matched if each != filled[0] and _shape(each) == _shape(filled[0])]
    is_other_question = filled[0] != best and _anchor_classes(filled[0]) == _anchor_classes(best)
    distinct = list({_result(each, turn.matched[each]): each for each in reversed(filled)}.values())
    is_unconfirmed = filled[0].wanted_by == "guess" and filled[0].id != turn.case.reading
    if len(distinct) > 1 or is_other_question or is_unconfirmed or any(each not in filled for each in namesakes):
        turn.readings = [each for each in turn.matched if each in distinct or each in namesakes]
        return "clarify"
    return _adopt(turn, tools, filled[0])


def _adopt(turn: Turn, tools: Tools, candidate: PlanCandidate) -> str:
    pattern, found, lexicon = _pattern(candidate), turn.matched[candidate], tools.lexicon
    if found.is_cut and any(each.operator not in COMPARISONS for each in pattern.filters):
        turn.reason = "no_evidence"  # The highest of a part is not the highest.
        return "gather_evidence"
    turn.subgraph = found.subgraph()
    facts = [fact for key, paths in found.paths.items() for fact in grounds(key, paths, pattern, lexicon)]
    facts += [fact for key in found.paths if pattern.property for fact in stating(lexicon, key, pattern.property)]
    facts += [*rejected_anchors(pattern, lexicon), *table_facts(found, tools.snapshot, lexicon)]
    if not facts:
        return "plan"  # Shared vocabulary alone has nothing to cite.
    turn.facts, turn.adopted = list({id(fact): fact for fact in facts}.values()), candidate
    turn.confidence, turn.features = candidate.confidence, plan_features(candidate, turn.reading)
    is_stale = any(all(each.flaw for each in lexicon.entities[key]) for key in found.paths)
    if is_stale or not all(is_reliable(relation, lexicon.entities) for relation in turn.subgraph.relations):
        turn.reason = "doubtful"
    return "gather_evidence"


def _pattern(candidate: PlanCandidate) -> Pattern:
    assert isinstance(candidate.plan, Pattern)
    return candidate.plan


def _result(candidate: PlanCandidate, found: Matches) -> tuple[frozenset[str], str | None]:
    wanted = _pattern(candidate).property
    # These are worded together, so the answer is the same whichever is meant.
    return frozenset(found.paths), SCORE if wanted in SCORE_PROPERTIES else wanted


def _shape(candidate: PlanCandidate) -> Pattern:
    pattern = _pattern(candidate)
    return replace(pattern, branches=tuple(replace(each, anchors=()) for each in pattern.branches))


def _anchor_classes(candidate: PlanCandidate) -> list[str]:
    return [branch.route.from_class for branch in _shape(candidate).branches]
