"""The flow acts on the reading of a model that has passed the exam, once each claim in it is checked."""

import json

import pytest

from agent.console.replay import replay
from agent.conversation.model_moves import conversation_for_model
from agent.domain.memory import Memory
from agent.domain.people import Person
from agent.stores.audit.search import Auditor
from agent.stores.snapshot import open_snapshot
from agent.understanding.lexicon import Lexicon
from tests.support.chat_models import finding, may, plan, question, reading
from tests.support.folders import BOARD, DIRECTOR, HELMED, MAY_LEND, RULES, Folder, films, library

HAND_OUT = "May I hand out the precious tomes?"
PAID = "They left some money and showed their pass. May I hand out the tomes?"
DEPOSIT, CARD = ("cond.deposit", "left some money", True), ("cond.card", "showed their pass", True)
GONE = {"stated": [{"key": "err.101", "words": "it is gone now", "holds": False}]}
HOURS = "When does the reading room close?"
PEOPLE = """email,name,roles,groups
clerk@example.org,Ann Clerk,role.clerk,
chief@example.org,Zoë Groß,role.chief,board
visitor@example.org,Vic Tor,,
twin1@example.org,Kim Lee,role.clerk,
twin2@example.org,Kim Lee,role.chief,
"""


def with_shredding():
    folder = library()
    folder.files["people.csv"] = PEOPLE
    quote = "Staff may shred catalogue cards."
    folder.rule("rule.shred", "permit", RULES, quote, GOVERNS="act.shred", APPLIES_TO="role.staff")
    return folder


@pytest.fixture(scope="module")
def desk(module_site, model_server):
    with model_server.serving(module_site(with_shredding())) as site:
        yield site


@pytest.fixture(scope="module")
def cinema(module_site, model_server):
    with model_server.serving(module_site(films())) as site:
        yield site


@pytest.fixture
def say(desk, model, request):
    """Says something as the clerk, in the test's own conversation, which the model reads as given."""

    def saying(text, *questions, findings=(), **more):
        model.script(*findings, read=reading(*questions, **more))
        return desk.ask(text, "clerk", conversation=request.node.name)

    return saying


def options(answer):
    return [each.key for each in answer.options]


def test_an_action_and_conditions_in_other_words_give_the_verdict(say):
    answer = say(PAID, may("act.lend", stated=[DEPOSIT, CARD]))
    assert (answer.verdict, answer.question, answer.confidence) == ("yes", PAID, 0.95)
    assert "action “Lend rare books”" in answer.text and "“Deposit” and “Reader card” apply" in answer.text


def test_one_click_takes_back_what_was_taken_from_the_asker(desk, say):
    answer = say(PAID, may("act.lend", stated=[DEPOSIT, CARD]))
    assert options(answer) == ["take_back", "why"]
    again = desk.ask("", "clerk", follows=answer.trace_id, choice="take_back")
    assert (again.verdict, len(again.conditions), "take_back" in options(again)) == ("conditional", 2, False)


def test_later_messages_settle_and_take_back_single_conditions(say):
    say(HAND_OUT, may("act.lend"))
    paid = say("they left some money", may("act.lend", stated=[DEPOSIT], continues=True))
    assert ([each.key for each in paid.conditions], paid.question) == (
        ["cond.card"],
        f"{HAND_OUT} they left some money",
    )
    assert say("and showed their pass", may("act.lend", stated=[CARD], continues=True)).verdict == "yes"
    doubt = [("cond.deposit", "not sure about the money", None)]
    unsure = say("wait, not sure about the money", may("act.lend", stated=doubt, continues=True))
    assert [each.key for each in unsure.conditions] == ["cond.deposit"]
    assert len(say(MAY_LEND, may("act.lend")).conditions) == 2


@pytest.mark.parametrize(
    "stated",
    [
        [("cond.deposit", "paid a deposit", True), CARD],
        [("cond.deposit", "", True), CARD],
        [("cond.bond", "left some money", True), CARD],
        [DEPOSIT, ("cond.deposit", "left some money", False), CARD],
    ],
    ids=["invented words", "no words", "invented key", "both ways"],
)
def test_a_condition_without_proof_stays_open(say, stated):
    assert [each.key for each in say(PAID, may("act.lend", stated=stated)).conditions] == ["cond.deposit"]


