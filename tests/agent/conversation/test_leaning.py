"""Messages that lean on the answer before them, and messages with several questions."""

import pytest

from tests.support.folders import MAY_LEND, library

REPAIR = "What does a brake repair for the Kestrel cost?"


@pytest.fixture(scope="module")
def site(module_site):
    folder = library()
    for bike, repair, service in (("Kestrel", 70, 120), ("Osprey", 95, 185)):
        folder.files[f"docs/{bike}.md"] = (
            f"# {bike} cargo bike\n\n## Brake repair\n\nA brake repair for the {bike} costs CHF {repair}.\n\n"
            f"## Annual service\n\nThe annual service for the {bike} costs CHF {service}.\n"
        )
    for town, hour in (("Bern", 11), ("Basel", 12)):
        folder.files[f"docs/{town}.md"] = (
            f"# Standort {town}\n\n## Kantine\n\nDie Kantine in {town} öffnet um {hour} Uhr.\n\n"
            f"## Empfang\n\nDer Empfang in {town} öffnet um {hour - 4} Uhr.\n"
        )
    folder.state("docs/parking.md", "Parking in the yard is free.")
    return module_site(folder)


def after(site, question, messages, person="clerk"):
    first = site.ask(question, person)
    return [site.ask(message, person, follows=first.trace_id) for message in messages]


def test_a_follow_up_keeps_its_subject(site):
    whole = {
        "How much does the annual service cost for it?": "How much does the annual service cost for the Kestrel?",
        "what about the annual service": "What does the annual service for the Kestrel cost?",
        "And the Osprey?": "What does a brake repair for the Osprey cost?",
        "How long does it take?": "How long does a brake repair for the Kestrel take?",
        "Et pour le Osprey ?": "What does a brake repair pour le Osprey cost?",
    }
    answers = after(site, REPAIR, whole)
    assert [each.question for each in answers] == list(whole.values())
    assert "CHF 120" in answers[0].text and f"Understood: “{answers[0].question}”" in answers[0].text


def test_the_documents_tell_which_noun_a_follow_up_replaces(site):
    answers = after(site, "wann öffnet die kantine in bern", ["und der empfang?", "und basel?"])
    assert [each.question for each in answers] == [
        "wann öffnet der empfang in bern",
        "wann öffnet die kantine in basel",
    ]


def test_a_new_question_is_not_coloured_by_the_old_one(site):
    new = ["What about parking?", "Is it free to park in the yard?", "My lamp is broken, who repairs it?"]
    assert [each.question for each in after(site, REPAIR, new)] == new


def test_who_else_may_is_asked_of_the_same_action(site):
    for answer in after(site, MAY_LEND, ["who can?", "And who else?", "And who may?"], "chief"):
        assert answer.question == "Who may lend rare books?" and "role.chief" in [each.key for each in answer.entities]


def test_a_doubt_gets_the_answer_again_with_its_grounds(site):
    doubts = ["Sicher?", "wo steht das", "you sure", "Any exceptions?", "T'es sûr ?", "davvero?", "that's wrong"]
    for answer in after(site, MAY_LEND, doubts, "chief"):
        assert (answer.verdict, answer.ticket) == ("yes", None) and "worked this out again" in answer.text
    (quoted,) = after(site, REPAIR, ["source?"])
    assert "CHF 70" in quoted.text and quoted.citations[0].document == "docs/Kestrel.md"


def test_a_doubt_after_a_hand_over_opens_no_second_ticket(site):
    for answer in after(site, "Who won the regatta?", ["warum nicht?", "really?"]):
        assert (answer.outcome, answer.ticket) == ("clarify", None) and "a person has to look" in answer.text


def test_a_yes_is_not_stretched_over_what_a_follow_up_adds(site):
    added = {
        "auch am Samstag?": "am Samstag",
        "Can I do that for a friend too?": "for a friend",
        "Does that also apply to maps?": "to maps",
        "aussi le dimanche ?": "le dimanche",
        "vale anche per posta?": "per posta",
    }
    for words, answer in zip(added.values(), after(site, MAY_LEND, added, "chief"), strict=True):
        assert (answer.verdict, answer.ticket) == (None, None) and words in answer.text


def test_an_addition_outlasts_the_replies_to_open_conditions(site):
    answer = site.ask(f"I have a reader card. {MAY_LEND}", "clerk")
    added = site.ask("and on Sundays?", "clerk", follows=answer.trace_id)
    assert added.verdict == "conditional" and "“on Sundays”" in added.text
    assert site.ask("yes", "clerk", follows=added.trace_id).verdict is None


def test_each_question_of_a_message_is_answered_or_said_to_be_open(site):
    both = site.ask(f"{REPAIR} And for the Osprey? Who won the regatta? Is parking free?", "clerk")
    assert (both.outcome, both.ticket) == ("answered", None)
    assert all(each in both.text for each in ("CHF 70", "CHF 95", "no reliable answer", "further questions"))


def test_a_role_that_the_message_gives_holds_for_its_next_question(site):
    answer = site.ask("May I shred catalogue cards as a clerk? And may I lend rare books?", "chief")
    assert {each.key for each in answer.conditions} == {"cond.card", "cond.deposit"}


def test_a_ticket_holds_all_questions_of_its_message(site):
    answer = site.ask("Who won the regatta and where is the trophy?", "clerk")
    assert answer.ticket and all(each in answer.question for each in ("regatta", "trophy"))
