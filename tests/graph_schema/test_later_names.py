"""A pack that gains names leaves the ontologies whole that had used them."""

import json
from pathlib import Path

import pytest

from graph_schema.ontology import Ontology

# The pack as release 0.1.0 stored it.
FIRST = json.loads((Path(__file__).parents[1] / "deploy/releases/0.1.0-ontology.json").read_bytes())


@pytest.mark.parametrize(
    ("written", "own"),
    [
        ({}, ()),
        ({"relations": {"PART_OF": {"phrases": ["lies in"]}}}, ()),
        ({"classes": {"Scope": {}}}, ("Scope",)),
        ({"classes": {"Rule": {"properties": {"Value": {"type": "number", "min": 0}}}}}, ("Rule.value",)),
        ({"relations": {"PART_OF": {"from": "Scope", "to": "Scope"}}}, ("PART_OF",)),
        ({"version": 2, "classes": {"Area": {}}, "migrations": {2: [{"rename": "Scope", "to": "Area"}]}}, ("Scope",)),
        (
            {"version": 2, "migrations": {2: [{"remove": "Rule.value"}, {"remove": "MEASURES"}]}},
            ("Rule.value", "MEASURES"),
        ),
    ],
)
def test_it_knows_which_are_its_own_and_writes_them_so(written, own):
    ontology = Ontology.define({"extends": "service-desk"} | written)
    assert ontology.own == own
    assert Ontology.define(ontology.as_written()) == ontology
    assert Ontology.model_validate_json(ontology.model_dump_json()).with_current_pack() == ontology


def test_a_stored_one_gains_what_its_pack_has_gained():
    assert Ontology.model_validate(FIRST).with_current_pack() == Ontology.define({"extends": "service-desk"})
    own = {"Scope": {"properties": {"size": {"type": "integer"}}}}
    stored = Ontology.model_validate(FIRST | {"classes": FIRST["classes"] | own})
    assert stored.with_current_pack() == Ontology.define({"extends": "service-desk", "classes": own})
