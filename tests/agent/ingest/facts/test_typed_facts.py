"""Amounts, scopes, duties and values: what does not fit is reported, and leaves markers."""

import pytest
import yaml

from agent.domain.assertions import UNPLACED
from agent.stores.record import KnowledgeStore
from tests.support.folders import MAY_LEND, RULES, library
from tests.support.workshop import SITES, workshop


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(workshop())


def stored(site):
    with site.runtime.database.connection() as connection:
        return list(KnowledgeStore(connection).assertions().values())


def flawed(site):
    return {each.fact.title: each.fact.properties for each in stored(site) if each.flaw}


def errors_after(site, folder):
    assert (site.ingest(workshop()).errors, flawed(site)) == ([], {})
    return "\n".join(map(str, site.ingest(folder).errors))


def relation(folder, origin, kind):
    return next(each for each in folder.relations if (each["from"], each["type"]) == (origin, kind))


def test_figures_units_and_columns_are_stored_in_one_spelling(site):
    folder = workshop()
    folder.find("cond.small").update(at_most="5’000.–")
    folder.find("rule.leave").update(value="27,5")
    folder.find("qty.order").update(unit="chf")
    folder.find("qty.tenure").update(unit="Years", profile="Hired")
    assert errors_after(site, folder) == ""
    found = {each.fact.title: each.fact.properties for each in stored(site)}
    assert (found["cond.small"], found["rule.leave"]["value"]) == ({"at_most": 5000}, 27.5)
    assert (found["qty.order"], found["qty.tenure"]) == ({"unit": "CHF"}, {"unit": "years", "profile": "hired"})


@pytest.mark.parametrize(
    ("key", "fields", "message", "marked"),
    [
        ("rule.leave", {"value": None}, "`set` needs a number", {"effect": "set"}),
        ("rule.leave", {"value": "25 days"}, "without a unit", {"effect": "set"}),
        ("rule.leave", {"effect": "permit"}, "only the effect `set` has a `value`", {}),
        ("rule.leave", {"effect": "permit", "value": None}, "the Quantity qty.leave takes `set`", {}),
        ("rule.offers", {"effect": "set", "value": 3}, "`set` governs a Quantity", {}),
        ("rule.offers", {"effect": "must"}, "effect must be one of", {}),
        ("rule.offers", {"valid_from": "soon"}, "must be a date", {"effect": "require"}),
        ("exc.berlin", {"effect": "waive", "value": None}, "its effect must be set", {}),
        ("cond.small", {"at_most": "5.000"}, "write 5.000 as 5000 or as 5", {}),
        ("cond.small", {"less_than": 10}, "both at_most and less_than", {}),
        ("cond.small", {"more_than": 5000}, "no number meets both", {}),
        ("cond.small", {"type": "Conditon"}, "did you mean Condition", {}),
        ("cond.approved", {"at_least": 1}, "needs a MEASURES relation", {}),
        ("qty.leave", {"unit": "day"}, "unit must be a currency code", {}),
        ("site.berlin", {"dimension": None}, "dimension is required", {}),
    ],
)
def test_a_bad_entity_leaves_a_marker_and_not_its_previous_version(site, key, fields, message, marked):
    folder = workshop()
    folder.find(key).update(fields)
    assert message in errors_after(site, folder)
    assert flawed(site)[key] == marked


def test_a_comma_between_braces_does_not_cut_a_number_short(site):
    folder = workshop()
    folder.entities.remove(folder.find("cond.small"))
    folder.files["facts/more.yaml"] = "entities: [{key: cond.small, type: Condition, name: Small, at_most: 5,000}]"
    assert "at_most is cut off at the comma in 5,000" in errors_after(site, folder)
    assert "cond.small" in flawed(site)


@pytest.mark.parametrize(
    ("origin", "kind", "fields", "marker"),
    [
        ("cond.small", "MEASURES", {"to": "nothing"}, "cond.small MEASURES qty.order"),
        ("cond.small", "MEASURES", {"from": "cond.approved"}, "cond.approved MEASURES qty.order"),
        ("cond.approved", "APPROVED_BY", {"to": "nobody"}, "cond.approved APPROVED_BY role.chief"),
        ("cond.approved", "APPROVED_BY", {"to": "act.order"}, "cond.approved APPROVED_BY role.chief"),
        ("cond.approved", "APPROVED_BY", {"from": "nothing"}, "cond.approved APPROVED_BY role.chief"),
        ("site.berlin", "PART_OF", {"to": "nowhere"}, "site.berlin PART_OF site.germany"),
        ("site.berlin", "PART_OF", {"from": "nowhere"}, "site.berlin PART_OF site.germany"),
        ("site.berlin", "PART_OF", {"type": "PARTOF"}, "site.berlin PART_OF site.germany"),
        ("site.berlin", "PART_OF", {"to": "contract.fixed"}, "site.berlin PART_OF contract.fixed"),
        ("site.berlin", "PART_OF", {"to": "site.berlin"}, "site.berlin PART_OF site.berlin"),
    ],
)
def test_a_bad_relation_leaves_a_marker_where_it_might_have_acted(site, origin, kind, fields, marker):
    folder = workshop()
    relation(folder, origin, kind).update(fields)
    assert errors_after(site, folder)
    assert marker in flawed(site)


