"""A model that has failed the exam adds questions to the asker, and never an answer."""

from dataclasses import replace
from unittest import mock

import pytest

from agent.understanding import reading as local
from tests.support.chat_models import finding, may, plan, question, reading
from tests.support.folders import DIRECTOR, HELMED, MAY_LEND, films

HAND_OUT = "May I slide the treasures across the counter?"


@pytest.fixture(scope="module")
def desk(shared_library, model_server):
    with model_server.serving(shared_library, has_passed=False) as site:
        yield site


@pytest.fixture(scope="module")
def cinema(module_site, model_server):
    with model_server.serving(module_site(films()), has_passed=False) as site:
        yield site


def options(answer):
    return [each.key for each in answer.options]


def with_local_probability(probability):
    """The local match for lending, as if it had come out at this."""
    match_actions = local.match_actions

    def matching(*arguments):
        best = next(each for each in match_actions(*arguments) if each.key == "act.lend")
        return [replace(best, probability=probability)]

    return mock.patch.object(local, "match_actions", matching)


@pytest.mark.parametrize("text", [HAND_OUT, "Do I get in trouble for handing out tomes?"])
def test_an_action_that_only_the_model_finds_is_put_to_the_asker(desk, model, text):
    assert desk.ask(text, "clerk").outcome == "escalated"
    model.script(read=reading(may("act.lend")))
    asked = desk.ask(text, "clerk")
    assert (asked.outcome, options(asked)) == ("clarify", ["act.lend"])
    model.script(read="down")
    answer = desk.ask("", "clerk", follows=asked.trace_id, choice="act.lend")
    assert (answer.verdict, answer.question) == ("conditional", text)
    assert "Understood: role Clerk [G1], action “Lend rare books”" in answer.text


def test_agreeing_with_an_unsure_local_match_gives_no_verdict(desk, model):
    model.script(read=reading(may("act.lend")))
    with with_local_probability(0.45):
        answer = desk.ask("May I sell rare books?", "clerk", threshold=0)
    assert (answer.verdict, options(answer)) == (None, ["act.lend"])


def test_a_confirmed_action_of_someone_else_is_not_judged_by_the_askers_role(desk, model):
    model.script(read=reading(may("act.lend")))
    asked = desk.ask("Does a clerk get in trouble for handing out tomes?", "chief")
    answer = desk.ask("", "chief", follows=asked.trace_id, choice="act.lend")
    assert answer.outcome == "clarify" and "role.clerk" in options(answer)


def test_a_sure_local_reading_is_kept_and_a_less_sure_one_is_asked_about(desk, model):
    for said, offered in (
        (reading(may("act.shred")), ["act.lend", "act.shred"]),
        (reading(may()), ["act.lend"]),
    ):
        model.script(read=said)
        assert "action “Lend rare books”" in desk.ask(MAY_LEND, "clerk").text
        with with_local_probability(0.8):
            assert options(desk.ask(MAY_LEND, "clerk", threshold=0)) == offered


def test_an_invented_key_counts_for_nothing(desk, model):
    model.script(read=reading(may("act.burn")))
    assert desk.ask(HAND_OUT, "clerk").outcome == "escalated"


def test_a_condition_that_the_model_hears_is_asked_about_first_and_settles_nothing(desk, model):
    text = "They left some money and showed their pass. May I lend rare books?"
    for key, words, name in (
        ("cond.deposit", "left some money", "Deposit"),
        ("cond.card", "their pass", "Reader card"),
    ):
        model.script(read=reading(may("act.lend", stated=[(key, words, True)])))
        answer = desk.ask(text, "clerk")
        assert (answer.verdict, len(answer.conditions), name in answer.prompt) == ("conditional", 2, True)
    model.script(read=reading(may("act.lend", stated=[("cond.deposit", "a deposit", True)])))
    assert desk.ask("May I lend rare books without a deposit?", "clerk").verdict == "no"


def test_a_plan_that_only_the_model_has_is_run_once_the_asker_confirms_it(cinema, model):
    assert cinema.ask(HELMED).entities == []
    model.script(read=reading(question("lookup", plan=plan("film.lights", DIRECTOR))))
    asked = cinema.ask(HELMED)
    assert asked.outcome == "clarify" and "“Northern Lights” directed by …" in asked.text
    model.script(read="down")
    answer = cinema.ask("", follows=asked.trace_id, choice=options(asked)[0])
    assert [each.key for each in answer.entities] == ["ada"]
    assert "DIRECTED_BY" in cinema.audit(answer)["cypher"][0]["text"]


def test_a_local_plan_is_not_overruled(cinema, model):
    model.script(read=reading(question("lookup", plan=plan("film.lights", DIRECTOR))))
    assert [each.key for each in cinema.ask("Who edited Northern Lights?").entities] == ["bo"]


def test_it_is_shown_no_passage(desk, model):
    model.script(finding("18:30", lead="Never."))
    answer = desk.ask("When does the reading room close?", "clerk")
    assert (answer.text.startswith("The documents say"), len(model.requests)) == (True, 1)
