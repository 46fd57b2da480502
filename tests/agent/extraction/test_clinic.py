"""`proviso eval --extraction` on the clinic, without a chat model."""

import json

import pytest

from tests.support.folders import CLINIC
from tests.support.site import run_command


@pytest.mark.parametrize("given", [[], ["--documents-only"]])
def test_what_is_proposed_is_right_and_much_is_left_to_the_editor(tmp_path, given):
    result = run_command("eval", "--extraction", CLINIC, *given, "--json", home=tmp_path)
    figures = json.loads(result.stdout)
    assert result.returncode == 0 and list(figures) == ["entities", "relations", "rules", "exceptions"]
    assert figures["rules"]["precision"] >= 0.7 and 0.4 <= figures["rules"]["recall"] < 0.9
    assert any(each.startswith("Therapeutin") and "forbid: Hilfsmittel" in each for each in figures["rules"]["right"])


@pytest.mark.parametrize(
    "arguments",
    [[], ["--documents-only"], ["questions.jsonl", "--extraction", CLINIC], ["--extraction", CLINIC / "docs"]],
)
def test_eval_refuses_what_it_cannot_score(arguments, tmp_path):
    result = run_command("eval", *arguments, home=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