def test_a_circle_of_scopes_and_a_second_quantity_are_refused(site):
    folder = workshop()
    folder.relate("site.germany", "PART_OF", "site.berlin", SITES)
    folder.relate("cond.small", "MEASURES", "qty.leave", RULES)
    errors = errors_after(site, folder)
    assert "a part of itself" in errors and "measures one quantity" in errors
    circle = {"site.germany PART_OF site.berlin", "site.berlin PART_OF site.germany"}
    assert flawed(site).keys() == {*circle, "cond.small MEASURES qty.leave", "cond.small MEASURES qty.order"}


def test_two_documents_cannot_give_one_condition_different_bounds(site):
    folder = workshop()
    folder.entity("cond.small", "Condition", "Small order", at_most=9000, source=SITES)
    assert "disagree on its bounds" in errors_after(site, folder)
    assert all(each.flaw for each in stored(site) if each.fact.title == "cond.small")


def test_a_prohibition_that_overrides_a_duty_casts_doubt_on_the_permission_too(site):
    folder = workshop()
    folder.relate("rule.offers", "GOVERNS", "act.order", RULES)
    folder.rule("exc.stop", "forbid", "docs/stop.md", "Nothing is ordered in December.", OVERRIDES="rule.offers")
    assert "its effect must be require or waive" in errors_after(site, folder)
    assert flawed(site) == {"exc.stop": {}, "exc.stop OVERRIDES rule.order": {}}


def test_a_duty_that_may_act_anywhere_says_of_which_kind_it_is(site):
    folder = workshop()
    folder.relations.remove(relation(folder, "rule.offers", "GOVERNS"))
    assert "no GOVERNS" in errors_after(site, folder)
    assert flawed(site)[UNPLACED] == {"effect": "require", "role": "role.staff"}


def test_the_tree_of_scopes_outlasts_its_document(site):
    folder = workshop()
    del folder.files[SITES]
    assert f"{SITES} is gone" in errors_after(site, folder)
    assert "site.berlin PART_OF site.germany" in flawed(site)


def test_an_export_is_read_back_unchanged(site):
    folder = workshop()
    folder.find("rule.leave").update(value="1.1250")
    assert errors_after(site, folder) == ""
    folder.files["facts/all.yaml"], before = site.command("export").stdout, stored(site)
    assert site.ingest(folder).errors == []
    assert {each.id for each in stored(site)} == {each.id for each in before}


OWN = """
extends: service-desk
classes:
  Scope: {}
  Quantity: {properties: {unit: {}}}
  Rule: {properties: {value: {type: number}}}
  Condition: {properties: {at_most: {}}}
relations:
  PART_OF: {from: Team, to: Team}
  MEASURES: {from: Team, to: Quantity}
  LIMITED_TO: {to: Scope}
"""


def test_a_folder_keeps_its_own_meaning_of_the_pack_s_later_names(new_site):
    folder = library()
    folder.files["ontology.yaml"] = OWN
    folder.find("rule.chief").update(value="5.000")
    folder.find("cond.card").update(at_most="two a year")
    folder.entity("scope.maps", "Scope", "Map room")
    folder.entity("qty.paper", "Quantity", "Paper", unit="kg")
    folder.entity("team.house", "Team", "House")
    folder.relate("exc.secured", "LIMITED_TO", "scope.maps", folder.find("exc.secured")["source"])
    folder.relate("team.porters", "MEASURES", "qty.paper", SITES)
    folder.relate("team.porters", "PART_OF", "team.house", SITES)
    folder.state(SITES, "The porters belong to the house.")
    site = new_site(folder)
    assert (flawed(site), site.ask(MAY_LEND, "chief").verdict) == ({}, "yes")
    assert next(each.fact.properties["value"] for each in stored(site) if each.fact.title == "rule.chief") == 5
    assert yaml.safe_load(site.command("export").stdout)["relations"]
    del folder.files[SITES]
    assert site.ingest(folder).errors == []


def test_a_name_is_freed_for_the_pack_by_a_migration(new_site):
    folder, head = library(), "extends: service-desk\nclasses: {Condition: {properties: {NAME: {}}}}\n"
    folder.files["ontology.yaml"] = head.replace("NAME", "at_most")
    folder.find("cond.card")["at_most"] = "two a year"
    site = new_site(folder)
    renamed = head.replace("NAME", "quota") + "version: 2\nmigrations:\n  2: "
    folder.files["ontology.yaml"] = renamed + "[{rename: Condition.at_most, to: quota}]"
    assert site.ingest(folder).errors == []
    folder.find("cond.card")["quota"] = folder.find("cond.card").pop("at_most")
    folder.files["ontology.yaml"] = renamed + "[]"
    folder.entity("qty.deposit", "Quantity", "Deposit paid", unit="CHF")
    folder.find("cond.deposit")["at_most"] = 50
    folder.relate("cond.deposit", "MEASURES", "qty.deposit", RULES)
    assert (site.ingest(folder).errors, flawed(site)) == ([], {})
