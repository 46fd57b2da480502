"""Without a chat model: how plain statements are tied to the vocabulary, to reviewed rules and to each other."""

import pytest

from agent.documents.report import IngestReport
from agent.domain.candidates import Known
from agent.domain.written_facts import targets
from agent.evaluation.extraction import read_reviewed
from agent.extraction.pipeline import Extraction
from agent.stores.proposals import proposal_id
from connectors.sources.folder import list_folder
from tests.support.folders import CLINIC, FREIGHT, HOTEL, MACHINERY, RULES, Folder, library

BAN, DEPOSIT = "Employees must not lend maps.", "Employees may lend maps if the borrower has paid a deposit."


def opened(path):
    return read_reviewed(list_folder(path), IngestReport())


def proposed(folder, facts=None, **known):
    known = Known(folder.facts if facts is None else facts, folder.readers, **known)
    return Extraction(folder.ontology).extract(folder.passages, known).candidates


def rules(candidates):
    return [each for each in candidates if each.kind in ("rule", "exception")]


@pytest.fixture
def written(tmp_path):
    def write(*sentences):
        folder = Folder()
        for number, sentence in enumerate(sentences):
            folder.state(f"docs/{number}/policy.md", sentence)
        return opened(folder.write(tmp_path))

    return write


@pytest.mark.parametrize("path", [CLINIC, MACHINERY, FREIGHT, HOTEL], ids=lambda path: path.name)
def test_nothing_is_proposed_on_an_action_that_has_reviewed_rules(path):
    """Such a proposal could hold back verdicts that the reviewed facts give."""
    folder = opened(path)
    ruled = set(targets(folder.facts, "GOVERNS"))
    assert [each.quote for each in rules(proposed(folder)) if ruled & set(targets(each.facts, "GOVERNS"))] == []


def test_a_fact_without_a_quote_stands_for_its_document_s_sentence(tmp_path):
    folder = opened(library().write(tmp_path))
    assert rules(proposed(folder, [fact.model_copy(update={"quote": None}) for fact in folder.facts])) == []
    assert RULES in {each.source for each in rules(proposed(folder, folder.vocabulary))}


def test_the_opposite_in_fewer_cases_is_an_exception_and_another_deed_is_not(written):
    exception, ban, other = sorted(
        rules(proposed(written(DEPOSIT, BAN, DEPOSIT.replace("maps", "globes")))), key=lambda c: c.source
    )
    assert (targets(exception.facts, "OVERRIDES"), other.kind) == ([ban.title], "rule")


def test_a_permission_that_would_lift_another_document_s_condition_is_in_doubt(written):
    plain, qualified = rules(proposed(written("Employees may lend maps.", DEPOSIT)))
    assert DEPOSIT in plain.doubts[0] and qualified.doubts == ()


def test_all_staff_are_one_role_in_every_language_and_a_repeated_rule_is_proposed_once(written):
    found = proposed(written(BAN, "Mitarbeitende dürfen Globen ausleihen.", "Staff must not lend maps."))
    assert len(rules(found)) == 2 and len({each.title for each in found if each.entity.type == "Role"}) == 1


def test_no_approval_and_no_rejection_changes_another_proposal():
    folder = opened(CLINIC)
    before = proposed(folder, [])
    by_key, ids = {each.key: each for each in before}, set(map(proposal_id, rules(before)))
    for decided in (each for each in rules(before)[::14] if not any(each.key in other.needs for other in before)):
        facts = [fact for each in (decided, *map(by_key.get, decided.needs)) for fact in each.facts]
        for after in (proposed(folder, facts), proposed(folder, [], refused=frozenset([decided.key]))):
            assert set(map(proposal_id, rules(after))) == ids - {proposal_id(decided)}
