"""Quantities, roles and names in other words than the graph's."""

import pytest

from tests.support.folders import Folder

RULES = "docs/rules.md"


@pytest.fixture(scope="module")
def florist(module_site):
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Sales representative")
    folder.entity("qty.breakfast", "Quantity", "Frühstückspauschale", unit="CHF")
    quote = "Für das Frühstück gibt es CHF 12."
    folder.rule("rule.breakfast", "set", "docs/spesen.md", quote, GOVERNS="qty.breakfast", APPLIES_TO="role.clerk")
    folder.find("rule.breakfast")["value"] = 12
    folder.entity("act.price", "Action", "Change a price", labels={"fr": "modifier un prix"})
    folder.rule("rule.yes", "permit", RULES, "Clerks may change a price.", GOVERNS="act.price", APPLIES_TO="role.clerk")
    quote = "Sales representatives must not change a price."
    folder.rule("rule.no", "forbid", RULES, quote, GOVERNS="act.price", APPLIES_TO="role.chief")
    folder.state(RULES, "Start Blumix first. Florado is not ours.")
    return module_site(folder)


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("What is the breakfast allowance?", 12),
        ("Qual è l'indennità per la colazione?", 12),
        ("What is the dinner allowance?", None),
        ("What is the breakfast allowance for my dog?", None),
    ],
)
def test_a_quantity_is_named_by_the_sense_of_its_nouns(florist, question, amount):
    value = florist.ask(question, "clerk").value
    assert (value and value.amount) == amount


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("May I change a price in Blumix?", "yes"),
        ("May I change a price in Florado?", None),
        ("May I change a price in Petalsoft?", None),
        ("Dans quels cas je peux modifier un prix ?", "yes"),
        ("May sales reps change a price?", "no"),
        ("May sales agents change a price?", None),
        ("Je suis resté, je peux modifier un prix ?", "yes"),
    ],
)
def test_what_names_nothing_new_costs_no_verdict(florist, question, verdict):
    assert florist.ask(question, "clerk").verdict == verdict
