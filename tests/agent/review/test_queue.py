"""One item for each decision, in the order of what employees ask."""

import json

import pytest

from agent.domain.review_items import EXTRACTED
from agent.errors import Refusal
from agent.stores.audit.erasure import erase_person
from tests.support.folders import BOARD, MAY_LEND
from tests.support.reviews import (
    KEYS,
    KEYS_TEXT,
    candidate,
    key_proposals,
    propose,
    reviewer,
    rule,
    secured,
    unexcepted,
)

ANNEX, HAULING = "docs/annex.md", "Hauliers may shred catalogue cards."
FAULT = "“LIB-202” means “Key jammed”; “Key jammed” blocks “Open the vault”; “Key jammed” is resolved by “Oil the lock”"


@pytest.fixture(scope="module")
def house(module_site):
    folder = unexcepted()
    folder.files[KEYS] = KEYS_TEXT
    folder.state(ANNEX, HAULING)
    return module_site(folder)


@pytest.fixture
def ids(house):
    """Of the proposals, by what they are."""
    made = key_proposals()
    yield dict(zip(made, propose(house, *made.values()), strict=True))
    with reviewer(house).view() as view:
        decided = list(view.decisions)
    if decided:
        reviewer(house).undo(decided)
    house.sql("DELETE FROM proposals")


def contents(review):
    """Of the proposals. What is new with one is not its content: another may have brought that."""
    proposals = (item for item in review.items() if item.kind in EXTRACTED)
    return {item.id: (item.kind, item.summary, item.facts, item.doubts) for item in proposals}


def test_sixteen_proposals_are_six_decisions(house, ids):
    assert [(item.summary, [part.summary for part in item.parts]) for item in reviewer(house).items()] == [
        ("“Porter” counts as “Staff”", ["new role “Porter”"]),
        ("“Porter” may “Carry keys”", ["new action “Carry keys”", "new role “Porter”"]),
        ("“Porter” may not “Copy keys”", ["new action “Copy keys”", "new role “Porter”"]),
        ("As an exception, “Porter” may “Copy keys”, if “Escort”", ["new condition “Escort”"]),
        ("“Porter” may not “Open the vault”", ["new action “Open the vault”", "new role “Porter”"]),
        (
            FAULT,
            [
                "new error code “LIB-202”",
                "new system state “Key jammed”",
                "new action “Open the vault”",
                "new procedure “Oil the lock”",
            ],
        ),
    ]


def test_a_decision_and_its_undoing_leave_all_other_items_as_they_are(house, ids):
    # Its document comes first by name, which must not make its word the role's name.
    haulier = candidate("alias", ANNEX, HAULING, {"key": "role.porter", "type": "Role", "name": "Haulier"})
    hauling = rule("rule.haul", "permit", ANNEX, HAULING, GOVERNS="act.shred", APPLIES_TO="role.porter")
    review, (_, hauling_id) = reviewer(house), propose(house, haulier, hauling)
    before = contents(review)
    assert [each.summary for each in review.get(hauling_id).item.parts] == [
        "new role “Porter”",
        "new name “Haulier” for “Porter”",
    ]
    (fault,) = (key for key, (_, summary, *_) in before.items() if summary == FAULT)
    for key in (ids["ban"], hauling_id, fault):
        for state, decide in (("approved", review.approve), ("rejected", review.reject)):
            decide([key], "As written.")
            assert contents(review) == {other: each for other, each in before.items() if other != key}
            assert [each.id for each in review.items(state)] == [key]
            review.undo([key])
            assert (contents(review), review.items(state)) == (before, [])


def test_what_came_along_stays_while_another_rule_needs_it(house, ids):
    review = reviewer(house)
    review.reject([ids["carry"]], "A misreading.")
    assert set(review.approve([ids["ban"]]).ids) == {ids["ban"], ids["copy"], ids["porter"]}
    assert [each.summary for each in review.get(ids["open"]).item.parts] == ["new action “Open the vault”"]
    review.approve([ids["open"]])
    assert set(review.undo([ids["ban"]]).ids) == {ids["ban"], ids["copy"]}
    assert house.ask("May a porter open the vault?", "clerk", opens_ticket=False).verdict == "no"


