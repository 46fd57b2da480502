"""The sample catalogues: as shipped, and against their saved runs. With SAVE_RUNS=1, the runs are saved anew.

In int8, each kind of CPU tips a few other answers. So the runs are compared in float32, where none may get worse.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest

from agent.models.search_models import shared_models
from tests.support.folders import CLINIC, FREIGHT

DATA = Path(__file__).parents[2] / "data"
IS_SAVING = bool(os.environ.get("SAVE_RUNS"))
LEAST_CORRECT = {CLINIC: 0.75, FREIGHT: 0.6}


@pytest.fixture(scope="module")
def sites(module_site):
    yield cache(module_site)
    # The float32 models are large.
    shared_models.cache_clear()


@pytest.fixture
def in_float32(sites, monkeypatch):
    monkeypatch.setenv("PROVISO_MODEL_ARITHMETIC", "float32")
    return sites


def saved_run(folder):
    return DATA / f"{folder.name}-run.jsonl"


def sound_run(site, folder, now, *options):
    """What must hold whatever the CPU, and for a run that is saved anew. A leak fails the command."""
    result = site.command("eval", folder / "questions.jsonl", "--save", now, *options)
    assert result.returncode == 0 and "warning: " not in result.stderr, result.stderr
    grades = [json.loads(line)["graph"] for line in now.read_text(encoding="utf-8").splitlines()]
    assert grades.count("correct") >= LEAST_CORRECT[folder] * len(grades), result.stdout
    assert grades.count("wrong") <= 0.05 * len(grades), result.stdout
    answers = [json.loads(row["content"])["answer"] for row in site.sql("SELECT content FROM audit_contents")]
    assert len(answers) >= len(grades)
    for answer in answers:
        assert answer["reason"] != "gate_failed", answer["id"]
        assert set(re.findall(r"\[([GS]\d+)\]", answer["text"])) == {each["tag"] for each in answer["citations"]}


def test_as_shipped_nothing_leaks_and_few_answers_are_wrong(clinic, tmp_path):
    sound_run(clinic, CLINIC, tmp_path / "run.jsonl")


@pytest.mark.parametrize("folder", LEAST_CORRECT, ids=lambda folder: folder.name)
def test_no_answer_gets_worse(in_float32, tmp_path, folder):
    now, against = tmp_path / "run.jsonl", [] if IS_SAVING else ["--against", saved_run(folder)]
    sound_run(in_float32(folder), folder, now, *against)
    if IS_SAVING:
        saved_run(folder).write_bytes(now.read_bytes())


def test_a_single_answer_that_is_handed_over_is_a_regression(in_float32, tmp_path, monkeypatch):
    saved = map(json.loads, saved_run(FREIGHT).read_text(encoding="utf-8").splitlines())
    correct = {each["id"] for each in saved if each["graph"] == "correct"}
    lines = map(json.loads, (FREIGHT / "questions.jsonl").read_text(encoding="utf-8").splitlines())
    line = next(each for each in lines if each["id"] in correct and each.get("verdict") == "yes")
    (path := tmp_path / "questions.jsonl").write_text(json.dumps(line))
    site, command = in_float32(FREIGHT), ("eval", path, "--against", saved_run(FREIGHT), "--json")

    before = site.command(*command)
    (answer,) = json.loads(before.stdout)["strategies"]["graph"]["answers"]
    # Far less than int8 differs by from one CPU to the next.
    monkeypatch.setenv("PROVISO_THRESHOLD", str(answer["confidence"] + 0.001))
    after = site.command(*command)
    assert (before.returncode, after.returncode) == (0, 1)
    assert f"worse: graph {line['id']}: correct → handed_over" in after.stderr
