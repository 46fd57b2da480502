"""What someone with two roles is told."""

import pytest

from tests.support.folders import EXCEPTIONS, MAY_LEND, RULES, library

MAY_SHRED = "May I shred catalogue cards?"


@pytest.fixture(scope="module")
def site(module_site):
    folder = library()
    folder.files["people.csv"] += "wide@example.org,role.staff|role.clerk,,en\n"
    folder.rule("rule.shred", "permit", RULES, "Staff may shred cards.", GOVERNS="act.shred", APPLIES_TO="role.staff")
    folder.rule(
        "exc.clerks", "forbid", EXCEPTIONS, "Clerks never shred.", OVERRIDES="rule.shred", APPLIES_TO="role.clerk"
    )
    return module_site(folder)


def test_a_permission_of_one_role_is_said_to_hold_in_that_role_alone(site):
    answer = site.ask(MAY_LEND, "both")
    assert answer.verdict == "yes" and "only when you act in the role Chief librarian." in answer.text
    assert "only when you act" not in site.ask(MAY_LEND, "chief").text


@pytest.mark.parametrize("person", ["both", "wide"])
def test_a_second_role_does_not_lift_an_exception_to_the_rule_that_permits(site, person):
    answer = site.ask(MAY_SHRED, person)
    assert answer.verdict == "no" and "Clerks never shred." in answer.text