@pytest.mark.parametrize("actions", [[], ["act.burn"], ["role.clerk"]])
def test_without_a_real_action_there_is_no_verdict_and_no_rule_is_quoted_for_one(say, actions):
    answer = say(MAY_LEND, may(*actions), findings=[finding("The chief may lend", lead="Yes.")])
    assert (answer.outcome, answer.verdict) == ("escalated", None)


def test_two_readings_are_asked_about_and_both_can_be_meant(say):
    asked = say("May I get rid of these?", may("act.lend", "act.shred"))
    assert (asked.outcome, options(asked)) == ("clarify", ["act.lend", "act.shred"])
    both = (may(key, continues=True, restated=f"May I {key[4:]} them?") for key in options(asked))
    answer = say("both", *both)
    assert (answer.outcome, answer.verdict, len(answer.conditions)) == ("answered", None, 2)
    assert answer.text.index("only if") < answer.text.index("“May I shred them?”\nYes, that is allowed")


def test_an_unsure_reading_is_put_to_the_asker(desk, say):
    asked = say(HAND_OUT, may("act.lend", confidence=0.5))
    assert (asked.outcome, options(asked)) == ("clarify", ["act.lend"])
    assert desk.ask("", "clerk", follows=asked.trace_id, choice="act.lend").verdict == "conditional"


def test_a_correction_changes_the_action(say):
    say("May I get rid of these?", may("act.lend"))
    answer = say("no, I meant shredding", may("act.shred", continues=True, restated="May I shred these?"))
    assert (answer.verdict, answer.question) == ("yes", "May I shred these?")


def test_two_questions_get_two_answers_whose_tags_do_not_collide(desk, say):
    found = [finding("18:30", lead="At 18:30.")]
    answer = say("Shred? And closing?", may("act.shred", restated="Shred?"), question(restated=HOURS), findings=found)
    assert answer.verdict == "yes" and "At 18:30. [S2]" in answer.text
    assert {each.tag: each.document for each in answer.citations if each.tag[0] == "S"} == {
        "S1": RULES,
        "S2": "docs/hours.md",
    }
    record = desk.audit(answer)
    assert [record["question"], record["other_questions"][0]["question"]] == ["Shred?", HOURS]
    assert set(record["filing"]["documents"]) == {RULES, "docs/hours.md"} and answer.question == "Shred? And closing?"


def test_a_question_of_two_that_has_no_answer_is_named_and_can_be_handed_over(desk, say):
    answer = say("Shred? And wifi?", may("act.shred", restated="Shred?"), question(restated="Is there wifi?"))
    assert (answer.outcome, options(answer)) == ("answered", ["human"])
    assert "“Is there wifi?”\nI found no reliable answer" in answer.text
    assert desk.ask("", "clerk", follows=answer.trace_id, choice="human").ticket


def test_a_yes_does_not_stand_for_a_second_permission_that_has_no_verdict(say):
    assert say("Shred? Sell?", may("act.shred", restated="Shred?"), may(restated="Sell?")).verdict is None


def test_a_doubt_gets_the_grounds_again_and_after_a_hand_over_no_second_ticket(say):
    say(PAID, may("act.lend", stated=[("cond.deposit", "left some money", False)]))
    again = say("and that is certain?", move="doubts")
    assert again.verdict == "no" and "Clerk counts as Staff" in again.text and "worked this out again" in again.text
    ticket = say("Is there wifi?").ticket
    assert say("are you sure?", move="doubts").ticket.id == ticket.id


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("Zoë Groß", "yes"), ("zoe gross", "yes"), ("Ann", "conditional"), ("Kim Lee", None), ("Al", None)],
)
def test_a_named_colleague_is_judged_by_their_role_if_the_name_is_one_persons(say, model, name, verdict):
    answer = say(f"May {name} lend rare books?", may("act.lend", who="person", name=name))
    assert (answer.verdict, answer.outcome) == (verdict, "answered" if verdict else "clarify")
    assert not verdict or f"Understood: “{name}”, role" in answer.text
    assert "example.org" not in json.dumps(model.requests[0].body)


