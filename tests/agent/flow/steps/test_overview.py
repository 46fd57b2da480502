"""The answer to "what may I do?", for a reading that is given to the flow directly."""

import random
import re

import pytest

from agent.domain.answers import MAX_REPLY_CHARACTERS, Question
from agent.domain.memory import TAKE_BACK, Inquiry, Intent
from agent.drafting.wording import messages
from agent.service.turns import Replayed
from tests.support.folders import BOARD, RULES, library
from tests.support.site import what_the_asker_gets

WHAT_MAY = "What may I do?"
SHRED = {"GOVERNS": "act.shred", "APPLIES_TO": "role.staff"}


def ask(site, person, text=WHAT_MAY, language="en", intent=(), threshold=None, **said):
    read = Intent(**{"kind": "may" if "action" in said else "what_may", "confidence": 0.95} | dict(intent))
    inquiry = Inquiry(text=text, text_language=language, language=language, intent=read, **said)
    question = Question(text, f"{person}@example.org", opens_ticket=False, threshold=threshold)
    return site.assistant.ask(question, Replayed(inquiry, "auditor@example.org"))


def reply(site, person, answer, text="", **options):
    return site.ask(text, person, follows=answer.trace_id, **options)


def places(answer):
    """The verdict under which each line stands, by the line's text."""
    headings = {messages(answer.language)[f"overview_{each}"]: each for each in ("yes", "conditional", "no")}
    groups = (block.splitlines() for block in answer.text.split("\n\n"))
    return {line[2:]: headings[first] for first, *lines in groups if first in headings for line in lines}


def by_name(answer):
    return {re.split(r" ?: | \[", line)[0]: verdict for line, verdict in places(answer).items()}


def with_shredding():
    folder = library()
    folder.rule("rule.shred", "permit", RULES, "Staff may shred catalogue cards.", **SHRED)
    return folder


@pytest.fixture(scope="module")
def shredding(module_site):
    return module_site(with_shredding())


def test_the_list_gives_each_verdict_with_its_rules_and_is_recorded(shredding):
    answer = ask(shredding, "clerk")
    assert answer.text == (
        "Understood: role Clerk.\n\n"
        "Allowed:\n• Shred catalogue cards [G1]\n\n"
        "Allowed under conditions:\n"
        "• Lend rare books: that is allowed only if “Reader card” and “Deposit” apply [G2][G3]. "
        "Blocked by the system in case of: Vault locked [G4].\n\n"
        "For anything that is not listed, please ask: it may or may not be allowed."
    )
    assert (answer.outcome, answer.verdict) == ("answered", None)
    assert [each.key for each in answer.entities] == ["act.shred", "act.lend"]
    assert {each.key for each in answer.conditions} == {"cond.card", "cond.deposit"}
    record = shredding.audit(answer)
    assert record["listed"] == {"act.lend": "conditional", "act.shred": "yes"}
    assert {each["tag"]: each.get("key") for each in record["facts"]}["G3"] == "exc.secured"
    assert record["gates"] and all(each["passed"] for each in record["gates"])


@pytest.mark.parametrize("language", ["de", "fr", "it"])
def test_the_list_is_in_the_askers_language(shredding, language):
    answer = ask(shredding, "clerk", language=language)
    assert sorted(places(answer).values()) == ["conditional", "yes"]
    assert answer.text.endswith(messages(language)["overview_rest"])


def test_what_was_stated_counts_is_shown_and_can_be_taken_back(shredding):
    answer = ask(shredding, "clerk", conditions={"cond.deposit": False})
    assert by_name(answer) == {"Shred catalogue cards": "yes", "Lend rare books": "no"}
    assert "Taken from what you said: “Deposit” does not apply." in answer.text
    assert [each.key for each in answer.entities] == ["act.shred"]
    assert reply(shredding, "clerk", answer, choice=TAKE_BACK).text == ask(shredding, "clerk").text


def test_a_stated_fault_blocks_its_action(shredding):
    answer = ask(shredding, "chief", intent={"faults": ("err.101",)})
    assert by_name(answer) == {"Shred catalogue cards": "yes", "Lend rare books": "no"}
    assert "not possible while “Vault locked” applies" in answer.text


def test_an_area_limits_the_list(shredding):
    answer = ask(shredding, "clerk", roles=("role.chief",), intent={"actions": ("act.lend",)})
    assert by_name(answer) == {"Lend rare books": "yes"}
    assert answer.text.startswith("Understood: role Chief librarian, only the area that you asked about.")


@pytest.mark.parametrize(("person", "intent"), [("nobody", {}), ("clerk", {"person": "Ada Unknown"})])
def test_without_a_role_it_is_asked_for_and_the_reply_gives_the_list(shredding, person, intent):
    asked = ask(shredding, person, intent=intent)
    assert (asked.outcome, [each.name for each in asked.options]) == ("clarify", ["Chief librarian", "Clerk", "Staff"])
    expected = ask(shredding, "chief").text
    assert reply(shredding, person, asked, choice="role.chief").text == expected
    assert reply(shredding, person, asked, "Chief librarian").text == expected


