"""Linking on a second company's documents and on small cases, with the real embedder and reranker."""

import json

import pytest

from agent.documents.report import IngestReport
from agent.domain.candidates import Known
from agent.evaluation.extraction import read_reviewed, try_extraction
from agent.extraction.linking.meanings import Meanings
from agent.extraction.pipeline import Extraction
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings
from connectors.sources.folder import list_folder
from tests.support.folders import FREIGHT, RULES, Folder, library
from tests.support.site import run_command
from tests.support.workshop import workshop


def opened(path):
    folder = read_reviewed(list_folder(path), IngestReport())
    models = shared_models(ModelSettings(), Settings.from_environment().model_cache)
    return folder, Extraction(folder.ontology, Meanings(models))


def beside_the_reviewed(path, has_quotes):
    folder, extraction = opened(path)
    facts = [fact if has_quotes else fact.model_copy(update={"quote": None}) for fact in folder.facts]
    found = extraction.link(map(extraction.read, folder.passages), Known(facts, folder.readers)).candidates
    return [each.quote for each in found if each.kind in ("rule", "exception")]


@pytest.fixture
def proposed(tmp_path):
    """From these sentences and the library's vocabulary."""

    def run(*sentences):
        folder = library()
        folder.files = {name: text for name, text in folder.files.items() if not name.startswith("docs/")}
        folder.find("ins.full")["aliases"] = ["Vollkasko"]
        for sentence in sentences:
            folder.state(RULES, sentence)
        return try_extraction(*opened(folder.write(tmp_path)))[0].candidates

    return run


def test_the_freight_companys_rules_and_half_of_its_exceptions_are_found(tmp_path):
    figures = json.loads(run_command("eval", "--extraction", FREIGHT, "--json", home=tmp_path).stdout)
    assert min(figures["rules"]["precision"], figures["rules"]["recall"]) >= 0.7
    assert min(figures["exceptions"]["precision"], figures["exceptions"]["recall"]) >= 0.5
    # Its subject is equally near to three roles.
    assert "exc.stock-small" in figures["exceptions"]["right"]
    # This rule shares nothing with any exception but an insurance type.
    assert not any("rule.park" in each for each in figures["exceptions"]["wrong"])


@pytest.mark.parametrize("has_quotes", [True, False])
def test_no_rule_is_proposed_against_the_freight_companys_reviewed_ones(has_quotes):
    assert beside_the_reviewed(FREIGHT, has_quotes) == []


def test_a_fact_without_a_quote_accounts_for_one_sentence_only(tmp_path):
    folder, further = library(), "Clerks may lend rare books if there is a deposit."
    folder.state(RULES, further)
    assert beside_the_reviewed(folder.write(tmp_path), has_quotes=False) == [further]


def test_without_a_list_of_actions_a_permission_on_another_deed_is_no_exception(tmp_path):
    folder, other = Folder(), "Employees may lend maps if there is a deposit."
    for sentence in ("Employees must not lend rare books.", other):
        folder.state(RULES, sentence)
    found = try_extraction(*opened(folder.write(tmp_path)))[0].candidates
    assert [each.kind for each in found if each.kind in ("rule", "exception")] == ["rule", "rule"]


def test_a_prohibition_for_all_staff_is_no_exception_to_one_roles_exception(proposed):
    general = "Employees outside the reading room must not lend rare books."
    found = proposed("Clerks must not lend rare books.", "Clerks may lend rare books if there is a deposit.", general)
    kinds = {each.quote: each.kind for each in found if each.kind in ("rule", "exception")}
    assert kinds[general] == "rule" and sorted(kinds.values()) == ["exception", "rule", "rule"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Clerks may lend rare books only in cases under Full cover.",
        "Clerks dürfen seltene Bücher nur für Fälle nach Vollkasko ausleihen.",
    ],
)
def test_the_opening_of_a_condition_is_not_proposed_as_one(proposed, sentence):
    (rule,) = proposed(sentence)
    assert {each.target for each in rule.relations} == {"role.clerk", "act.lend", "ins.full"}


def test_duties_and_values_are_neither_restated_nor_overridden(tmp_path):
    folder, staff = workshop(), {"APPLIES_TO": "role.staff"}
    waiver = "For spare parts, staff may obtain three offers only if they wish."
    folder.rule("exc.spares", "waive", RULES, waiver, OVERRIDES="rule.offers", **staff)
    folder.state("docs/more.md", "As an exception, staff may obtain three offers if the supplier is new.")
    reviewed, extraction = opened(folder.write(tmp_path))
    found = extraction.link(map(extraction.read, reviewed.passages), Known(reviewed.facts, reviewed.readers)).candidates
    assert [each.quote for each in found if each.source == RULES] == []
    assert [each for each in found if each.kind == "exception"] == []


def test_a_scope_limits_a_proposal_and_an_opening_to_tiers_is_none(tmp_path):
    folder, links = workshop(), {"GOVERNS": "act.order", "APPLIES_TO": "role.staff", "REQUIRES": "cond.approved"}
    folder.rule("rule.large", "permit", RULES, "Above that, the chief signs.", **links)
    folder.state(RULES, "Staff may order materials according to these limits.")
    folder.state("docs/more.md", "In Basel, staff must not order materials.")
    reviewed, extraction = opened(folder.write(tmp_path))
    found = extraction.link(map(extraction.read, reviewed.passages), Known(reviewed.facts, reviewed.readers)).candidates
    (ban,) = (each for each in found if each.kind in ("rule", "exception"))
    assert [each.target for each in ban.relations if each.type == "LIMITED_TO"] == ["site.basel"]
