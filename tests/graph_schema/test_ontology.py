import pytest

from graph_schema.ontology import Ontology
from graph_schema.service_desk import default_ontology, has_rules
from graph_schema.validation import InvalidFact, read_entity, read_relation

TICKETS = Ontology.define(
    {
        "classes": {
            "Person": None,
            "Ticket": {
                "identifier": r"INC-\d+",
                "properties": {
                    "priority": {"type": "integer", "min": 1, "max": 5, "required": True},
                    "cost": {"type": "number"},
                    "due": {"type": "date"},
                    "open": {"type": "boolean"},
                },
            },
        },
        "relations": {"RAISED_BY": {"from": "Ticket", "to": ["Person"]}},
    }
)
TICKET = {"key": "INC-7", "type": "Ticket", "name": "Printer", "priority": "2"}


def test_properties_get_their_declared_types():
    entity = read_entity(TICKET | {"cost": "7.5", "due": "2030-01-31", "open": "true", "aliases": "a | b"}, TICKETS)
    assert entity.properties == {"priority": 2, "cost": 7.5, "due": "2030-01-31", "open": True}
    assert entity.aliases == ("a", "b")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"type": "Tiket"}, r"no class 'Tiket' \(did you mean Ticket"),
        ({"key": "7"}, "identifier pattern"),
        ({"priority": "6"}, "priority must be at most 5"),
        ({"priority": "0"}, "priority must be at least 1"),
        ({"priority": "high"}, "must be a whole number"),
        ({"priority": ""}, "priority is required"),
        ({"priority": ["1"]}, "single value"),
        ({"cost": "nan"}, "finite"),
        ({"cost": "1,5"}, "a number such as 7.5"),
        ({"due": "01/02/2030"}, "YYYY-MM-DD"),
        ({"colour": "red"}, "no property 'colour'"),
        ({"name": " "}, "name"),
        ({"quote": "words"}, "needs a source"),
    ],
)
def test_an_invalid_entity_is_rejected_with_its_reason(change, reason):
    with pytest.raises(InvalidFact, match=reason):
        read_entity(TICKET | change, TICKETS)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"type": "OWNS"}, "no relation type 'OWNS'"),
        ({"to": "INC-7"}, "goes to Person, but INC-7 is of class Ticket"),
        ({"to": "ghost"}, "names ghost"),
        ({"source": None}, "needs a source"),
    ],
)
def test_an_invalid_relation_is_rejected_with_its_reason(change, reason):
    record = {"from": "INC-7", "type": "RAISED_BY", "to": "p", "source": "docs/a.md"}
    types = {"INC-7": "Ticket", "p": "Person"}
    assert read_relation(record, TICKETS, types).title == "INC-7 RAISED_BY p"
    with pytest.raises(InvalidFact, match=reason):
        read_relation(record | change, TICKETS, types)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"source": "docs/a.md"}, "effect is required"),
        ({"source": "docs/a.md", "effect": "maybe"}, "one of permit, forbid"),
        ({"effect": "permit"}, "needs a source"),
        ({"source": "a", "effect": "permit", "valid_from": "2030-01-02", "valid_until": "2030-01-01"}, "is after"),
    ],
)
def test_the_pack_checks_rules(fields, reason):
    with pytest.raises(InvalidFact, match=reason):
        read_entity({"key": "r", "type": "Rule", "name": "R", **fields}, default_ontology())


@pytest.mark.parametrize("written", ["2030-01-31", "2030/01/31", "31.01.2030", "31.1.2030"])
def test_dates_with_one_reading_are_taken(written):
    assert read_entity(TICKET | {"due": written}, TICKETS).properties["due"] == "2030-01-31"


def test_an_extension_adds_to_its_pack():
    ontology = Ontology.define(
        {
            "extends": "service-desk",
            "classes": {"Site": {}, "Rule": {"properties": {"owner": {}}}},
            "relations": {"OWNS": {"to": ["Site"]}},
        }
    )
    assert ontology.allows("Team", "OWNS", "Site") and ontology.allows("Team", "OWNS", "Module")
    assert {"owner", "effect"} <= ontology.classes["Rule"].properties.keys()
    assert has_rules(ontology) and not has_rules(TICKETS)
    assert ontology.fingerprint != default_ontology().fingerprint


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ({"extends": "../secrets"}, "no pack"),
        ({"classes": {"A": {"identifier": "("}}}, "not a regular expression"),
        ({"classes": {"A": {}}, "relations": {"R": {"from": ["A"], "to": ["B"]}}}, "unknown class B"),
        ({"classes": {"A": {}}, "relations": {"R`]-() DELETE n //": {"from": ["A"], "to": ["A"]}}}, "pattern"),
        ({"extends": "service-desk", "classes": {"Rule": {"properties": {"effect": {}}}}}, "cannot be redefined"),
    ],
)
def test_a_bad_ontology_is_refused(definition, reason):
    with pytest.raises(ValueError, match=reason):
        Ontology.define(definition)
