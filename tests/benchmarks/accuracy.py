"""Scores the sample catalogues under each strategy, the action matcher on near misses, and how questions are read."""

import json
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from agent.evaluation.report import figures
from agent.evaluation.running import Examiner
from agent.stores.calibrations import SHIPPED_THRESHOLD
from tests.benchmarks.sites import catalogue_of, ingest_and_extract, quietly, scratch_site
from tests.support.folders import CLINIC, FREIGHT, HOTEL

ACTION_LABELS = Path(__file__).with_name("action_labels.jsonl")
WORDING = HOTEL.with_name("wording")


def score_catalogue(site, folder):
    examiner = Examiner(site.assistant, catalogue_of(folder))
    for strategy in ("graph", "hybrid", "vector"):
        results = examiner.run(strategy, SHIPPED_THRESHOLD, quietly)
        found = figures(results).model_dump(exclude_none=True)
        found["rule and exception in top 5"] = statistics.fmean(
            set(each.expected.sources) <= set(each.answer.retrieved[:5])
            for each in results
            if each.expected.kind == "exception"
        )
        found["median characters"] = statistics.median(len(each.answer.text) for each in results if each.is_answered)
        print(f"{folder.name} {strategy}:", ", ".join(f"{name} {round(value, 3):g}" for name, value in found.items()))


def score_actions(site):
    counts = Counter()
    for line in map(json.loads, ACTION_LABELS.read_text(encoding="utf-8").splitlines()):
        answer = site.ask(line["question"], "sandra.huber", opens_ticket=False)
        taken = (site.audit(answer)["case"] or {}).get("action")
        unsure = "asked back" if answer.outcome == "clarify" else "none taken"
        result = unsure if taken is None else "right action" if taken == line["action"] else "wrong action"
        result += " but no verdict" if result == "wrong action" and answer.verdict is None else ""
        counts["known action" if line["action"] else "unknown action", result] += 1
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}: {result} {count}")


def score_wording():
    counts = defaultdict(Counter)
    for folder in sorted(each.parent for each in WORDING.glob("*/questions.jsonl")):
        with scratch_site() as site:
            ingest_and_extract(site, folder)
            for result in Examiner(site.assistant, catalogue_of(folder)).run("graph", SHIPPED_THRESHOLD, quietly):
                counts[result.expected.kind][result.grade] += 1
    for kind, grades in counts.items():
        print(f"wording, {kind}:", ", ".join(f"{grade} {count}" for grade, count in sorted(grades.items())))


def main():
    for folder in (CLINIC, FREIGHT, HOTEL):
        with scratch_site() as site:
            ingest_and_extract(site, folder)
            score_catalogue(site, folder)
            if folder == CLINIC:
                score_actions(site)
    score_wording()


if __name__ == "__main__":
    main()
