"""The manual's examples work."""

import re
from pathlib import Path

from agent.settings import Settings
from tests.support.folders import Folder

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def test_the_examples_of_the_knowledge_page_make_a_folder(new_site):
    access, facts, ontology = blocks("docs/knowledge.md", "yaml")
    (people,) = blocks("docs/knowledge.md", "csv")
    folder = Folder({"access.yaml": access, "facts/all.yaml": facts, "ontology.yaml": ontology, "people.csv": people})
    folder.state("docs/rules.md", "Clerks must not lend rare books.")
    assert new_site(folder).ask("May I lend rare books?", "ann").verdict == "no"


def test_the_answer_in_the_readme_is_the_real_one(clinic):
    command, _, shown = blocks("README.md", "")[0].partition("\n\n")
    question, person = re.fullmatch(r'\$ proviso ask "(.*)" --as (.*)@example.org', command).groups()
    assert clinic.ask(question, person).text.startswith(shown.removesuffix(" …\n"))


def test_every_setting_is_documented():
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`PROVISO_(\w+)`", page)) == {name.upper() for name in Settings.model_fields}
