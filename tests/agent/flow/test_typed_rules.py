"""Amounts, approvals, sites, duties, values and days, from a chat model's reading to the answer."""

from unittest import mock

import pytest

from agent.domain.answers import Question
from tests.support.chat_models import ScriptedModel, amount, check, may, reading
from tests.support.foundry import BOARD, LEAVE, SITES, foundry

ORDER, PARK = "May I order materials?", "May I park in the yard?"
HOW_MUCH, LEAVE_DAYS = "How much leave do I get?", may("qty.leave", kind="how_much")


class Desk:
    def __init__(self, site, model):
        self.site, self.model = site, model

    def ask(self, text, read, person="graz", after=None, checked=None):
        self.model.script(read=reading(read), checked=checked)
        return self.site.ask(text, person, follows=after and after.trace_id)

    def reply(self, answer, text="", choice=None, person="graz"):
        self.model.script()
        reply = self.site.ask(text, person, follows=answer.trace_id, choice=choice)
        assert self.model.requests == []
        return reply


@pytest.fixture(scope="module")
def desk(module_site):
    with ScriptedModel() as model, model.serving(module_site(foundry())) as site:
        yield Desk(site, model)


@pytest.fixture
def new_desk(site):
    with ScriptedModel() as model, model.serving(site):
        yield Desk(site, model)


def keys(items):
    return [each.key for each in items]


def order(words, value, kind="may", **more):
    return f"May I order materials for {words}?", may(
        "act.order", kind=kind, amounts=[amount("qty.order", words, value, **more)]
    )


@pytest.mark.parametrize(
    ("words", "value", "more", "verdict", "conditions"),
    [
        ("EUR 1000", 1000, {}, "yes", []),
        ("EUR 1000.01", 1000.01, {}, "conditional", ["cond.lead"]),
        ("20k", 20000, {}, "conditional", ["cond.lead"]),
        ("over 20000", 20000, {"relation": "more_than"}, "conditional", ["cond.finance", "cond.lead"]),
        ("about 990", 990, {"relation": "about"}, "conditional", ["cond.lead", "cond.medium", "cond.small"]),
    ],
)
def test_the_amount_chooses_the_tier(desk, words, value, more, verdict, conditions):
    answer = desk.ask(*order(words, value, **more))
    assert (answer.verdict, keys(answer.conditions)) == (verdict, conditions)


def test_the_outcome_leads_and_only_the_deciding_tier_is_quoted(desk):
    assert desk.ask(*order("EUR 8000", 8000)).text.splitlines() == [
        "Yes, but only with “The team lead's approval”.",
        "Understood: role Staff, action “Order materials”, Order value: EUR 8000.",
        "",
        "• A rule allows it: “Up to EUR 20,000, the team lead signs.” (Orders) [S1][G1]",
    ]


def test_a_rough_amount_is_shown_as_one(desk):
    assert "Order value: about EUR 45." in desk.ask(*order("some 45", 45, relation="about")).text


def test_a_number_that_the_asker_has_not_written_settles_nothing(desk):
    assert "cond.large" in keys(desk.ask(*order("EUR 80000", 800)).conditions)
    assert "cond.large" in keys(desk.ask(*order("over EUR 1000", 1000)).conditions)


def test_the_amount_is_asked_for_once_and_a_later_turn_says_what_changed(desk):
    tiers = desk.ask(ORDER, may("act.order"))
    assert tiers.text.splitlines()[:4] == [
        "Yes, but only in these cases:",
        "• Up to EUR 1,000",
        "• Over EUR 1,000 up to EUR 20,000, with “The team lead's approval”",
        "• Over EUR 20,000, with “Approval by Finance” and “The team lead's approval”",
    ]
    assert "Order value" in tiers.prompt and keys(tiers.options) == ["unknown", "why"]
    typed = desk.reply(tiers, "8'000")
    assert typed.text.splitlines()[1:] == ["Understood: Order value: EUR 8000.", "", "Sources as before: [G1]"]
    approved = desk.reply(typed, choice="yes")
    assert approved.verdict == "yes" and "signs" not in approved.text
    why = desk.reply(approved, choice="why")
    assert why.verdict == "yes" and "signs" in why.text and "role Staff" in why.text and "why" not in keys(why.options)


