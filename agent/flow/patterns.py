"""Settles which of the patterns that fit a question about equally well answers it."""

from dataclasses import replace

from agent.flow.results import Findings
from agent.flow.tools import Tools
from agent.planning.candidates import PlanCandidate
from agent.planning.units import stands_with
from agent.retrieval.matches import Matches
from agent.verdicts.rules import is_reliable, is_sound
from graph_schema.facts import Entity
from graph_schema.plans import Pattern

_SOURCES_READ = 3


def best_pattern(found: Findings, chosen: str | None, tools: Tools) -> Findings:
    """Adopts one, or offers several. An empty result stands: another reading's would answer another question."""
    matched = found.matched
    best, filled = next(iter(matched)), [each for each, matches in matched.items() if not matches.is_empty]
    if not filled and matched[best].notes:  # A pack may still have something to say, as of a rejected CVE.
        return _adopted(found, best, tools)
    if not filled:
        # Where a pack's chains lead nowhere, the text may still answer.
        return replace(found, obstacle="no_match") if best.purpose == "pattern" else found
    # A name that two classes have is settled by which of them has such facts. Two namesakes in one class are not.
    namesakes = [each for each in matched if each != filled[0] and _shape(matched[each]) == _shape(matched[filled[0]])]
    starts = {each: [branch.route.from_class for branch in matched[each].pattern.branches] for each in matched}
    is_other_question = filled[0] != best and starts[filled[0]] == starts[best]
    distinct = list({matched[each].gist: each for each in reversed(filled)}.values())
    is_guess = filled[0].wanted_by == "guess" or not all(
        _is_in_unit(matched[filled[0]], *each, tools) for each in filled[0].units
    )
    is_unconfirmed = is_guess and filled[0].id != chosen
    if len(distinct) > 1 or is_other_question or is_unconfirmed or any(each not in filled for each in namesakes):
        return replace(found, alternatives=tuple(each for each in matched if each in distinct or each in namesakes))
    return _adopted(found, filled[0], tools)


def _is_in_unit(matches: Matches, name: str, unit: str, tools: Tools) -> bool:
    """Whether the sources write the values of this property with the unit, as far as the first few show."""
    valued = [each for each in matches.facts if isinstance(each, Entity) and name in each.properties][:_SOURCES_READ]
    located = ((each.properties[name], tools.sources.locate(each)) for each in valued)
    return bool(valued) and all(place and stands_with(value, unit, place.passage.text) for value, place in located)


def _adopted(found: Findings, candidate: PlanCandidate, tools: Tools) -> Findings:
    matches, lexicon = found.matched[candidate], tools.lexicon
    if matches.is_undecided:
        return replace(found, obstacle="no_evidence")
    if not (matches.facts or matches.paths):
        return found  # Shared vocabulary alone has nothing to cite.
    relations, facts = matches.relations, tuple({id(fact): fact for fact in matches.facts}.values())
    is_stale = matches.misses_stale_value or not all(is_sound(lexicon.entities[key]) for key in matches.grounds)
    is_sure = not is_stale and all(is_reliable(each, lexicon.entities) for each in relations)
    return replace(found, adopted=candidate, relations=relations, facts=facts, obstacle=None if is_sure else "doubtful")


def _shape(matches: Matches) -> Pattern:
    """Its pattern without the anchors."""
    return replace(matches.pattern, branches=tuple(replace(each, anchors=()) for each in matches.pattern.branches))
