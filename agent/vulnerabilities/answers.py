"""What the `vulnerabilities` pack adds to the answer of a pattern: rejections, and the table of applications."""

from collections.abc import Iterable

from agent.domain.assertions import RelationAssertion
from agent.drafting.draft import Draft, Writer
from agent.drafting.pattern_text import PatternText
from agent.retrieval.matching import Matches, stating
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import is_reliable
from agent.vulnerabilities.exposure import current, is_rejected, joins
from agent.vulnerabilities.vulnerability_text import exposure_lines, rejection_line
from graph_schema import vulnerabilities as pack
from graph_schema.facts import Entity, Fact
from graph_schema.plans import Pattern


def rejected_anchors(pattern: Pattern, lexicon: Lexicon) -> list[Entity]:
    keys = (key for branch in pattern.branches for key in branch.anchors if pack.is_used(lexicon.ontology))
    return [each.fact for key in keys for each in current(lexicon.entities[key])[:1] if is_rejected(each.fact)]


def table_facts(found: Matches, snapshot: Snapshot, lexicon: Lexicon) -> list[Fact]:
    applications = _applications(found, lexicon)
    relations = [*found.subgraph().relations, *_owners(applications, snapshot, lexicon)] if applications else []
    rated = (fact for key in applications for fact in stating(lexicon, key, pack.CRITICALITY))
    return [*(relation.fact for relation in relations), *rated]


def pattern_answer(pattern: Pattern, found: Matches, writer: Writer, snapshot: Snapshot, lexicon: Lexicon) -> Draft:
    rejections = [rejection_line(writer, each) for each in rejected_anchors(pattern, lexicon)]
    table = []
    if applications := _applications(found, lexicon):
        table = exposure_lines(writer, found.subgraph().paths, found.possible, _owners(applications, snapshot, lexicon))
    if not found.paths:
        return writer.finish([*rejections, *table])
    return PatternText(writer, pattern).answer(found, rejections, table)


def _applications(found: Matches, lexicon: Lexicon) -> list[str]:
    if not pack.is_used(lexicon.ontology):
        return []
    return sorted({join.uses.origin for path in (*found.subgraph().paths, *found.possible) for join in joins(path)})


def _owners(applications: Iterable[str], snapshot: Snapshot, lexicon: Lexicon) -> list[RelationAssertion]:
    owning = snapshot.relations_at(applications, [pack.OWNS], outgoing=False).values()
    return sorted((each for each in owning if is_reliable(each, lexicon.entities)), key=lambda each: each.fact.title)
