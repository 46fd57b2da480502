import uuid
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from agent.errors import NotFound, Refusal
from agent.stores.audit import chain
from agent.stores.checkpoints import forget_old_turns
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, library
from tests.support.site import what_the_asker_gets

DEPOSIT, CARD = "cond.deposit", "cond.card"


def talk(site, *messages, person="clerk"):
    conversation = str(uuid.uuid4())
    return [site.ask(message, person, conversation=conversation) for message in messages]


def settled(site, answer):
    return site.audit(answer)["case"]["conditions"]


def insured_library():
    """Shredding needs a deposit under either cover, and under the basic one a card as well."""
    folder = library()
    links = {"GOVERNS": "act.shred", "APPLIES_TO": "role.clerk"}
    folder.rule("rule.full", "permit", EXCEPTIONS, "Shred fully.", LIMITED_TO="ins.full", REQUIRES=DEPOSIT, **links)
    folder.rule(
        "rule.basic", "permit", EXCEPTIONS, "Shred less.", LIMITED_TO="ins.basic", REQUIRES=f"{DEPOSIT} {CARD}", **links
    )
    return folder


def test_choices_settle_one_condition_after_the_other(shared_library):
    first = shared_library.ask(MAY_LEND, "clerk")
    assert (first.prompt, [each.key for each in first.options]) == (
        "Does “Reader card” apply?",
        ["yes", "no", "unknown", "why"],
    )
    second = shared_library.ask("", "clerk", follows=first.trace_id, choice="yes")
    assert (second.verdict, [each.key for each in second.conditions]) == ("conditional", [DEPOSIT])
    last = shared_library.ask("", "clerk", follows=second.trace_id, choice="yes")
    assert (last.verdict, last.prompt, last.question) == ("yes", None, MAY_LEND)
    assert [each.key for each in last.options] == ["why"]
    # An older answer's choice goes on from that answer, whatever was said since.
    other = shared_library.ask("", "clerk", follows=first.trace_id, choice="no")
    assert (other.verdict, settled(shared_library, other)) == ("no", {CARD: False})


def test_the_most_decisive_point_comes_first_and_what_is_not_known_stays_open(new_site):
    site = new_site(insured_library())
    asked, unsure, other = talk(site, "May I shred catalogue cards?", "no idea", "something else")
    assert asked.prompt == "Does “Deposit” apply?"
    assert [each.name for each in unsure.options[:-1]] == [
        "Basic cover",
        "Full cover",
        "Something else",
        "I don't know",
    ]
    assert (unsure.verdict, other.verdict) == ("conditional", "no")
    *_, full, basic, neither = talk(
        site, "May I shred catalogue cards?", "yes", "full", "and under basic cover?", "skip"
    )
    assert (full.verdict, basic.prompt) == ("yes", "Does “Reader card” apply?")
    assert (neither.verdict, neither.prompt) == ("conditional", None)


@pytest.mark.parametrize(
    ("reply", "conditions"),
    [
        ("Yes", {CARD: True}),
        ("yes, I have one, thanks", {CARD: True}),
        ("1", {CARD: True}),
        ("Sì", {CARD: True}),
        ("oui", {CARD: True}),
        ("No, I don't", {CARD: False}),
        ("not yet", {CARD: False}),
        ("Nein, leider nicht", {CARD: False}),
        ("I have a deposit and a reader card", {CARD: True, DEPOSIT: True}),
        ("no deposit", {DEPOSIT: False}),
        ("and without a deposit?", {DEPOSIT: False}),
        ("what if the deposit has expired?", {DEPOSIT: False}),
        ("Yes, but the deposit has expired", {CARD: True, DEPOSIT: False}),
        ("Yes, I have a deposit", {DEPOSIT: True}),
        ("Yes, but the reader card has expired", {}),
        ("and the deposit?", {}),
        ("Do I need a deposit?", {}),
        ("maybe", {}),
        ("Is a deposit there", {}),
        ("perhaps I have a deposit", {}),
    ],
)
def test_a_plain_reply_settles_only_what_it_clearly_says(shared_library, reply, conditions):
    _, answer = talk(shared_library, MAY_LEND, reply)
    assert (answer.question, settled(shared_library, answer)) == (MAY_LEND, conditions)


