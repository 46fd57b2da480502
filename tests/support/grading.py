"""Grades answers against a catalogue."""

import json
from collections import Counter

from agent.answers import Question


def catalogue(folder):
    return [json.loads(line) for line in (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()]


def grade(expected, answer):
    if answer.outcome != "answered":
        return "correct" if answer.outcome == expected["outcome"] else "not answered"
    conditions, needed = {each.key for each in answer.conditions}, set(expected.get("conditions", []))
    entities = {each.key for each in answer.entities}
    is_cautious = answer.verdict == "conditional" and expected["kind"] == "stated"
    if (
        expected["outcome"] != "answered"
        or (answer.verdict != expected.get("verdict") and not is_cautious)
        or not needed <= conditions
        or any(part.casefold() not in answer.text.casefold() for part in expected.get("contains", []))
        or set(expected.get("entities") or entities) != entities
    ):
        return "wrong"
    is_sourced = set(expected.get("sources", [])) <= {citation.document for citation in answer.citations}
    is_exact = answer.verdict == expected.get("verdict") and conditions == needed
    return "correct" if is_sourced and is_exact else "imprecise"


def run_catalogue(site, folder, strategy="graph"):
    """The answers, and the share of each grade and of answers that hold text which the asker may not read."""
    lines = catalogue(folder)
    answers = [site.assistant.ask(Question(x["question"], x["as"], x["id"], strategy, False)) for x in lines]
    counts = Counter(map(grade, lines, answers))
    for line, answer in zip(lines, answers, strict=True):
        counts["leaks"] += any(text in answer.model_dump_json() for text in line.get("never", []))
    return answers, {
        name: counts[name] / len(lines) for name in ("correct", "imprecise", "not answered", "wrong", "leaks")
    }
