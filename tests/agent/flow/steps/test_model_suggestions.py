"""A model's reading adds questions to the asker, and never a wrong answer."""

from dataclasses import replace
from unittest import mock

import pytest

from agent.understanding import reading as local
from tests.support.chat_models import plan, reading
from tests.support.folders import MAY_LEND, Folder

HAND_OUT = "May I hand out the precious tomes?"
ONTOLOGY = """
classes:
  Film: {properties: {year: {type: integer}}}
  Person: {}
  Reel: {identifier: 'REEL-\\d+'}
relations:
  DIRECTED_BY: {from: Film, to: Person, phrases: [directed by]}
  EDITED_BY: {from: Film, to: Person, phrases: [edited by]}
  HOLDS: {from: Reel, to: Film, phrases: [holds]}
"""
HELMED, DIRECTOR = "Who helmed Northern Lights?", ("DIRECTED_BY", True, "Person")


@pytest.fixture(scope="module")
def desk(shared_library, model_server):
    with model_server.serving(shared_library) as site:
        yield site


@pytest.fixture(scope="module")
def films(module_site, model_server):
    folder, source = Folder({"ontology.yaml": ONTOLOGY}), "docs/credits.md"
    folder.state(source, "The credits of the season.")
    folder.entity("film.lights", "Film", "Northern Lights", year=1999, source=source)
    folder.entity("reel.12", "Reel", "REEL-12", source=source)
    folder.relate("reel.12", "HOLDS", "film.lights", source)
    for key, name, relation in (("ada", "Ada Quill", "DIRECTED_BY"), ("bo", "Bo Marsh", "EDITED_BY")):
        folder.entity(key, "Person", name)
        folder.relate("film.lights", relation, key, source)
    for number in range(300):
        folder.entity(f"extra.{number}", "Person", f"Northern Extra{chr(97 + number % 26)}{chr(97 + number // 26)}")
    with model_server.serving(module_site(folder)) as site:
        yield site


def options(answer):
    return [each.key for each in answer.options]


def permission(action, words, **more):
    return reading("permission", [(action, words)], **more)


def with_local_probability(probability):
    """The local match for lending, as if it had come out at this."""
    match_actions = local.match_actions

    def matching(*arguments):
        best = next(each for each in match_actions(*arguments) if each.key == "act.lend")
        return [replace(best, probability=probability)]

    return mock.patch.object(local, "match_actions", matching)


@pytest.mark.parametrize(
    ("question", "words"),
    [(HAND_OUT, "hand out the precious tomes"), ("Do I get in trouble for handing out tomes?", "handing out tomes")],
)
def test_an_action_that_only_the_model_finds_is_put_to_the_asker(desk, model, question, words):
    assert desk.ask(question, "clerk").outcome == "escalated"
    model.script(read=permission("act.lend", words))
    asked = desk.ask(question, "clerk")
    assert (asked.outcome, options(asked)) == ("clarify", ["act.lend"])
    model.script(read="down")
    answer = desk.ask("", "clerk", follows=asked.trace_id, choice="act.lend")
    assert (answer.verdict, answer.question) == ("conditional", question)
    assert "Understood: role Clerk, action “Lend rare books”" in answer.text


def test_agreeing_with_an_unsure_local_match_gives_no_verdict(desk, model):
    model.script(read=permission("act.lend", "sell rare books"))
    with with_local_probability(0.45):
        answer = desk.ask("May I sell rare books?", "clerk", threshold=0)
    assert (answer.verdict, options(answer)) == (None, ["act.lend"])


def test_a_confirmed_action_of_someone_else_is_not_judged_by_the_askers_role(desk, model):
    model.script(read=permission("act.lend", "handing out tomes"))
    asked = desk.ask("Does a clerk get in trouble for handing out tomes?", "chief")
    answer = desk.ask("", "chief", follows=asked.trace_id, choice="act.lend")
    assert answer.outcome == "clarify" and "role.clerk" in options(answer)


