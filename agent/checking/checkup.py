"""Runs every check."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import chain

from agent import clock
from agent.checking.conflicts import find_conflicts
from agent.checking.cycles import cycle_finding, find_cycles
from agent.checking.findings import NOUNS, CheckFinding, Checkup, FindingLocation, Kind
from agent.checking.redundancy import find_duplicates, find_orphans
from agent.checking.restricted import find_restricted
from agent.checking.stated_rules import StatedRules
from agent.checking.tiers import find_tier_faults
from agent.checking.unlinked import find_unlinked
from agent.checking.versions import find_versions
from agent.documents.quotes import find_quote
from agent.stores import survey
from agent.stores.database import Database
from agent.stores.snapshot import Snapshot
from agent.stores.survey import open_everything

MOST_OF_A_KIND = 200


def check(snapshot: Snapshot, today: date | None = None) -> Checkup:
    """Of what the snapshot's viewer may read, as if there were nothing else."""
    today, rules = today or clock.today(), StatedRules(snapshot)
    by_kind: dict[Kind, list[CheckFinding]] = {kind: [] for kind in NOUNS}
    cycles = list(find_cycles(snapshot))
    for finding in chain(
        map(cycle_finding, cycles),
        find_conflicts(rules, snapshot, {relation.origin for cycle in cycles for relation in cycle}, today),
        find_tier_faults(rules, today),
        find_versions(snapshot, today),
        find_restricted(rules, snapshot, today),
        find_unlinked(rules, snapshot, today),
        find_orphans(rules, snapshot, today),
        find_duplicates(rules, snapshot),
    ):
        by_kind[finding.kind].append(finding)
    shown = _with_sections((each for found in by_kind.values() for each in found[:MOST_OF_A_KIND]), snapshot)
    counts = {kind: len(found) for kind, found in by_kind.items()}
    return Checkup(generation=snapshot.published.generation, counts=counts, findings=shown)


def summary(database: Database) -> str:
    """Of all knowledge. It is kept until that or the day changes, so an idle ingest stays quick."""
    today = clock.today()
    with open_everything(database) as snapshot:
        basis = f"{today} {survey.basis(snapshot)}"
        if stored := survey.stored_summary(snapshot, basis):
            return stored
        found = check(snapshot, today).summary
    survey.store_summary(database, basis, found)
    return found


def _with_sections(findings: Iterable[CheckFinding], snapshot: Snapshot) -> tuple[CheckFinding, ...]:
    passages_of = cache(lambda document: snapshot.passages([document]))

    def located(place: FindingLocation) -> FindingLocation:
        if place.section or not (place.quote and place.document):
            return place
        sections = (each.section for each in passages_of(place.document) if find_quote(place.quote, each.folded))
        return place.model_copy(update={"section": next(sections, None) or None})

    return tuple(each.model_copy(update={"places": tuple(map(located, each.places))}) for each in findings)
