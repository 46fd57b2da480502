"""Times questions on a graph of 100,000 entities, or of the given size, against one of 1,000, in one run."""

import random
import statistics
import sys
import time

from tests.benchmarks.filler import invented
from tests.benchmarks.sites import scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import Folder

ONTOLOGY = """
classes: {Device: {identifier: 'DEV-\\d+'}, Site: {phrases: [where]}}
relations: {INSTALLED_AT: {from: [Device], to: [Site], phrases: [is installed at]}}
"""
SITES, ASKED = 20, 30


def estate(size):
    generator, folder = random.Random(size), Folder({"ontology.yaml": ONTOLOGY, "docs/assets.md": "The assets."})
    names = [f"{invented(generator)} {invented(generator)}" for _ in range(size)]
    entities = [f"DEV-{n},Device,{name}" for n, name in enumerate(names)] + [
        f"s{n},Site,Hall {n}" for n in range(SITES)
    ]
    relations = [f"DEV-{n},INSTALLED_AT,s{n % SITES},docs/assets.md" for n in range(size)]
    folder.files["facts/entities.csv"] = "\n".join(["key,type,name", *entities])
    folder.files["facts/relations.csv"] = "\n".join(["from,type,to,source", *relations])
    return folder, names


def measure(targets, site, size):
    folder, names = estate(size)
    started = time.monotonic()
    site.ingest(folder)
    print(f"{size:,} entities: ingest {time.monotonic() - started:.0f} s")
    chosen = random.Random(0).sample(range(size), ASKED)
    spellings = {
        "identifier": lambda n: f"dev-{n}",
        "name": names.__getitem__,
        "typo": lambda n: names[n][:3] + names[n][4:],
    }
    medians = {}
    for kind, spell in spellings.items():
        answers = [site.ask(f"Where is {spell(n)} installed?", opens_ticket=False) for n in chosen]
        right = sum(
            [each.key for each in a.entities] == [f"s{n % SITES}"] for n, a in zip(chosen, answers, strict=True)
        )
        medians[kind] = statistics.median(answer.elapsed_ms for answer in answers)
        targets.check(f"{size:,} entities, right by {kind}", right, "at least", ASKED)
    hub = site.ask("Which devices are installed at Hall 7?", opens_ticket=False)
    print(f"  at a hub: {len(hub.entities):,} entities in {hub.elapsed_ms} ms")
    return medians


def main(targets, size=100_000):
    with scratch_site() as site:
        small, large = measure(targets, site, 1000), measure(targets, site, size)
    for kind in small:
        what = f"by {kind}, {large[kind]:.0f} ms against {small[kind]:.0f} ms"
        targets.check(what, large[kind] / small[kind], "at most", 2)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *map(int, sys.argv[1:]))
