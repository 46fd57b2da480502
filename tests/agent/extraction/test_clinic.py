"""The clinic, given its documents and its vocabulary, with the real embedder and reranker."""

import json
import shutil

import pytest
import yaml

from agent.documents.report import IngestReport
from agent.domain.candidates import Known
from agent.evaluation.extraction import read_reviewed
from agent.extraction.linking.meanings import Meanings
from agent.extraction.pipeline import Extraction
from connectors.sources.folder import list_folder
from tests.support.folders import CLINIC
from tests.support.site import run_command

THERAPIST, AIDS = "mia.steiner", "Darf ich als Ergotherapeutin Hilfsmittel abgeben und verrechnen?"


def test_the_rules_and_most_exceptions_are_found(tmp_path):
    result = run_command("eval", "--extraction", CLINIC, "--json", home=tmp_path)
    figures = json.loads(result.stdout)
    assert result.returncode == 0 and list(figures) == ["entities", "relations", "rules", "exceptions"]
    assert min(figures["rules"]["precision"], figures["rules"]["recall"], figures["exceptions"]["precision"]) >= 0.7
    assert figures["exceptions"]["recall"] >= 0.5 and "exc.aids-delegated" in figures["exceptions"]["right"]


def test_from_the_documents_alone_fewer_are_found(tmp_path):
    figures = json.loads(
        run_command("eval", "--extraction", CLINIC, "--documents-only", "--json", home=tmp_path).stdout
    )
    assert figures["rules"]["precision"] >= 0.6 and 0.4 <= figures["rules"]["recall"] < 0.9
    assert "role.therapist" in figures["entities"]["right"]


def test_nothing_is_proposed_against_the_reviewed_rules(new_site, clinic_template):
    """Such a proposal would hand over questions that the reviewed facts answer."""
    site = new_site(template=clinic_template)
    folder, models = read_reviewed(list_folder(CLINIC), IngestReport()), site.runtime.models
    extraction = Extraction(folder.ontology, Meanings(models))
    found = extraction.link(map(extraction.read, folder.passages), Known(folder.facts, folder.readers)).candidates
    assert [each.quote for each in found if each.kind in ("rule", "exception")] == []


@pytest.fixture
def unreviewed(new_clinic, tmp_path):
    folder = shutil.copytree(CLINIC, tmp_path / "clinic")
    for path in folder.glob("facts/*.yaml"):
        entities = yaml.safe_load(path.read_text(encoding="utf-8")).get("entities", [])
        vocabulary = [each for each in entities if each["type"] not in ("Rule", "Exception")]
        path.write_text(yaml.safe_dump({"entities": vocabulary}), encoding="utf-8")
    site = new_clinic()
    assert site.ingest(folder).errors == []
    return site


def test_approval_gives_the_therapist_her_conditional_verdict_and_she_is_never_told_no(unreviewed):
    for step in (["extract"], ["approve", "--all", "--kind", "rule"]):
        unreviewed.command("review", *step)
        answer = unreviewed.ask(AIDS, THERAPIST)
        assert (answer.outcome, answer.verdict) == ("escalated", None)
    unreviewed.command("review", "approve", "--all")
    answer = unreviewed.ask(AIDS, THERAPIST)
    assert answer.verdict == "conditional"
    assert {each.key for each in answer.conditions} == {"cond.delegation", "cond.prescription"}


@pytest.mark.parametrize(
    "arguments",
    [[], ["--documents-only"], ["questions.jsonl", "--extraction", CLINIC], ["--extraction", CLINIC / "docs"]],
)
def test_eval_refuses_what_it_cannot_score(arguments, tmp_path):
    result = run_command("eval", *arguments, home=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