@pytest.mark.parametrize(
    "reply",
    [
        "yes, tomorrow",
        "yes, but not mine",
        "Ja, also eigentlich nicht",
        "7",
        "I think so",
        "no, I am",
        "comes by post",
        "No, the chief librarian is not here",
        "yes, the chief librarian",
        "and if not?",
        "and as chief librarian on Sundays?",
    ],
)
def test_an_unclear_reply_settles_nothing_and_the_question_stays_open(shared_library, reply):
    _, unclear, after = talk(shared_library, MAY_LEND, reply, "no")
    assert (unclear.outcome, unclear.ticket, unclear.prompt) == ("clarify", None, "Does “Reader card” apply?")
    assert (after.verdict, shared_library.audit(after)["case"]["subject"]["roles"]) == ("no", ["role.clerk"])


@pytest.mark.parametrize("doubt", ["and if the deposit was stolen?", "oops, I mixed up the deposit", "No, I was wrong"])
def test_what_is_taken_back_in_other_words_is_open_again(shared_library, doubt):
    *_, agreed, doubted = talk(shared_library, MAY_LEND, "yes", "yes", doubt)
    assert (agreed.verdict, doubted.prompt) == ("yes", "Does “Deposit” apply?")


def test_a_correction_outlasts_what_the_question_claimed(shared_library):
    claim = f"I have a deposit and a reader card. {MAY_LEND}"
    answers = talk(shared_library, claim, "I have no deposit", "and for children?", "and under full cover?")
    assert [answer.verdict for answer in answers] == ["yes", "no", "no", "no"]
    assert "does not take “for children” into account" in answers[2].text


@pytest.mark.parametrize("guess", ["maybe full cover", "Full cover?", "Is it full cover"])
def test_a_guess_settles_no_insurance_type(new_site, guess):
    *_, answer = talk(new_site(insured_library()), "May I shred catalogue cards?", "yes", guess)
    assert answer.verdict == "conditional"


def test_a_new_matter_is_not_taken_for_a_reply(shared_library):
    matters = ["LIB-101 again", "When does the reading room close?", "shred catalogue cards"]
    assert [talk(shared_library, MAY_LEND, matter)[1].question for matter in matters] == matters


def test_follow_ups_change_the_subject_and_keep_the_action(shared_library):
    messages = ["and as chief librarian?", "and shred catalogue cards?", MAY_LEND, "What about the chief librarian?"]
    _, chief, shredding, afresh, again, own, unknown = talk(
        shared_library, MAY_LEND, *messages, "and me?", "and as a janitor?"
    )
    assert [each.verdict for each in (chief, afresh, again, own)] == ["yes", "conditional", "yes", "conditional"]
    assert shared_library.audit(shredding)["case"]["subject"]["roles"] == ["role.chief"]
    assert unknown.outcome == "clarify" and "role.chief" in [each.key for each in unknown.options]


def test_the_clinic_follow_ups(clinic):
    question = "Darf ich Hilfsmittel abgeben und verrechnen?"
    _, accident, physio, disability = talk(
        clinic, question, "and under UVG?", "und als Physio?", "et sous AI ?", person="mia.steiner"
    )
    assert (accident.language, accident.verdict, *clinic.audit(accident)["case"]["scopes"]) == (
        "en",
        "conditional",
        "ins.uvg",
    )
    assert "Rolle Physiotherapeutin" in physio.text and "unter UVG" in physio.text
    assert (disability.language, disability.verdict) == ("fr", "no")


def test_a_follow_up_swaps_a_name_in_a_question_that_is_no_permission(new_site):
    folder = library()
    folder.entity("err.102", "ErrorCode", "LIB-102", source=EXCEPTIONS)
    folder.entity("state.flood", "SystemState", "Cellar flooded", source=EXCEPTIONS)
    folder.relate("err.102", "INDICATES", "state.flood", EXCEPTIONS)
    _, answer = talk(new_site(folder), "What does LIB-101 mean?", "and LIB-102?")
    assert answer.question == "What does LIB-102 mean?" and "Cellar flooded" in answer.text


@pytest.mark.parametrize("reply", ["1", "Chief librarian", "chief", "the first one", "das erste, danke"])
def test_asking_back_goes_on_from_the_option_named(shared_library, reply):
    asked, answer = talk(shared_library, MAY_LEND, reply, person="nobody")
    assert (asked.outcome, answer.verdict) == ("clarify", "yes")


