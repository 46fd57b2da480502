"""The changes to the vocabulary, laid over records."""

from datetime import UTC, datetime

import pytest

from agent.domain.review_items import Signature
from agent.domain.vocabulary_changes import VocabularyChange
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.all_staff import AllStaff
from agent.ingest.facts.vocabulary import VocabularyOverlay
from agent.stores.decisions import REVIEW, ReviewDecision
from graph_schema.facts import Entity
from graph_schema.service_desk import default_ontology


def decision(**fields):
    signature = Signature(reviewer="ann", at=datetime.now(UTC), reason="")
    return ReviewDecision(id="1", kind="entity", state="edited", signature=signature, summary="", **fields)


def role(key, name, file="facts/all.yaml"):
    return FactRecord(file, "1", True, {"key": key, "type": "Role", "name": name})


@pytest.mark.parametrize(("present", "name"), [((), "Aide"), (("wiki/plans",), "Quiet envoy")])
def test_a_restricted_name_does_not_become_everyone_s_when_its_document_goes(present, name):
    change = VocabularyChange(key="role.aide", type="Role", name="Quiet envoy")
    renaming = decision(change=change, documents=("wiki/plans",))
    overlay = VocabularyOverlay([renaming], default_ontology(), lambda source: 1, present)
    assert [each.text("name") for each in overlay.over([role("role.aide", "Aide")])] == [name]


def test_outsiders_are_no_kind_of_all_staff():
    staff = ["Visitor guide", "Patient coordinator", "Supplier manager", "Nurse", "Kundenberaterin"]
    others = ["Visitors", "Patientin", "Contractor", "Externe Mitarbeitende", "Prestataires", "Fornitori"]
    approval = decision(documents=(), facts=(Entity(key="all", type="Role", name="Employees"),))
    records = [role("all", "Employees", REVIEW), *(role(each, each) for each in (*staff, *others))]
    assert set(AllStaff([approval], records, records, lambda source: 1).kinds()) == {(each, "all") for each in staff}
