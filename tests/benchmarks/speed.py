"""Times the clinic's questions against hybrid search with reranking, and the command line's start against Python's."""

import statistics
import subprocess
import sys
import time

from agent.evaluation.running import Evaluator
from agent.stores.calibrations import SHIPPED_THRESHOLD
from tests.benchmarks.accuracy import check_accuracy
from tests.benchmarks.sites import ENGINES, catalogue_of, ingest_and_extract, quietly, scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC
from tests.support.site import PROVISO

STARTS = 20


def timed_ms(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - started) * 1000


def names_something(site, answer):
    return any(anchor["method"] in ("identifier", "name") for anchor in site.audit(answer)["anchors"])


def asked_by_whom(answers):
    """Each of the clinic's graded answers with its question and asker."""
    lines = catalogue_of(CLINIC).lines.values()
    return [(each, line.question, line.asker.partition("@")[0]) for each, line in zip(answers, lines, strict=True)]


def time_questions(targets, engine):
    with scratch_site(engine) as site:
        ingest_and_extract(site, CLINIC)
        # This run also warms the servers up.
        answers = Evaluator(site.assistant, catalogue_of(CLINIC)).run("graph", SHIPPED_THRESHOLD, quietly)
        check_accuracy(targets, engine, answers)
        times = {"name an identifier or entity": [], "all": []}
        for answer, text, person in asked_by_whom(answers):
            pair = [timed_ms(site.ask, text, person, strategy=each, opens_ticket=False) for each in ("graph", "hybrid")]
            times["all"].append(pair)
            if names_something(site, answer):
                times["name an identifier or entity"].append(pair)
    for (kind, pairs), limit in zip(times.items(), (0.35, 0.8), strict=True):
        own, hybrid = map(statistics.median, zip(*pairs, strict=True))
        what = f"{engine}, {kind} ({len(pairs)}), {own:.0f} ms against {hybrid:.0f} ms"
        targets.check(what, own / hybrid, "at most", limit)


def time_start(targets):
    commands = ([PROVISO, "--help"], [sys.executable, "-c", "pass"])
    runs = [
        [timed_ms(subprocess.run, each, capture_output=True, check=True) for each in commands] for _ in range(STARTS)
    ]
    own, bare = map(statistics.median, zip(*runs, strict=True))
    targets.check(f"proviso --help, {own:.0f} ms against {bare:.0f} ms", own / bare, "at most", 10)


def main(targets, *engines):
    for engine in engines or ENGINES:
        time_questions(targets, engine)
    time_start(targets)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *sys.argv[1:])