@pytest.mark.parametrize(
    "changes",
    [
        {"text": "What may I do from home?", "intent": {"additions": {"from home": "circumstance"}}},
        {"text": "What may I do while I see LIB-999?"},
        {"threshold": 0.99},
    ],
)
def test_no_list_is_given_where_no_single_yes_would_be(shredding, changes):
    answer = ask(shredding, "chief", **changes)
    assert (places(answer), answer.entities) == ({}, [])


def test_without_a_rule_for_the_subject_the_text_is_searched(new_site):
    folder = library()
    folder.entity("role.guest", "Role", "Guest")
    folder.state("docs/guests.md", "Guests may use the reading room and the lockers.")
    answer = ask(new_site(folder), "clerk", "What may guests use?", roles=("role.guest",))
    assert answer.retrieved[0] == "docs/guests.md"
    assert "the lockers" in answer.text and not places(answer)


def test_a_hidden_prohibition_and_a_conflict_look_like_no_rule(new_site, shared_library):
    hidden, conflicting = with_shredding(), with_shredding()
    hidden.rule("exc.secret", "forbid", BOARD, "Clerks no longer shred.", OVERRIDES="rule.shred")
    conflicting.rule("rule.keep", "forbid", RULES, "Staff must not shred catalogue cards.", **SHRED)
    without_rule = what_the_asker_gets(ask(shared_library, "clerk"))
    site = new_site(hidden)
    assert what_the_asker_gets(ask(site, "clerk")) == without_rule
    assert by_name(ask(site, "insider"))["Shred catalogue cards"] == "no"
    assert what_the_asker_gets(ask(new_site(conflicting), "clerk")) == without_rule


def test_unreviewed_text_leaves_an_action_open_for_those_whom_it_may_concern(new_site):
    folder, ban = with_shredding(), "Clerks must not shred catalogue cards."
    folder.state("docs/circular.md", ban)
    site = new_site(folder)
    answer = ask(site, "clerk")
    assert by_name(answer) == {"Lend rare books": "conditional"} and [e.key for e in answer.entities] == ["act.lend"]
    assert "nobody has reviewed:\n• Shred catalogue cards [G" in answer.text
    assert ban in [each.quote for each in answer.citations]
    assert by_name(ask(site, "chief"))["Shred catalogue cards"] == "yes"


def test_with_the_graph_down_it_hands_over(site):
    site.sql("UPDATE published SET projection = 'lost'")
    answer = ask(site, "clerk")
    assert (answer.outcome, answer.reason, answer.entities) == ("escalated", "graph_down", [])


def test_of_300_actions_a_bounded_number_is_worked_out_and_the_rest_is_counted(new_site):
    folder = library()
    for n in range(298):
        name = f"Open locker {n:03}" + " with the long brass key" * (7 if n >= 200 else 0)
        folder.entity(f"act.open{n}", "Action", name)
        links = {"GOVERNS": f"act.open{n}", "APPLIES_TO": "role.staff"}
        folder.rule(f"rule.open{n}", "permit", f"docs/lockers{n // 30}.md", f"Staff may open locker {n:03}.", **links)
    site = new_site(folder)
    answer = ask(site, "clerk")
    assert len(places(answer)) == len(site.audit(answer)["plan"]) == 30
    assert "Further actions that I have not gone through: 270." in answer.text
    long = ask(site, "clerk", intent={"actions": tuple(f"act.open{n}" for n in range(200, 225))})
    assert 10 < len(long.entities) < 25 and len(long.text) < MAX_REPLY_CHARACTERS
    assert f"not gone through: {25 - len(long.entities)}." in long.text


def test_each_actions_place_agrees_with_the_answer_to_its_own_question(clinic):
    def keys(kind):
        return sorted({row["key"] for row in clinic.sql("SELECT key FROM assertions WHERE type = %s", kind)})

    draw, seen = random.Random(16), set()
    subjects = [("carla.meier", {}), ("priya.nair", {}), ("nora.keller", {"intent": {"person": "Elif Demir"}})]
    subjects += [(person, {"roles": (draw.choice(keys("Role")),)}) for person in ("reto.caduff", "tom.wyss")]
    for person, said in subjects:
        said["conditions"] = {key: draw.random() < 0.5 for key in draw.sample(keys("Condition"), 3)}
        said["scopes"] = dict.fromkeys(filter(None, [draw.choice([None, *keys("InsuranceType")])]), True)
        overview = ask(clinic, person, **said)
        listed, lines = clinic.audit(overview)["listed"], places(overview)
        assert len(lines) == len(listed)
        assert {each.key for each in overview.entities} == {key for key in listed if listed[key] != "no"}
        for action in keys("Action"):
            single = ask(clinic, person, "May I do this?", action=action, **said)
            assert listed.get(action) == single.verdict, (person, said, action)
            if single.verdict:
                name = re.search("action “(.+?)”", single.text)[1]
                (line,) = [each for each in lines if re.match(rf"{re.escape(name)}(: | \[)", each)]
                assert lines[line] == single.verdict
                assert all(each.name in line for each in single.conditions)
                assert ("only when you act" in line) == ("only when you act" in single.text)
                seen |= {single.verdict, "only when you act" in line}
    assert seen == {"yes", "conditional", "no", True, False}