def test_a_sentence_is_no_second_item_while_an_exception_is_proposed_from_it(house, ids):
    review = reviewer(house)
    review.approve([ids["ban"]])
    sentence = review.get(ids["escorted"]).item.quote
    assert [item.kind for item in review.items() if item.quote == sentence] == ["exception"]
    review.reject([ids["escorted"]], "A misreading.")
    assert [item.kind for item in review.items() if item.quote == sentence] == ["restriction"]


def test_a_group_is_edited_and_undone_as_one(house, ids):
    review = reviewer(house)
    before, fault = contents(review), review.items()[-1].id
    text = review.get(fault).editable
    review.edit(fault, text[: text.index("- from: state.jammed\n  type: RESOLVED_BY")])
    (edited,) = review.items("edited")
    assert (edited.id, [fact.type for fact in edited.facts]) == (fault, ["INDICATES", "BLOCKS"])
    assert contents(review).keys() == before.keys() - {fault}
    review.undo([fault])
    assert (contents(review), review.items("approved")) == (before, [])


def test_the_command_line_names_what_comes_along_and_still_reaches_each_proposal(house, ids):
    def command(*arguments):
        result = house.command("review", *arguments)
        return result.stdout + result.stderr

    listed = command("list")
    assert "With new action “Copy keys”, new role “Porter”" in listed and "\n6 proposed.\n" in listed
    assert "Check this: The table does not say" in listed and ids["porter"] not in listed
    assert f"{ids['porter']} new role “Porter”" in command("show", ids["ban"])
    assert len(json.loads(house.command("review", "list", "--kind", "entity", "--json").stdout)) == 8
    assert f"{ids['ban']} rule “Porter” may not “Copy keys”" in command("approve", ids["escorted"])
    with pytest.raises(Refusal, match="Reject this instead"):
        reviewer(house).dismiss([ids["ban"]])
    assert command("merge", ids["porter"], "role.clerk").startswith("Merged: 1.")
    command("undo", ids["porter"])
    assert command("approve", "--all").startswith("Approved: 6.")


def test_what_employees_ask_comes_first_as_far_as_the_reviewer_may_know_of_it(house, ids):
    room = {"key": "module.room", "type": "Module", "name": "Reading room"}
    hours = candidate("entity", "docs/hours.md", "The reading room closes at 18:30 on weekdays.", room)
    held_back, answered = propose(house, secured(), hours)

    def asked(person):
        return [(item.id, item.asked) for item in reviewer(house, person).items() if item.asked]

    house.ask(MAY_LEND, "clerk", opens_ticket=False)
    assert asked("clerk") == []
    assert house.ask(MAY_LEND, "clerk").verdict is None
    for _ in range(2):
        assert house.ask("When does the reading room close?", "chief").outcome == "answered"
    first, second, *_ = reviewer(house).items()
    assert [(each.id, each.asked) for each in (first, second)] == [(held_back, 1), (answered, 2)]

    before = reviewer(house).items()
    answer = house.ask("Must porters copy keys, and what is the budget for new maps?", "insider")
    assert {BOARD, KEYS} <= set(answer.retrieved)
    assert reviewer(house).items() == before
    assert (ids["ban"], 1) in asked("chief")


def test_a_name_that_an_asker_confirmed_is_an_item_but_not_for_a_decision_in_bulk(house, ids):
    review, links = reviewer(house), {"GOVERNS": "act.shred", "APPLIES_TO": "role.staff"}
    review.approve(propose(house, rule("rule.haul", "permit", ANNEX, HAULING, **links)))
    asked = house.ask("May I shred index cards?", "both")
    house.ask("", "both", follows=asked.trace_id, choice=asked.options[0].key)
    assert house.command("review", "approve", "--all", "--kind", "alias").stdout.startswith("Approved: 0.")
    (item,) = review.items(kinds=["alias"])
    assert item.summary == "Action “Shred catalogue cards”, also called “shred index cards”"
    erase_person(house.runtime.database, "both@example.org", "Asked for it", "admin")
    assert review.items(kinds=["alias"]) == []