@pytest.mark.parametrize("currency", ["USD", None])
def test_another_currency_is_asked_back(desk, currency):
    asked = desk.ask(*order("900 dollars", 900, currency=currency))
    assert (asked.outcome, asked.verdict) == ("clarify", None) and "EUR" in asked.text
    assert desk.reply(asked, "CHF 850").outcome == "clarify"
    assert desk.reply(asked, "€ 850").verdict == "yes"
    assert "cond.large" in keys(desk.reply(asked, choice="unknown").conditions)


def test_who_must_approve(desk):
    large, small = (desk.ask(*order(f"EUR {value}", value, kind="approval")) for value in (30000, 300))
    assert (large.verdict, keys(large.entities)) == (None, ["team.finance", "role.lead"])
    assert (small.verdict, small.entities) == (None, []) and "no further approval" in small.text
    assert not any(each.text.startswith(("Yes", "No,")) for each in (large, small))


def test_a_duty_is_worded_as_one_and_names_whom_to_turn_to(desk):
    def must(value, *stated):
        read = may("act.bids", kind="must", amounts=[amount("qty.order", str(value), value)], stated=stated)
        return desk.ask(f"Do I need three bids for {value}, from the only supplier?", read)

    assert must(500).text.startswith("No, that is not required.")
    assert must(50000).text.startswith("Yes, unless “Sole supplier” applies.\nContact: Finance")
    waived = must(50000, ("cond.sole", "the only supplier", True))
    assert waived.verdict == "no" and "Contact" not in waived.text


@pytest.mark.parametrize(("action", "kind"), [("act.order", "must"), ("act.bids", "may")])
def test_the_kinds_never_answer_for_each_other(desk, action, kind):
    answer = desk.ask("Is it so?", may(action, kind=kind))
    assert (answer.outcome, answer.verdict) == ("escalated", None)


def test_the_profile_gives_the_site_and_the_years_and_the_answer_says_so(desk):
    lyon, graz = (desk.ask(HOW_MUCH, LEAVE_DAYS, person) for person in ("lyon", "graz"))
    assert (lyon.value.model_dump(), lyon.verdict, graz.value.amount) == ({"amount": 31, "unit": "days"}, None, 25)
    assert lyon.text.startswith("Annual leave: 31 days.") and "From your profile: Lyon, Years of service: " in lyon.text
    assert not any("2001" in str(each) or "Lyon'" in str(each) for each in desk.model.requests)


@pytest.mark.parametrize(("day", "days"), [("2021-06-14", 28), ("2021-06-15", 31)])
def test_years_of_service_are_counted_to_the_named_day(desk, day, days):
    read = may("qty.leave", kind="how_much", day={"words": day, "date": day})
    answer = desk.ask(f"How much leave did I have on {day}?", read, "lyon")
    assert answer.value.amount == days and f"on {day}" in answer.text


def test_the_question_outranks_the_profile_unless_that_is_more_exact(desk):
    def park(scope, words, person):
        return desk.ask(f"May I park in the yard in {words}?", may("act.park", stated=[(scope, words, True)]), person)

    assert park("site.lille", "Lille", "lyon").verdict == "no"
    assert park("site.france", "France", "lyon").verdict == "yes"
    assert keys(park("site.france", "France", "graz").conditions) == ["site.lille"]


@pytest.mark.parametrize(
    "read",
    [
        may("qty.leave", kind="how_much", stated=[("site.graz", "Graz", None)]),
        may("qty.leave", kind="how_much", amounts=[amount("qty.service", "later", None)]),
        may("qty.leave", kind="how_much", additions=[("circumstance", "in Madrid")]),
        may("qty.leave", kind="how_much", who="role"),
    ],
)
def test_the_profile_settles_nothing_that_the_question_puts_in_doubt(desk, read):
    answer = desk.ask("How much leave is there later, in Graz or in Madrid?", read, "lyon")
    answer = desk.reply(answer, choice="role.staff", person="lyon") if answer.outcome == "clarify" else answer
    assert (answer.verdict, answer.value) == ("conditional", None)


def test_who_may_is_not_about_the_askers_site(desk):
    assert keys(desk.ask("Who may park in the yard?", may("act.park", kind="who_may")).entities) == ["role.staff"]


