"""The manual's worked example is the folder that `proviso init` writes."""

import re
from pathlib import Path

import pytest

from tests.support.site import run_command

PAGE = (Path(__file__).parents[1] / "docs/worked-example.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.fixture
def folder(tmp_path):
    run_command("init", tmp_path / "rules")
    return tmp_path / "rules"


def test_the_excerpts_are_from_the_folder(folder):
    written = {line for path in folder.rglob("*.*") for line in path.read_text(encoding="utf-8").splitlines()}
    shown = {line for language, text in BLOCKS if language != "text" for line in text.splitlines()}
    assert len(shown) > 20 and shown - written == set()


def test_the_answers(folder, new_site):
    site, asked = new_site(folder), re.findall(r"^\| (ann|max) \| (.*) \| (\w+).* \|$", PAGE, re.MULTILINE)
    answers = [site.ask(question, person) for person, question, _ in asked]
    assert asked and [str(each.value.amount) if each.value else each.verdict for each in answers] == [
        a[2] for a in asked
    ]


def test_the_gap(folder, new_site):
    facts = folder / "facts/purchasing.yaml"
    facts.write_text(facts.read_text(encoding="utf-8").replace("more_than: 500,", "at_least: 501,"), encoding="utf-8")
    assert dict(BLOCKS)["text"] in new_site(folder).command("check").stdout
