"""Review shows and keeps duties, values and bounds."""

import pytest

from agent.errors import Refusal
from tests.support.console import Visitor, replica, text
from tests.support.folders import RULES
from tests.support.reviews import propose, reviewer, rule, without
from tests.support.workshop import workshop

LEAVE = "Staff may take 25 days of annual leave."


def test_a_proposal_is_edited_into_a_value_only_if_it_fits(new_site):
    site = new_site(without(workshop(), "rule.leave", "exc.berlin"))
    (item,) = propose(site, rule("rule.leave", "permit", RULES, LEAVE, GOVERNS="act.order", APPLIES_TO="role.staff"))
    review = reviewer(site)
    edit = review.get(item).editable.replace("effect: permit", "effect: set\n  value: 25")
    with pytest.raises(Refusal, match="`set` governs a Quantity"):
        review.edit(item, edit, "As written.")
    edit = edit.replace("act.order", "qty.leave") + "- {from: rule.leave, type: REQUIRES, to: cond.long}\n"
    edit = edit.replace("relations:", "- {key: cond.long, type: Condition, name: Seniority, at_least: 5}\nrelations:")
    with pytest.raises(Refusal, match="needs a MEASURES relation"):
        review.edit(item, edit, "As written.")
    review.edit(item, edit + "- {from: cond.long, type: MEASURES, to: qty.tenure}\n", "As written.")

    shown = review.get(item)
    assert shown.item.summary == "“Staff” get 25 days as “Annual leave”, if “Years of service” is at least 5 years"
    assert "value: 25\n" in shown.editable and "at_least: 5\n" in shown.editable
    assert "at_least: 5}" in site.command("export").stdout
    page = text(Visitor(replica(site)).sign_in(site, "clerk", "admin").page("review/item", id=item))
    assert "Value 25 " in page and "At least 5 " in page