def test_a_day_holds_until_the_question_is_put_without_it(desk):
    def leave(text, after=None, **read):
        return desk.ask(text, may("qty.leave", kind="how_much", continues=bool(after), **read), "lyon", after)

    then = leave("How much leave did I have in 2015?", day={"words": "in 2015", "date": "2015-07-01"})
    assert leave("Really, as staff?", then, restated="How much leave did staff have in 2015?").value.amount == 28
    assert leave("And today?", then, restated="How much leave do I have today?").value.amount == 31
    assert leave("How much leave did I have in 2015?", day={"words": "in 2015", "date": "2015"}).outcome == "clarify"


def test_an_approval_does_not_carry_over_to_another_amount(desk):
    approved = desk.reply(desk.ask(*order("EUR 8000", 8000)), choice="yes")
    text, read = order("EUR 19000", 19000)
    assert keys(desk.ask(text, read | {"continues": True}, after=approved).conditions) == ["cond.lead"]


def test_a_reviewed_duty_does_not_hold_a_permission_back(desk):
    text, read = order("EUR 30000", 30000)
    read["permission"]["additions"] = [{"kind": "detail", "words": "materials"}]
    assert desk.ask(text, read, checked=check(["Three bids"])).verdict == "conditional"
    assert any("Three bids" in str(each.sent) for each in desk.model.requests)


def test_an_open_value_gives_each_with_its_case(desk):
    answer = desk.ask(HOW_MUCH, LEAVE_DAYS, "new")
    assert (answer.verdict, answer.value, keys(answer.conditions)) == (
        "conditional",
        None,
        ["cond.veteran", "site.france"],
    )
    assert [line[:9] for line in answer.text.splitlines()[1:4]] == ["• 25 days", "• 28 days", "• 31 days"]


def test_the_site_is_asked_for_once(desk):
    answer = desk.ask(PARK, may("act.park"), "new")
    assert keys(answer.options)[:4] == ["site.lille", "site.lyon", "other", "unknown"]
    assert [desk.reply(answer, choice=key, person="new").verdict for key in ("site.lyon", "site.lille")] == [
        "yes",
        "no",
    ]


def test_nobody_gets_anothers_profile(desk):
    read = may("qty.leave", kind="how_much", who="person", name="Lea Martin")
    colleague = desk.ask("How much leave does Lea Martin get?", read)
    own = desk.ask(HOW_MUCH, LEAVE_DAYS, "lyon")
    shared = desk.site.assistant.ask(Question("", "lyon@example.org", follows=own.trace_id, for_everyone=True))
    for answer in (colleague, shared):
        assert (answer.verdict, answer.value) == ("conditional", None) and "profile" not in answer.text


def test_it_does_not_open_with_yes_when_what_was_said_points_to_no(desk):
    read = may("act.order", stated=[("cond.lead", "My lead refused", False)])
    answer = desk.ask(f"My lead refused. {ORDER}", read)
    assert answer.verdict == "conditional" and answer.text.startswith("That is allowed only if “Up to EUR 1,000”")


def test_text_on_what_the_question_adds_holds_a_value_back(new_desk):
    folder = foundry()
    folder.state(LEAVE, "On night shifts, annual leave is only 22 days.")
    new_desk.site.ingest(folder)
    read = may("qty.leave", kind="how_much", additions=[("circumstance", "on night shifts")])
    answer = new_desk.ask("How much leave do I get on night shifts?", read, checked=check(["22 days"]))
    assert answer.value is None and "22 days" in answer.text


def test_what_is_hidden_takes_back_a_yes_and_is_absent_for_a_value(new_desk):
    folder = foundry()
    folder.entity("site.south", "Scope", "Southern region", dimension="site", source=BOARD)
    folder.entity("cond.frozen", "Condition", "Frozen amounts", at_least=700, source=BOARD)
    folder.relate("site.lyon", "PART_OF", "site.south", BOARD)
    folder.relate("cond.frozen", "MEASURES", "qty.order", BOARD)
    freeze = {"OVERRIDES": "rule.small", "REQUIRES": "cond.frozen", "LIMITED_TO": "site.south"}
    folder.rule("exc.freeze", "forbid", BOARD, "The south orders nothing from EUR 700.", **freeze)
    folder.rule("exc.cut", "set", BOARD, "Leave is cut to 20 days.", OVERRIDES="rule.leave", LIMITED_TO="site.graz")
    folder.find("exc.cut")["value"] = 20
    assert new_desk.site.ingest(folder).errors == []
    asked = (("lyon", 800), ("lyon", 600), ("graz", 800))
    answers = [new_desk.ask(*order(f"EUR {value}", value), person) for person, value in asked]
    assert [each.verdict or each.reason for each in answers] == ["no_evidence", "yes", "yes"]
    assert new_desk.ask(HOW_MUCH, LEAVE_DAYS).value.amount == 25


