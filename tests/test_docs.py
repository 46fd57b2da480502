"""The manual's examples work."""

import importlib
import os
import re
from pathlib import Path
from unittest import mock

from agent.flow.graph import flow
from agent.settings import EnvironmentSettings
from tests.support.folders import Folder
from tests.support.site import environment

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def test_the_examples_of_the_knowledge_page_make_a_folder(new_site):
    access, facts = blocks("docs/access.md", "yaml")[0], blocks("docs/knowledge.md", "yaml")[0]
    ontology, migrated = blocks("docs/ontology.md", "yaml")
    (people,) = blocks("docs/knowledge.md", "csv")
    folder = Folder({"access.yaml": access, "facts/all.yaml": facts, "ontology.yaml": ontology, "people.csv": people})
    folder.files["groups.csv"], folder.files["profiles.csv"] = blocks("docs/identity.md", "csv")
    folder.files["facts/leave.yaml"] = blocks("docs/knowledge.md", "yaml")[1]
    folder.state("docs/leave.md", "After five years, clerks in Germany have 28 days.")
    folder.state("docs/board/minutes.md", "The budget is approved.")
    folder.state("docs/rules.md", "Clerks must not lend rare books.")
    folder.files["facts/entities.csv"] = "key,type,name,priority\nINC-1,Ticket,Printer,5\nINC-2,Ticket,Lift,1"
    site = new_site(folder)
    assert site.ask("May I lend rare books?", "ann").verdict == "no"

    folder.files["ontology.yaml"] = migrated.partition("migrations")[0]
    assert f"error: {site.ingest(folder).errors[0]}\n" in (ROOT / "docs/ontology.md").read_text(encoding="utf-8")
    folder.files["ontology.yaml"] = migrated
    assert site.ingest(folder).errors == []


def test_the_answer_in_the_readme_is_the_real_one(clinic):
    command, _, shown = blocks("README.md", "")[0].partition("\n\n")
    question, person = re.fullmatch(r'\$ proviso ask "(.*)" --as (.*)@example.org', command).groups()
    assert clinic.ask(question, person).text.startswith(shown.removesuffix(" …\n"))


def test_the_python_example_runs(clinic, capsys):
    with mock.patch.dict(os.environ, environment(**clinic.settings)):
        exec(blocks("docs/api.md", "python")[0])
    assert capsys.readouterr().out.splitlines()[-1] == "yes"


def test_every_setting_is_documented():
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    for path in (path for package in ("agent", "connectors") for path in (ROOT / package).rglob("settings.py")):
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    classes = [leaf for each in EnvironmentSettings.__subclasses__() for leaf in each.__subclasses__() or [each]]
    variables = {each.variable(name) for each in classes for name in each.model_fields}
    assert set(re.findall(r"\b(?:PROVISO|SLACK)_\w+", pages)) == variables


def test_the_diagram_of_the_flow_is_the_compiled_graph():
    (shown,) = blocks("docs/architecture.md", "mermaid")
    assert sorted(shown.splitlines()) == sorted(flow().get_graph().draw_mermaid(with_styles=False).splitlines())


def test_the_code_that_a_page_names_exists():
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")))
    paths = re.findall(r"`((?:agent|connectors|graph_schema|migrations|tests)/[\w/.]+)`", pages)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []
    for names, path in re.findall(r"`([\w.]+)` in `([\w/]+\.py)`", pages):
        source = (ROOT / path).read_text(encoding="utf-8")
        for name in names.split("."):
            assert re.search(rf"(def |class |^){name}\b", source, re.MULTILINE), f"{path} has no {name}"


def test_links_between_pages_resolve():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([\w/]+\.md)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
