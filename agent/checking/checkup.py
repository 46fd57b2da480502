"""Runs every check."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain

from agent.checking.conflicts import find_conflicts
from agent.checking.cycles import describe_cycle, find_cycles
from agent.checking.duplicates import find_duplicates
from agent.checking.findings import NOUNS, CheckFinding, Checkup, FindingLocation, Kind
from agent.checking.orphans import find_orphans
from agent.checking.restricted import find_restricted
from agent.checking.stated_rules import StatedRules
from agent.checking.unlinked import find_unlinked
from agent.documents.quotes import find_quote
from agent.stores import survey
from agent.stores.database import Database
from agent.stores.snapshot import Snapshot
from agent.stores.survey import open_everything

MOST_OF_A_KIND = 200


def check(snapshot: Snapshot, today: date | None = None) -> Checkup:
    """Of what the snapshot's viewer may read, as if there were nothing else."""
    today, norms = today or date.today(), StatedRules(snapshot)
    cycles = list(find_cycles(snapshot))
    by_kind: dict[Kind, list[CheckFinding]] = {kind: [] for kind in NOUNS}
    for finding in chain(
        find_conflicts(norms, {relation.origin for cycle in cycles for relation in cycle}, today),
        map(describe_cycle, cycles),
        find_restricted(norms, snapshot, today),
        find_unlinked(norms, snapshot),
        find_orphans(norms, snapshot, today),
        find_duplicates(norms, snapshot),
    ):
        by_kind[finding.kind].append(finding)
    shown = [finding for found in by_kind.values() for finding in found[:MOST_OF_A_KIND]]
    return Checkup(
        generation=snapshot.published.generation,
        counts={kind: len(found) for kind, found in by_kind.items()},
        findings=tuple(_with_sections(shown, snapshot)),
    )


def summary(database: Database) -> str:
    """Of all knowledge. It is kept until that or the day changes, so an idle ingest stays quick."""
    today = date.today()
    with open_everything(database) as snapshot:
        basis = f"{today} {survey.basis(snapshot)}"
        if kept := survey.stored_summary(snapshot, basis):
            return kept
        found = check(snapshot, today).summary
    survey.store_summary(database, basis, found)
    return found


def _with_sections(findings: Sequence[CheckFinding], snapshot: Snapshot) -> Iterator[CheckFinding]:
    quoted = {place.document for each in findings for place in each.places if place.document and place.quote}
    passages = defaultdict(list)
    for passage in snapshot.passages(quoted):
        passages[passage.document].append(passage)

    def located(place: FindingLocation) -> FindingLocation:
        if place.section or not (place.quote and place.document):
            return place
        sections = (each.section for each in passages[place.document] if find_quote(place.quote, each.folded))
        return place.model_copy(update={"section": next(sections, None) or None})

    return (each.model_copy(update={"places": tuple(map(located, each.places))}) for each in findings)