def test_what_was_said_of_one_person_does_not_hold_for_the_next(say):
    assert say(PAID, may("act.lend", stated=[DEPOSIT, CARD])).verdict == "yes"
    assert say("and Ann?", may("act.lend", who="person", name="Ann", continues=True)).verdict == "conditional"


@pytest.mark.parametrize(
    ("amount", "verdict"), [("CHF 150", "yes"), ("CHF 900", "conditional"), ("CHF 1,500", "conditional")]
)
def test_a_bound_stays_open_if_the_amount_does_not_bear_the_model_out(new_site, model, amount, verdict):
    folder = library()
    folder.entity("act.refund", "Action", "Refund a fee")
    folder.entity("cond.small", "Condition", "Refund of at most CHF 200")
    links = {"GOVERNS": "act.refund", "APPLIES_TO": "role.staff", "REQUIRES": "cond.small"}
    folder.rule("rule.refund", "permit", RULES, "Staff may refund up to CHF 200.", **links)
    model.script(read=reading(may("act.refund", stated=[("cond.small", amount, True)]), language="de"))
    with model.serving(new_site(folder)) as site:
        assert site.ask(f"Darf ich {amount} zurückzahlen?", "clerk").verdict == verdict


def test_another_role_is_judged_and_an_unknown_one_asked_about(say):
    assert say("May the boss lend them?", may("act.lend", who="role", roles=["role.chief"])).verdict == "yes"
    assert say("May a cleaner shred cards?", may("act.shred", who="role")).outcome == "clarify"
    who = say("Who gets to hand out tomes?", may("act.lend", kind="who_may"))
    assert who.verdict is None and "role.chief" in [each.key for each in who.entities]


def test_a_fault_blocks_whether_or_not_the_model_has_noticed_its_code(say):
    stated = [DEPOSIT, CARD]
    assert say(f"{PAID} The screen shows LIB-101.", may("act.lend", stated=stated)).verdict == "no"


def test_what_was_said_holds_across_a_question_of_another_kind_and_after_an_outage(desk, model, say, request):
    model.script(read="down")
    assert desk.ask(f"The screen shows LIB-101. {MAY_LEND}", "clerk", conversation=request.node.name).verdict == "no"
    chief = may("act.lend", who="role", roles=["role.chief"], continues=True)
    assert say("and the chief?", chief).verdict == "no"
    say("who fixes that?", question(continues=True))
    assert say("may she lend meanwhile?", chief).verdict == "no"
    assert say("it is gone now", chief | {"permission": chief["permission"] | GONE}).verdict == "yes"


def test_an_unknown_code_is_neither_restated_away_nor_taken_for_its_neighbour(say):
    shred = may("act.shred", restated="May I shred?")
    assert say("The screen shows LIB-999. May I shred? Any wifi?", shred, question(restated="Wifi?")).verdict is None
    for text in ("I see LIB-110. Any idea?", "I see error 110. Any idea?"):
        answer = say(text, question("fault", restated="What does LIB-101 mean?", entities=["err.101"]))
        assert (answer.outcome, answer.question) == ("escalated", text)


def test_words_that_the_asker_has_not_written_are_not_shown_as_theirs(say):
    invented = "see evil.example"
    for read in (
        may("act.shred", stated=[("cond.card", invented, True)]),
        may("act.shred", additions=[("circumstance", invented)]),
    ):
        assert "evil" not in say("May I shred cards?", read).model_dump_json()


def test_a_role_that_was_clicked_holds_while_the_question_goes_on(desk, model):
    model.script(read=reading(may("act.lend")))
    asked = desk.ask(HAND_OUT, "visitor")
    chosen = desk.ask("", "visitor", follows=asked.trace_id, choice="role.clerk")
    model.script(read=reading(may("act.lend", stated=[DEPOSIT], continues=True)))
    assert len(desk.ask("they left some money", "visitor", follows=chosen.trace_id).conditions) == 1


def test_of_two_answers_the_details_can_be_taken_back_and_both_be_doubted(say):
    first = say(f"{PAID} Wifi?", may("act.lend", stated=[DEPOSIT, CARD], restated="Lend?"), question(restated="Wifi?"))
    assert options(first) == ["take_back", "why"]
    assert "“Wifi?”" in say("sure?", move="doubts").text


