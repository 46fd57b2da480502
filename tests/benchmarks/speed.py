"""Times the clinic's questions against hybrid search with reranking, and the command line's start against Python's."""

import statistics
import subprocess
import sys
import time

from agent.evaluation.report import figures
from agent.evaluation.running import Examiner
from agent.stores.calibrations import SHIPPED_THRESHOLD
from tests.benchmarks.sites import ENGINES, catalogue_of, ingest_and_extract, quietly, scratch_site
from tests.support.folders import CLINIC
from tests.support.site import PROVISO

STARTS = 20


def timed_ms(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - started) * 1000


def names_something(site, result):
    return any(anchor["method"] in ("identifier", "name") for anchor in site.audit(result.answer)["anchors"])


def time_questions(engine):
    with scratch_site(engine) as site:
        ingest_and_extract(site, CLINIC)
        # This run also warms the servers up.
        results = Examiner(site.assistant, catalogue_of(CLINIC)).run("graph", SHIPPED_THRESHOLD, quietly)
        found = figures(results)
        print(f"{engine}: correct {found.correct:.3f}, wrong {found.wrong:.3f}, leaks {found.leaks}")
        times = {"name an identifier or entity": [], "all": []}
        for result in results:
            text, person = result.expected.question, result.expected.asker.partition("@")[0]
            pair = [timed_ms(site.ask, text, person, strategy=each, opens_ticket=False) for each in ("graph", "hybrid")]
            times["all"].append(pair)
            if names_something(site, result):
                times["name an identifier or entity"].append(pair)
    for (kind, pairs), limit in zip(times.items(), (0.25, 1.0), strict=True):
        own, hybrid = map(statistics.median, zip(*pairs, strict=True))
        print(f"  {kind} ({len(pairs)}): {own:.0f} ms against {hybrid:.0f} ms, {own / hybrid:.2f}× (at most {limit}×)")


def time_start():
    commands = ([PROVISO, "--help"], [sys.executable, "-c", "pass"])
    runs = [
        [timed_ms(subprocess.run, each, capture_output=True, check=True) for each in commands] for _ in range(STARTS)
    ]
    own, bare = map(statistics.median, zip(*runs, strict=True))
    print(f"proviso --help: {own:.0f} ms against {bare:.0f} ms, {own / bare:.1f}× (at most 10×)")


if __name__ == "__main__":
    for name in sys.argv[1:] or ENGINES:
        time_questions(name)
    time_start()
