"""Scores the two sample catalogues under each strategy, and the action matcher on near misses."""

import json
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from agent.stores.embedded.graph import EmbeddedGraph
from agent.stores.embedded.postgres import EmbeddedPostgres
from tests.support.folders import CLINIC, FREIGHT
from tests.support.grading import catalogue, run_catalogue
from tests.support.site import Site

ACTION_LABELS = Path(__file__).with_name("action_labels.jsonl")


def score_catalogue(site, folder):
    for strategy in ("graph", "hybrid", "vector"):
        answers, shares = run_catalogue(site, folder, strategy)
        pairs = [(x, a) for x, a in zip(catalogue(folder), answers, strict=True) if x["kind"] == "exception"]
        shares["rule and exception in top 5"] = statistics.fmean(
            set(x["sources"]) <= set(a.retrieved[:5]) for x, a in pairs
        )
        length = statistics.median(len(answer.text) for answer in answers if answer.outcome == "answered")
        took = statistics.median(answer.elapsed_ms for answer in answers)
        figures = ", ".join(f"{name} {share:.2f}" for name, share in shares.items())
        print(f"{folder.name} ({len(answers)}) {strategy}: {figures}, median {length:.0f} characters and {took:.0f} ms")


def score_actions(site):
    counts = Counter()
    for line in map(json.loads, ACTION_LABELS.read_text(encoding="utf-8").splitlines()):
        answer = site.ask(line["question"], "sandra.huber", opens_ticket=False)
        taken = (site.audit(answer)["case"] or {}).get("action")
        unsure = "asked back" if answer.outcome == "clarify" else "none taken"
        result = unsure if taken is None else "right action" if taken == line["action"] else "wrong action"
        counts["known action" if line["action"] else "unknown action", result] += 1
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}: {result} {count}")


def main():
    for folder in (CLINIC, FREIGHT):
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch).resolve()
            site = Site(home=home, database_url=None, neo4j_uri=None)
            try:
                site.ingest(folder)
                score_catalogue(site, folder)
                if folder == CLINIC:
                    score_actions(site)
            finally:
                site.close()
                EmbeddedGraph(home).stop()
                EmbeddedPostgres(home).stop()


if __name__ == "__main__":
    main()
