"""The sample catalogues against their saved runs. With SAVE_RUNS=1, the runs are saved anew."""

import json
import os
import re
from pathlib import Path

import pytest

from tests.support.folders import CLINIC, FREIGHT

DATA = Path(__file__).parents[2] / "data"
# Another CPU's int8 arithmetic can tip an answer that lies at the threshold.
TOLERANCE = 2


@pytest.mark.parametrize(("folder", "least_correct"), [(CLINIC, 0.75), (FREIGHT, 0.6)], ids=["clinic", "freight"])
def test_no_answer_leaks_or_gets_worse(new_site, new_clinic, tmp_path, folder, least_correct):
    site = new_clinic() if folder == CLINIC else new_site(folder)
    saved, now = DATA / f"{folder.name}-run.jsonl", tmp_path / "run.jsonl"
    is_saving = bool(os.environ.get("SAVE_RUNS"))
    against = [] if is_saving else ["--against", saved, "--tolerance", TOLERANCE]
    result = site.command("eval", folder / "questions.jsonl", "--save", now, *against)
    assert result.returncode == 0 and "warning: " not in result.stderr, result.stderr

    # These hold for a run that is saved anew, too.
    grades = [json.loads(line)["graph"] for line in now.read_text(encoding="utf-8").splitlines()]
    assert grades.count("correct") >= least_correct * len(grades), result.stdout
    assert grades.count("wrong") <= 0.05 * len(grades), result.stdout
    answers = [json.loads(row["content"])["answer"] for row in site.sql("SELECT content FROM audit_contents")]
    assert len(answers) == len(grades)
    for answer in answers:
        assert answer["reason"] != "gate_failed", answer["id"]
        assert set(re.findall(r"\[([GS]\d+)\]", answer["text"])) == {each["tag"] for each in answer["citations"]}
    if is_saving:
        saved.write_bytes(now.read_bytes())
