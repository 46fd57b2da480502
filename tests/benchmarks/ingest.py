"""Times an ingest against the bare embedder on the same passages, and a second ingest against the first.

Give a knowledge folder, or none for a generated one. The embedder is timed between the batches of the ingest, on the
same texts, so that a change in the load of the machine slows both alike. That time is left out of the ingest.
"""

import random
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from agent.stores.embedded.graph import EmbeddedGraph
from agent.stores.embedded.postgres import EmbeddedPostgres
from tests.support.folders import CLINIC, Folder
from tests.support.site import Site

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
    return folder.write(root)


def measure(site, folder):
    models, bare = site.runtime.models, []
    embed = models.embed_passages

    def timed_twice(texts):
        started = time.monotonic()
        embed(texts)
        bare.append(time.monotonic() - started)
        return embed(texts)

    # Neither starting the stores nor loading the model is ingest's own work.
    embed(["ready"]), site.runtime.graph.describe()
    started = time.monotonic()
    with mock.patch.object(models, "embed_passages", timed_twice):
        report = site.ingest(folder)
    first = time.monotonic() - started - sum(bare)
    started = time.monotonic()
    again = site.ingest(folder)
    second = time.monotonic() - started
    assert not again.published
    print(f"{report.added} documents, {report.embedded} passages, {len(report.errors)} errors")
    print(f"bare embedder: {report.embedded / sum(bare):.1f} passages/s")
    print(f"ingest: {report.embedded / first:.1f} passages/s in {first:.0f} s, {sum(bare) / first:.0%} (target: 70%)")
    print(f"second run: {second:.2f} s, {second / first:.1%} of the first (target: under 5%)")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        site = Site(home=home, database_url=None, neo4j_uri=None)
        try:
            measure(site, Path(sys.argv[1]) if sys.argv[1:] else generated(home / "knowledge"))
        finally:
            site.close()
            EmbeddedGraph(home).stop()
            EmbeddedPostgres(home).stop()


if __name__ == "__main__":
    main()
