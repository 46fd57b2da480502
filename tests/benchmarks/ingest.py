"""Times an ingest against the bare embedder on the same passages, and a second ingest against the first.

Give a knowledge folder, or none for a generated one. The embedder takes one text at a time, so the ingest's calls to it
are the bare embedder's work on the same passages. Timing them in place puts both under the same load. The ratios are
also given in this process's CPU time, which load hardly changes, and which leaves out the stores' own work.
"""

import random
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np

from tests.benchmarks.sites import scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC, Folder

_PAGES, _SECTIONS, _SENTENCES = 150, 6, 6


def generated(root):
    """Pages of the sample's words in a seeded order, so that no two passages are the same."""
    rng, folder = random.Random(1), Folder()
    texts = (path.read_text(encoding="utf-8") for path in sorted(CLINIC.glob("docs/**/*.md")))
    words = [word for text in texts for word in text.split() if word.isalpha()]

    def phrase(length):
        return " ".join(rng.choices(words, k=length)).capitalize()

    for page in range(_PAGES):
        for _ in range(_SECTIONS):
            text = " ".join(f"{phrase(rng.randint(8, 22))}." for _ in range(_SENTENCES))
            folder.state(f"docs/page-{page}.md", f"## {phrase(3)}\n\n{text}")
    del folder.files["people.csv"]
    return folder.write(root)


def timed(function, *arguments):
    """The result, and the seconds that it took by the clock and on the CPU."""
    started = np.array([time.monotonic(), time.process_time()])
    return function(*arguments), np.array([time.monotonic(), time.process_time()]) - started


def measure(targets, site, folder):
    models, batches = site.runtime.models, []
    embed = models.embed_passages

    def embed_timed(texts):
        vectors, seconds = timed(embed, texts)
        batches.append(seconds)
        return vectors

    # Neither starting the stores nor loading the model is ingest's own work.
    embed(["ready"]), site.runtime.graph.describe()
    with mock.patch.object(models, "embed_passages", embed_timed):
        report, first = timed(site.ingest, folder)
    again, second = timed(site.ingest, folder)
    bare = sum(batches)
    for message in (*report.errors, *report.warnings):
        print(message)
    targets.check(f"{report.added} documents, {report.embedded} passages, errors", len(report.errors), "at most", 0)
    targets.require("the second run publishes nothing", not again.published)
    for at, clock in enumerate(("by the clock", "in CPU time")):
        what = f"throughput {clock}, embedder {bare[at]:.0f} s against ingest {first[at]:.0f} s"
        targets.check(what, bare[at] / first[at], "at least", 0.7)
        targets.check(
            f"second run {clock}, {second[at]:.1f} s against the first", second[at] / first[at], "under", 0.05
        )


def main(targets, folder=None):
    with scratch_site() as site:
        measure(targets, site, Path(folder) if folder else generated(site.settings["home"] / "knowledge"))


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *sys.argv[1:])
