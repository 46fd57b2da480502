"""Measures `proviso check`.

`samples`: how many of the samples' exceptions it reports once their facts are taken away, and what it reports wrongly.
`scale`: its time and the export's against an ingest, on a generated graph of 500,000 relations or of the given size.
"""

import random
import shutil
import sys
import time

import yaml

from agent.checking import checkup
from agent.documents.quotes import fold_markup
from agent.documents.yaml_files import read_yaml
from agent.ingest.facts.exporting import export
from agent.stores.snapshot import open_snapshot
from agent.stores.survey import open_everything
from tests.benchmarks.anchoring import invented
from tests.benchmarks.sites import scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC, FREIGHT, Folder

ONTOLOGY = """
classes: {Part: {}}
relations: {FITS: {from: Part, to: Part}, IN: {from: Part, to: Part, acyclic: true}}
"""
_ROWS_A_FILE = 100_000


def checked(site):
    with open_everything(site.runtime.database) as snapshot:
        return checkup.check(snapshot)


def without_exceptions(sample, copy):
    """Returns their quotes."""
    shutil.copytree(sample, copy)
    files = {path: read_yaml(path.read_text(encoding="utf-8")) for path in copy.glob("facts/*.yaml")}
    entities = (entity for facts in files.values() for entity in facts.get("entities", ()))
    quotes = {entity["key"]: fold_markup(entity["quote"]) for entity in entities if entity["type"] == "Exception"}
    for path, facts in files.items():
        kept = {part: [f for f in facts[part] if f.get("key", f.get("from")) not in quotes] for part in facts}
        path.write_text(yaml.safe_dump(kept), encoding="utf-8")
    return list(quotes.values())


def samples(targets, site, scratch):
    for sample in (CLINIC, FREIGHT):
        site.ingest(sample)
        whole = checked(site)
        print(f"{sample.name}: {whole.summary}")
        for kind in ("conflict", "restricted_exception") if sample == CLINIC else ():
            targets.check(f"clinic, findings of the kind {kind}", whole.counts[kind], "at least", 1)
        quotes = without_exceptions(sample, scratch / sample.name)
        site.ingest(scratch / sample.name)
        reported = [fold_markup(f.places[0].quote) for f in checked(site).findings if f.kind == "unlinked_exception"]
        found = sum(any(quote in each or each in quote for each in reported) for quote in quotes)
        print(f"  without its exceptions: {found} of {len(quotes)} are reported, in {len(reported)} findings")


def parts(size):
    """A tenth of the relations form a hierarchy."""
    rng, count = random.Random(1), size // 10
    folder = Folder({"ontology.yaml": ONTOLOGY, "docs/parts.md": "The parts."})
    entities = (f"p{n},Part,{invented(rng)} {invented(rng)}" for n in range(count))
    folder.files["facts/entities.csv"] = "\n".join(["key,type,name", *entities])
    rows = [f"p{n},IN,p{n // 5},docs/parts.md" for n in range(1, count)]
    rows += [f"p{n},FITS,p{other},docs/parts.md" for n in range(count) for other in rng.sample(range(count), 9)]
    for start in range(0, len(rows), _ROWS_A_FILE):
        chunk = rows[start : start + _ROWS_A_FILE]
        folder.files[f"facts/relations-{start}.csv"] = "\n".join(["from,type,to,source", *chunk])
    return folder


def scale(targets, site, scratch, size="500000"):
    def as_viewer():
        with open_snapshot(site.runtime.database, None) as snapshot:
            checkup.check(snapshot)

    def exported():
        with open_everything(site.runtime.database) as snapshot:
            export(snapshot, with_rejected=True).folder()

    folder, times = parts(int(size)).write(scratch / "parts"), {}
    steps = {
        "ingest": lambda: site.ingest(folder),
        "summary": lambda: checkup.summary(site.runtime.database),
        "second ingest": lambda: site.ingest(folder),
        "second summary": lambda: checkup.summary(site.runtime.database),
        "check as a viewer": as_viewer,
        "export": exported,
    }
    for name, step in steps.items():
        started = time.monotonic()
        step()
        times[name] = time.monotonic() - started
        print(f"{name}: {times[name]:.3f} s, {times[name] / times['ingest']:.1%} of the ingest", flush=True)
    # It is a part of every ingest that changes nothing, and so has that run's target.
    targets.check("second summary against the ingest", times["second summary"] / times["ingest"], "under", 0.05)


def main(targets, what="samples", *arguments):
    with scratch_site() as site:
        {"samples": samples, "scale": scale}[what](targets, site, site.settings["home"], *arguments)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated, *sys.argv[1:])
