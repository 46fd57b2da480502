"""Times questions and changes among 100,000 passages and 500,000 edges against a tenth of that, and checks recall.

Its arguments are another number of passages, and `changes` to measure those alone, on the embedded engine.
"""

import os
import statistics
import sys
import time
from contextlib import ExitStack, closing
from unittest import mock

import numpy as np

from agent.evaluation.running import Evaluator
from agent.ingest.rebuilding import rebuild_graph
from agent.stores.calibrations import SHIPPED_THRESHOLD
from agent.stores.snapshot import open_snapshot
from tests.benchmarks import filler
from tests.benchmarks.accuracy import check_accuracy
from tests.benchmarks.changes import compare_changes
from tests.benchmarks.sites import catalogue_of, neo4j_in, quietly, scratch_site
from tests.benchmarks.speed import asked_by_whom, names_something, timed_ms
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC
from tests.support.site import Site

EDGES_PER_PASSAGE, RECALLED = 5, 10


def fill(site, passages):
    site.ingest(CLINIC)
    folder = filler.write_folder(site.settings["home"] / "knowledge", passages, EDGES_PER_PASSAGE * passages)
    started, models = time.monotonic(), site.runtime.models
    with mock.patch.object(models, "embed_passages", filler.random_vectors(models.space.dimensions)):
        report = site.ingest(folder)
    assert report.errors == [], report.errors[:3]
    # As autovacuum would have done by the time that people ask.
    site.sql("VACUUM ANALYZE")
    (stored,) = site.sql("SELECT count(*) FROM passages")
    print(f"{stored['count']:,} passages and {report.relations:,} edges in {time.monotonic() - started:.0f} s")


def compare(targets, engine, small, large):
    # This run also warms the servers up.
    runs = [
        Evaluator(site.assistant, catalogue_of(CLINIC)).run("graph", SHIPPED_THRESHOLD, quietly)
        for site in (small, large)
    ]
    for size, answers in zip(("a tenth", "the whole"), runs, strict=True):
        check_accuracy(targets, f"{engine}, {size}", answers)
    times = {"all": [], "name an identifier or entity": []}
    for answer, text, person in asked_by_whom(runs[0]):
        times["all"].append([timed_ms(site.ask, text, person, opens_ticket=False) for site in (small, large)])
        if names_something(small, answer):
            times["name an identifier or entity"].append(times["all"][-1])
    for kind, pairs in times.items():
        tenth, whole = map(statistics.median, zip(*pairs, strict=True))
        targets.check(f"{engine}, {kind}, {whole:.0f} ms against {tenth:.0f} ms", whole / tenth, "at most", 2)


def check_recall(targets, site):
    """Against a scan in numpy. Of the filler, each asker gets what the access file says, whatever the store says."""
    rows = site.sql("SELECT document, passage, first_piece, embedding FROM windows")
    vectors = np.stack([row.pop("embedding").to_numpy() for row in rows]).astype(np.float32)
    places, groups = [tuple(row.values()) for row in rows], list(filler.SHARES)
    parts = [document.split("/")[1] for document, *_ in places]
    for count, group in enumerate(groups, start=1):
        recalls = []
        with open_snapshot(site.runtime.database, f"{group}@example.org") as snapshot:
            clinic = snapshot.readable({at[0] for at, part in zip(places, parts, strict=True) if part not in groups})
            visible = np.array(
                [part in groups[:count] or at[0] in clinic for at, part in zip(places, parts, strict=True)]
            )
            for asked in vectors[:: len(vectors) // 50]:
                exact = {places[at] for at in np.argsort(np.where(visible, -(vectors @ asked), np.inf))[:RECALLED]}
                recalls.append(len(exact & {each.place for each in snapshot.nearest(asked)[:RECALLED]}) / RECALLED)
        what = f"recall@{RECALLED} for an asker who sees {visible.mean():.1%}"
        targets.check(what, statistics.fmean(recalls), "at least", 0.95)


def rule_questions():
    """With their askers, who all read the filler."""
    lines = (each for each in catalogue_of(CLINIC).lines.values() if each.verdict)
    return [(each.question, each.asker.partition("@")[0]) for each in lines][:5]


def main(targets, passages=100_000, only=None):
    with ExitStack() as stack:
        sites = [stack.enter_context(scratch_site()) for _ in range(2)]
        # It would read the filler for hours.
        os.environ["PROVISO_EXTRACTION"] = "false"
        for site, size in zip(sites, (int(passages) // 10, int(passages)), strict=True):
            fill(site, size)
        compare_changes(targets, "embedded", *sites, rule_questions())
        if only == "changes":
            return
        check_recall(targets, sites[1])
        compare(targets, "embedded", *sites)
        sites = [
            stack.enter_context(closing(Site(**each.settings | neo4j_in(each.settings["home"])))) for each in sites
        ]
        for site in sites:
            site.sql("UPDATE published SET projection = 'none yet'")
            rebuild_graph(site.runtime)
        compare(targets, "neo4j", *sites)
        compare_changes(targets, "neo4j", *sites, rule_questions())


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *sys.argv[1:])