def test_a_sure_local_reading_is_kept_and_a_less_sure_one_is_asked_about(desk, model):
    for said, offered in (
        (permission("act.shred", "lend rare books"), ["act.lend", "act.shred"]),
        (reading("permission"), ["act.lend"]),
    ):
        model.script(read=said)
        assert "action “Lend rare books”" in desk.ask(MAY_LEND, "clerk").text
        with with_local_probability(0.8):
            assert options(desk.ask(MAY_LEND, "clerk", threshold=0)) == offered


@pytest.mark.parametrize(
    ("said", "gate"),
    [(permission("act.burn", "hand out"), "matches_offered"), (permission("act.lend", "lend"), "words_in_question")],
)
def test_an_invented_key_or_proof_counts_for_nothing(desk, model, said, gate):
    model.script(read=said)
    answer = desk.ask(HAND_OUT, "clerk")
    assert answer.outcome == "escalated" and desk.audit(answer)["chat_model"]["reading"]["rejected"][gate]


def test_a_condition_that_the_model_hears_is_asked_about_first_and_settles_nothing(desk, model):
    question = "They left some money and showed their pass. May I lend rare books?"
    for key, words, name in (
        ("cond.deposit", "left some money", "Deposit"),
        ("cond.card", "their pass", "Reader card"),
    ):
        model.script(read=permission("act.lend", "lend rare books", conditions=[(key, words, True)]))
        answer = desk.ask(question, "clerk")
        assert (answer.verdict, len(answer.conditions), name in answer.prompt) == ("conditional", 2, True)
    model.script(read=permission("act.lend", "lend rare books", conditions=[("cond.deposit", "a deposit", True)]))
    assert desk.ask("May I lend rare books without a deposit?", "clerk").verdict == "no"


def test_a_plan_that_only_the_model_has_is_run_once_the_asker_confirms_it(films, model):
    assert films.ask(HELMED).entities == []
    model.script(read=reading("lookup", plan=plan("film.lights", DIRECTOR)))
    asked = films.ask(HELMED)
    assert asked.outcome == "clarify" and "“Northern Lights” directed by …" in asked.text
    assert model.requests[0].sent["candidates"] == {"Film": {"film.lights": "Northern Lights"}}
    model.script(read="down")
    answer = films.ask("", follows=asked.trace_id, choice=options(asked)[0])
    assert [each.key for each in answer.entities] == ["ada"]
    assert "DIRECTED_BY" in films.audit(answer)["cypher"][0]["text"]


def test_a_local_plan_is_not_overruled(films, model):
    model.script(read=reading("lookup", plan=plan("film.lights", DIRECTOR)))
    assert [each.key for each in films.ask("Who edited Northern Lights?").entities] == ["bo"]


def later_than(value):
    return [{"entity_class": "Film", "property": "year", "operator": ">", "value": value}]


@pytest.mark.parametrize(
    ("question", "proposed", "fault"),
    [
        (HELMED, plan("film.lights", ("HELMED_BY", True, "Person")), "the ontology has no Film HELMED_BY Person"),
        (HELMED, plan("film.lights", ("DIRECTED_BY", False, "Person")), "the ontology has no Person DIRECTED_BY"),
        (HELMED, plan("film.lights", ("X]-() DETACH DELETE n //", True, "Person")), "the ontology has no"),
        (HELMED, plan("film.secret", DIRECTOR), "film.secret is no candidate"),
        (HELMED, plan("film.lights", gives="property", property="budget"), "with the property budget"),
        (HELMED, plan("film.lights", DIRECTOR, filters=later_than("1990")), "does not say 1990"),
        (HELMED, plan("film.lights", DIRECTOR, filters=later_than("soon")), "must be a whole number"),
        ("Who helmed Northern Lights on REEL-13?", plan("film.lights", DIRECTOR), "unknown identifier"),
        ("Who helmed Northern Lights on REEL-12?", plan("film.lights", DIRECTOR), "leaves out reel.12"),
    ],
)
def test_a_plan_outside_the_ontology_or_the_question_is_not_run(films, model, question, proposed, fault):
    model.script(read=reading("lookup", plan=proposed))
    answer = films.ask(question)
    assert fault in films.audit(answer)["chat_model"]["reading"]["rejected"]["plan_in_ontology"][0]
    assert (answer.outcome, answer.entities) == ("escalated", [])
