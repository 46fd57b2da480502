"""The one wording of rules."""

import pytest

from agent.review.sentences import rule_sentence
from graph_schema.facts import Entity, Relation
from graph_schema.service_desk import default_ontology

TERMS = [
    Entity(key="Small", type="Condition", name="Small", properties={"more_than": 500.0, "at_most": 5000.0}),
    Entity(key="Cost", type="Quantity", name="Cost", properties={"unit": "CHF"}),
    Entity(key="Leave", type="Quantity", name="Leave", properties={"unit": "days"}),
    Relation(origin="Small", type="MEASURES", target="Cost"),
    Relation(origin="Visa", type="APPROVED_BY", target="Chief"),
    Relation(origin="Ban", type="GOVERNS", target="Order"),
    Relation(origin="Ban", type="APPLIES_TO", target="Staff"),
]
ORDERING = {"GOVERNS": "Order", "APPLIES_TO": "Staff"}


def sentence(properties, links, known):
    head = Entity(key="it", type="Exception" if "OVERRIDES" in links else "Rule", name="it", properties=properties)
    own = [Relation(origin="it", type=kind, target=to) for kind, ends in links.items() for to in ends.split()]
    return rule_sentence([head, *own, *known], {}, {"Bern": "site", "Ulm": "site"}, default_ontology())


@pytest.mark.parametrize(
    ("properties", "links", "expected"),
    [
        ({"effect": "waive"}, ORDERING | {"APPLIES_TO": "A B C"}, "“A”, “B” and “C” need not “Order”"),
        (
            {"effect": "permit"},
            ORDERING | {"REQUIRES": "Small Visa Budget", "LIMITED_TO": "Bern Fixed Ulm"},
            "“Staff” may “Order”, if “Cost” is more than CHF 500 and at most CHF 5,000 and “Budget”, "
            "with the approval of “Chief”, under “Bern” or “Ulm” and “Fixed”",
        ),
        (
            {"effect": "set", "value": 25.0, "valid_from": "2030-07-01"},
            ORDERING | {"GOVERNS": "Leave", "REFERS_TO": "HR"},
            "“Staff” get 25 days as “Leave”, from 1 July 2030, turning to “HR” for help",
        ),
        ({"effect": "permit"}, {"OVERRIDES": "Ban"}, "As an exception, “Staff” may “Order”"),
        ({"effect": "permit"}, {"OVERRIDES": "Ban", "APPLIES_TO": "Clerk"}, "As an exception, “Clerk” may “Order”"),
        ({"effect": "forbid"}, {"OVERRIDES": "Other"}, "As an exception to “Other”, the same roles may not do so"),
    ],
)
def test_a_rule_is_worded_with_all_its_parts(properties, links, expected):
    assert sentence(properties, links, TERMS) == expected