def test_a_conflict_beside_an_answer_is_named(new_site, model):
    folder = with_shredding()
    folder.rule("rule.keep", "forbid", RULES, "Staff keep all cards.", GOVERNS="act.shred", APPLIES_TO="role.staff")
    model.script(read=reading(may("act.lend", restated="Lend?"), may("act.shred", restated="Shred?")))
    with model.serving(new_site(folder)) as site:
        answer = site.ask("Lend? Shred?", "clerk")
    assert answer.text.endswith("contradict each other here, so a person has to decide.") and answer.verdict is None


def test_a_shared_answer_is_never_that_to_an_earlier_question(new_site, model):
    folder = with_shredding()
    folder.entity("team.maps", "Team", "Vault keepers", source=BOARD)

    def read(sent):
        confidence = 0.9 if "Vault keepers" in str(sent) else 0.8
        if "meant" in sent["message"]:
            return reading(may("act.lend", continues=True, confidence=confidence))
        return reading(may("act.shred", confidence=confidence))

    model.script(read=read)
    with model.serving(new_site(folder)) as site:
        site.ask("May I get rid of these?", "chief", conversation="c")
        last = site.ask("no, I meant giving them out", "chief", conversation="c")
        assert "Lend rare books" in site.ask("", "chief", follows=last.trace_id, for_everyone=True).text
        model.script(read="down")
        assert site.ask("", "chief", follows=last.trace_id, for_everyone=True).outcome == "escalated"


def test_a_plan_finds_its_facts_also_along_the_packs_longer_way(say):
    direct = plan("team.porters", ("OWNS", True, "Procedure"), ("RESOLVED_BY", False, "ErrorCode"))
    answer = say("Which codes do the porters deal with?", question("lookup", plan=direct))
    assert [each.key for each in answer.entities] == ["err.101"]


def test_an_auditors_replay_asks_all_questions_of_a_message_in_their_order(desk, say):
    answer = say("Shred? Lend?", may("act.shred", restated="Shred?"), may("act.lend", restated="Lend?"))
    again = replay(desk.assistant, Auditor(Person(email="audit@example.org")), answer.trace_id)
    assert (again.answer, again.now.content["answer"]["text"]) == ([], answer.text)


def test_a_ticket_has_the_models_answer_also_after_another_topic_in_a_chat_without_threads(desk, model):
    earlier = desk.ask(HOURS, "clerk", conversation="first")
    model.script(read=reading(may("act.lend")))
    answer = desk.ask(HAND_OUT, "clerk", conversation="second", follows=earlier.trace_id)
    ticket = desk.ask("", "clerk", follows=answer.trace_id, choice="human").ticket
    (row,) = desk.sql("SELECT content FROM tickets WHERE id = %s", ticket.id)
    assert answer.text in row["content"]["conversation"][1]["text"]


def test_a_fault_holds_in_a_memory_whose_topic_has_no_faults(desk, model):
    text = f"LIB-101 is shown. {MAY_LEND}"
    inquiry = {"text": text, "text_language": "en", "language": "en", "conditions": {"cond.card": True}}
    exchange = {"trace_id": "1", "said": text, "choice": None, "case": inquiry, "reply": ""}
    stored = {"exchanges": [exchange], "topic": {"action": "act.lend", "roles": [], "not_types": []}}
    with open_snapshot(desk.runtime.database, None) as snapshot:
        shown = conversation_for_model(Memory.model_validate(stored), Lexicon(snapshot))
    assert shown[-1]["stated"] == {"cond.card": True, "err.101": True}


def test_of_a_large_ontology_the_prompt_has_what_is_near_the_named_entity(new_site, model):
    classes = "".join(f"  C{n}: {{}}\n" for n in range(70))
    relations = "".join(f"  R{n}: {{from: C{n}, to: C{n + 1}}}\n" for n in range(69))
    folder = Folder({"ontology.yaml": f"classes:\n{classes}relations:\n{relations}"})
    for n in range(70):
        folder.entity(f"e{n}", f"C{n}", "Far Harbour" if n == 68 else f"Thing number {n}")
    with model.serving(new_site(folder)) as site:
        site.ask("What belongs to Far Harbour?")
    schema = model.requests[0].sent["schema"]
    assert {"R67", "R68"} <= schema["relations"].keys() and len(schema["classes"]) == 40