def test_a_stale_part_of_holds_back_only_those_whom_it_places(new_desk):
    folder = foundry()
    for relation in (each for each in folder.relations if each["type"] == "PART_OF"):
        relation["quote"] = "The French sites are Lyon and Lille."
    new_desk.site.ingest(folder)
    folder.files[SITES] = folder.files[SITES].replace("Lyon and Lille", "Nantes and Lille")
    new_desk.site.ingest(folder)
    lyon, graz = (new_desk.ask(HOW_MUCH, LEAVE_DAYS, person) for person in ("lyon", "graz"))
    assert (lyon.reason, graz.value.amount) == ("doubtful", 25)


def test_a_stale_exception_may_now_be_for_any_site(new_desk):
    folder = foundry()
    new_desk.site.ingest(folder)
    folder.files[LEAVE] = folder.files[LEAVE].replace("In France it is", "In France and Graz it is")
    folder.state(SITES, "Annual leave is 25 days.")
    for fact in (
        each for each in (*folder.entities, *folder.relations) if "rule.leave" in (each.get("key"), each.get("from"))
    ):
        fact["source"] = SITES
    new_desk.site.ingest(folder)
    assert new_desk.ask(HOW_MUCH, LEAVE_DAYS).reason == "doubtful"


def test_a_hidden_scope_of_the_askers_counts_against_a_yes(new_desk):
    folder = foundry()
    folder.files["people.csv"] = folder.files["people.csv"].replace("site.graz", "site.graz|site.lab")
    folder.entity("site.lab", "Scope", "Secret laboratory", dimension="site", source=BOARD)
    folder.rule(
        "exc.lab", "forbid", BOARD, "The laboratory orders nothing.", OVERRIDES="rule.small", LIMITED_TO="site.lab"
    )
    new_desk.site.ingest(folder)
    answers = [new_desk.ask(*order("EUR 50", 50), person) for person in ("graz", "lyon")]
    assert [each.verdict or each.reason for each in answers] == ["no_evidence", "yes"]


def test_an_unmarked_approval_is_not_denied(new_desk):
    folder = foundry()
    folder.relations = [each for each in folder.relations if each["from"] != "cond.lead"]
    new_desk.site.ingest(folder)
    assert new_desk.ask(*order("EUR 8000", 8000, kind="approval")).text.startswith("That is allowed only if")


def test_a_list_names_every_tier_though_a_shorter_description_does_without(new_desk):
    folder = foundry()
    folder.relations = [each for each in folder.relations if each["to"] != "cond.lead"]
    new_desk.site.ingest(folder)
    answer = new_desk.ask("What may I do?", may(kind="what_may"), "lyon")
    tiers = "Up to EUR 1,000; Over EUR 1,000 up to EUR 20,000; Over EUR 20,000, with “Approval by Finance”"
    assert f"• Order materials: {tiers} [" in answer.text


def test_without_a_model_an_amount_that_may_be_of_something_else_is_asked_for(new_site):
    site = new_site(foundry())
    asked = site.ask("My budget is EUR 30000. May I order materials?", "graz")
    assert asked.outcome == "clarify" and "Order value" in asked.prompt
    assert site.ask("400", "graz", follows=asked.trace_id).verdict == "yes"


def test_without_a_model_a_rule_that_only_the_search_finds_is_confirmed_before_it_names_approvers(new_site):
    folder = foundry()
    folder.entity("act.visit", "Action", "Fremdzutritt")
    visits = "Visitors may be shown round the melting shop only with the approval of the team lead."
    links = {"GOVERNS": "act.visit", "APPLIES_TO": "role.staff", "REQUIRES": "cond.lead"}
    folder.rule("rule.x", "permit", "docs/hall.md", visits, **links)
    site = new_site(folder)
    with mock.patch("agent.understanding.reading.match_actions", return_value=[]):
        asked = site.ask("Whose approval do I need to show visitors round the melting shop?", "graz")
    assert (asked.outcome, keys(asked.options)) == ("clarify", ["act.visit"])
    assert keys(site.ask("yes", "graz", follows=asked.trace_id).entities) == ["role.lead"]