def test_asking_back_about_the_action(shared_library):
    asked, answer = talk(shared_library, "May I lend rare books and shred catalogue cards?", "lend", person="chief")
    assert ({each.key for each in asked.options}, answer.verdict) == ({"act.lend", "act.shred"}, "yes")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hi there!", "en"),
        ("Thanks a lot for your help 🙏", "en"),
        ("what can you do?", "en"),
        ("Grüezi mitenand", "de"),
        ("Alles klar, vielen Dank!", "de"),
        ("Bonjour, ça va ?", "fr"),
        ("Grazie mille", "it"),
        ("yes", "en"),
        ("and as a clerk?", "en"),
    ],
)
def test_small_talk_opens_no_ticket(shared_library, text, language):
    answer = shared_library.ask(text, "clerk")
    assert (answer.outcome, answer.language, answer.ticket, answer.options) == ("clarify", language, None, [])
    assert shared_library.audit(answer)["question"] == text


def test_declining_is_no_reply(shared_library):
    assert [each.verdict for each in talk(shared_library, MAY_LEND, "No, thanks", "no")] == ["conditional", None, "no"]


def test_a_greeting_does_not_hide_a_question(shared_library):
    assert shared_library.ask(f"Hello! {MAY_LEND} Thanks!", "chief").verdict == "yes"


def test_each_person_and_thread_has_its_own_memory(shared_library):
    asked = shared_library.ask(MAY_LEND, "clerk", conversation="one thread")
    assert shared_library.ask("no", "insider", conversation="one thread").verdict is None
    assert shared_library.ask("no", "clerk", conversation="another").verdict is None
    with pytest.raises(NotFound):
        shared_library.ask("", "insider", follows=asked.trace_id, choice="yes")
    with pytest.raises(Refusal, match="not one of the options"):
        shared_library.ask("", "clerk", follows=asked.trace_id, choice="role.chief")
    assert shared_library.ask("no", "clerk", conversation="one thread").verdict == "no"


def test_earlier_turns_are_checked_against_todays_permissions(new_site):
    folder = library()
    folder.entity("cond.nod", "Condition", "Nod of the treasurer", source=BOARD)
    folder.rule("exc.nod", "permit", BOARD, "A nod will do.", OVERRIDES="rule.ban", REQUIRES="cond.nod")
    site = new_site(folder)
    asked = site.ask(MAY_LEND, "insider", event_id="first")
    assert asked.prompt == "Does “Nod of the treasurer” apply?"
    assert site.ask("", "insider", follows=asked.trace_id, choice="yes").verdict == "yes"

    folder.files["people.csv"] = folder.files["people.csv"].replace("role.clerk,board", "role.clerk,")
    site.ingest(folder)
    later = site.ask("", "insider", follows=asked.trace_id, choice="yes")
    assert what_the_asker_gets(later) == what_the_asker_gets(site.ask(MAY_LEND, "clerk"))
    with pytest.raises(NotFound, match="permissions have changed"):
        site.ask(MAY_LEND, "insider", event_id="first")


def test_a_turn_that_fails_or_repeats_settles_no_second_condition(site):
    site.ask(MAY_LEND, "clerk", conversation="c")
    with mock.patch.object(chain, "append", side_effect=OSError), pytest.raises(OSError):
        site.ask("yes", "clerk", conversation="c", event_id="e")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: site.ask("yes", "clerk", conversation="c", event_id="e"), range(8)))
    assert {(answer.trace_id, answer.verdict) for answer in answers} == {(answers[0].trace_id, "conditional")}


def test_a_conversation_is_forgotten_after_a_week(site):
    old = site.ask(MAY_LEND, "clerk", conversation="old")
    site.sql("UPDATE checkpoints SET checkpoint = jsonb_set(checkpoint, '{ts}', to_jsonb(now() - interval '8 days'))")
    site.ask(MAY_LEND, "clerk", conversation="new")
    with site.runtime.database.connection() as connection:
        forget_old_turns(connection)
    assert len(site.sql("SELECT 1 FROM checkpoints")) == 1
    assert site.sql("SELECT 1 FROM checkpoint_writes UNION SELECT 1 FROM checkpoint_blobs") == []
    with pytest.raises(NotFound, match="no longer kept"):
        site.ask("", "clerk", follows=old.trace_id, choice="yes")
    assert [site.ask("no", "clerk", conversation=name).verdict for name in ("old", "new")] == [None, "no"]
