"""The scorer of extraction forgives names and form, and nothing that would change an answer."""

import pytest

from agent.documents.report import IngestReport
from agent.domain.written_facts import entities_in
from agent.evaluation.alignment import align
from agent.evaluation.extraction import read_reviewed
from agent.evaluation.rule_scores import RuleScores, RuleSide
from connectors.sources.folder import list_folder
from graph_schema.facts import Entity, Relation
from tests.support.folders import MACHINERY


@pytest.fixture(scope="module")
def reviewed():
    return read_reviewed(list_folder(MACHINERY), IngestReport())


def scores(facts, reviewed):
    """The proposals get other keys, and their actions other names."""
    renamed = [
        each.model_copy(
            update={"key": f"p.{each.key}"}
            | ({"name": "?", "aliases": (), "labels": {}} if each.type == "Action" else {})
            if isinstance(each, Entity)
            else {"origin": f"p.{each.origin}", "target": f"p.{each.target}"}
        )
        for each in facts
    ]
    ours, theirs = RuleSide(renamed), RuleSide(reviewed.facts)
    terms = (
        [e for e in entities_in(own) if e.type in ("Role", "Action", "Quantity", "Scope", "Team")]
        for own in (renamed, reviewed.facts)
    )
    found = RuleScores(ours, theirs, align(*terms, ours.rules, theirs.rules), reviewed.scopes)
    return [(len(each.wrong), len(each.missed), len(each.unlabelled)) for each in (found.rules, found.exceptions)]


def changed(facts, title, **update):
    """Without the fact, if nothing is to be changed in it."""
    (old,) = (each for each in facts if each.title.startswith(title) and (" " in title or each.title == title))
    return [each.model_copy(update=update) if each is old else each for each in facts if update or each is not old]


def test_the_same_rules_under_other_names_are_all_right(reviewed):
    assert scores(reviewed.facts, reviewed) == [(0, 0, 0), (0, 0, 0)]


@pytest.mark.parametrize(
    ("title", "update"),
    [
        ("rule.phone", {"properties": {"effect": "forbid"}}),
        ("rule.meal-service", {"properties": {"effect": "set", "value": 39.0}}),
        ("rule.order-apprentice APPLIES_TO", {"target": "role.sales"}),
        ("rule.sabbatical REQUIRES cond.ok-head", {}),
        ("rule.sidejob REQUIRES", {"target": "cond.ok-head"}),
        ("rule.forklift-production REQUIRES", {}),
        ("cond.order-to-500", {"properties": {"at_most": 600.0}}),
        ("rule.vacation-apprentice LIMITED_TO", {"target": "site.stuttgart"}),
    ],
)
def test_a_rule_that_would_answer_otherwise_is_wrong_and_missed(reviewed, title, update):
    (wrong, missed, _), _ = scores(changed(reviewed.facts, title, **update), reviewed)
    assert (wrong, missed) == (1, 1)


def test_an_exception_needs_its_conditions_and_all_its_targets(reviewed):
    assert scores(changed(reviewed.facts, "exc.usb-service REQUIRES"), reviewed)[1] == (1, 1, 0)
    assert scores(changed(reviewed.facts, "exc.gift-tender OVERRIDES rule.gift-2"), reviewed)[1] == (0, 1, 0)
    assert scores(changed(reviewed.facts, "exc.hotel-fair OVERRIDES", target="rule.meal"), reviewed)[1] == (1, 1, 0)


def test_a_rule_on_something_that_the_labels_leave_out_is_counted_apart(reviewed):
    own = {"source": "docs/it/acceptable-use.md"}
    further = [
        Entity(key="act.sing", type="Action", name="Sing"),
        Entity(
            key="rule.sing", type="Rule", name="Sing", quote="You may sing.", properties={"effect": "permit"}, **own
        ),
        Relation(origin="rule.sing", type="GOVERNS", target="act.sing", **own),
        Relation(origin="rule.sing", type="APPLIES_TO", target="role.employee", **own),
    ]
    assert scores([*reviewed.facts, *further], reviewed) == [(0, 0, 1), (0, 0, 0)]
