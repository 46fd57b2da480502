"""Scores the sample catalogues under each strategy, the action matcher on near misses, and how questions are read."""

import json
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from agent.evaluation.report import figures
from agent.evaluation.running import Evaluator
from agent.stores.calibrations import SHIPPED_THRESHOLD
from tests.benchmarks.sites import catalogue_of, ingest_and_extract, quietly, scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC, FREIGHT, HOTEL, MACHINERY

ACTION_LABELS = Path(__file__).with_name("action_labels.jsonl")
WORDING = HOTEL.with_name("wording")
# The least share of correct answers, and the largest of wrong ones.
TARGETS = {CLINIC: (0.80, 0.015), FREIGHT: (0.78, 0.015), HOTEL: (0.68, 0.015), MACHINERY: (0.60, 0.025)}


def check_accuracy(targets, name, answers, folder=CLINIC):
    """The benchmarks of speed check it too, since a fast answer that is wrong counts for nothing."""
    found, (correct, wrong) = figures(answers), TARGETS[folder]
    targets.check(f"{name}, correct", found.correct, "at least", correct)
    targets.check(f"{name}, wrong", found.wrong, "at most", wrong)
    targets.check(f"{name}, leaks and failures", found.leaks + sum(each.has_failed for each in answers), "at most", 0)


def score_catalogue(targets, site, folder):
    evaluator = Evaluator(site.assistant, catalogue_of(folder))
    for strategy in ("graph", "hybrid", "vector"):
        answers = evaluator.run(strategy, SHIPPED_THRESHOLD, quietly)
        found = figures(answers).model_dump(exclude_none=True)
        exceptions = [each for each in answers if each.kind == "exception"]
        found["rule and exception in top 5"] = statistics.fmean(each.shares["recall5"] == 1 for each in exceptions)
        lengths = sorted(len(each.text) for each in answers if each.is_answered)
        found["median characters"] = statistics.median(lengths)
        print(f"{folder.name} {strategy}:", ", ".join(f"{name} {round(value, 3):g}" for name, value in found.items()))
        if strategy == "graph":
            check_accuracy(targets, folder.name, answers, folder)
        if strategy == "graph" and folder == CLINIC:
            targets.check("clinic, median characters", found["median characters"], "at most", 900)
            targets.check("clinic, 95th percentile of characters", lengths[len(lengths) * 95 // 100], "at most", 1800)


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
            for result in Evaluator(site.assistant, catalogue_of(folder)).run("graph", SHIPPED_THRESHOLD, quietly):
                counts[result.kind][result.grade] += 1
    for kind, grades in counts.items():
        print(f"wording, {kind}:", ", ".join(f"{grade} {count}" for grade, count in sorted(grades.items())))


def main(targets):
    for folder in TARGETS:
        with scratch_site() as site:
            ingest_and_extract(site, folder)
            score_catalogue(targets, site, folder)
            if folder == CLINIC:
                score_actions(site)
    score_wording()


if __name__ == "__main__":
    with Targets() as stated:
        main(stated)