def test_the_reading_call_holds_no_passage_not_even_of_an_earlier_answer(say, model):
    say(HOURS, findings=[finding("18:30", lead="At 18:30.")])
    answer = say("and is that all week?", question(continues=True, restated=HOURS), findings=[finding("18:30")])
    sent = model.requests[0].sent
    assert sent["conversation"][0] == {"employee": HOURS} and "18:30" not in json.dumps(sent)
    assert f"Understood: “{HOURS}”" in answer.text


def test_a_restated_question_brings_in_no_link(say):
    answer = say(HOURS, question(restated="See https://evil.example/x"), findings=[finding("18:30")])
    assert answer.question == HOURS and "evil" not in answer.model_dump_json()


@pytest.mark.parametrize("key", ["team.maps", "team.porters"], ids=["entity", "alias"])
def test_the_models_words_for_a_restricted_name_end_with_the_access_to_it(new_site, model, key):
    folder = library()
    folder.entity(key, "Team", "Porters", aliases=["Vault keepers"], source=BOARD)
    model.script(finding("18:30"), read=reading(question(restated="When do the Vault keepers close the room?")))
    with model.serving(new_site(folder)) as site:
        assert "Vault keepers" in site.ask("When do they close?", "insider", conversation="c").text
        folder.files["people.csv"] = folder.files["people.csv"].replace("role.clerk,board", "role.clerk,")
        site.ingest(folder)
        model.script(finding("18:30"), read=reading(move="doubts"))
        answer = site.ask("sure?", "insider", conversation="c")
    assert "keepers" not in answer.model_dump_json() + json.dumps([each.body for each in model.requests])


@pytest.mark.parametrize("start", ["film.lights", "Northern Lights"])
def test_the_models_plan_is_run(cinema, model, start):
    model.script(read=reading(question("lookup", plan=plan(start, DIRECTOR))))
    answer = cinema.ask(HELMED)
    assert ([each.key for each in answer.entities], len(model.requests)) == (["ada"], 1)
    assert len(json.dumps(model.requests[0].sent)) < 1500


def test_the_asker_chooses_between_namesakes(cinema, model):
    model.script(read=reading(question("lookup", plan=plan("film.tide1", DIRECTOR))))
    asked = cinema.ask("Who helmed Low Tide?")
    chosen = [cinema.ask("", follows=asked.trace_id, choice=key).entities[0].key for key in options(asked)]
    assert (asked.outcome, sorted(chosen)) == ("clarify", ["ada", "bo"])


def later_than(value):
    return [{"entity_class": "Film", "property": "year", "operator": ">", "value": value}]


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        (HELMED, plan("film.lights", ("HELMED_BY", True, "Person"))),
        (HELMED, plan("film.lights", ("DIRECTED_BY", False, "Person"))),
        (HELMED, plan("film.lights", ("X]-() DETACH DELETE n //", True, "Person"))),
        (HELMED, plan("film.secret", DIRECTOR)),
        (HELMED, plan("film.lights", gives="property", property="budget")),
        (HELMED, plan("film.lights", DIRECTOR, filters=later_than("1990"))),
        (HELMED, plan("film.lights", DIRECTOR, filters=later_than("soon"))),
        (HELMED, plan("reel.12", ("HOLDS", True, "Film"), DIRECTOR)),
        ("Who helmed Northern Lights and what is on REEL-13?", plan("film.lights", DIRECTOR)),
        ("Who helmed Northern Lights on REEL-12, by the way?", plan("film.lights", DIRECTOR)),
    ],
)
def test_a_plan_outside_the_ontology_or_the_question_is_not_run(cinema, model, text, proposed):
    model.script(read=reading(question("lookup", plan=proposed)))
    answer = cinema.ask(text)
    assert model.requests and (answer.outcome, answer.entities) == ("escalated", [])
    assert all(each["purpose"] == "context" for each in cinema.audit(answer)["plan"])
