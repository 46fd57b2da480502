"""Answers from the text are short, meant for the asker, and not given where the documents disagree."""

import pytest

from tests.support.folders import Folder

FILLER = "The yard is swept daily. Visitors sign in at the gate. Parcels go to the lodge. The lift is serviced in May. "
PAGES = {
    "boiler": f"# House\n\n{FILLER * 3}The caretaker descales the boiler. This is done every 14 weeks. {FILLER * 3}",
    "till-clerks": "# The till\n\nThis page applies to clerks.\n\nAt closing, the till money goes in the red bag.",
    "till-chief": "# The till\n\nThis page applies to the chief.\n\nAt closing, the till money goes in the safe.",
    "alarm": "# Alarm for the chief\n\nThe burglar alarm is switched off with the panel behind the door.",
    "printer": "# Changing the toner\n\nToner is downstairs.\n\n1. Open the flap.\n2. Pull the lever.\n3. Shut it.",
    "mileage-a": "# Travel\n\nThe mileage allowance is 70 cents per kilometre.",
    "mileage-b": "# Expenses\n\nThe mileage allowance is 60 cents per kilometre.",
    "meals-a": "# Travel meals\n\nThe meal allowance is 32 francs a day.",
    "meals-b": "# Expenses for meals\n\nThe meal allowance is 32 francs a day.",
    "board": "# Tamber Works\n\nThe CEO of Tamber Works is Ida Roth. Its Chief Technology Officer is Jon Sutter.",
    "tiers": "# Repairs\n\n| Repair cost | Signed by |\n|---|---|\n| over CHF 700 | the steward |",
    "notices": "# Overdue books\n\nThe second overdue notice costs 9 francs.",
    "dienste": "# Zulagen\n\n| Dienst | Zulage pro Stunde |\n|---|---|\n| Frühdienst | 4 Franken |",
    "bikes": "# Bicycles\n\nThe bicycle shed in Varnholt is behind the forge.",
    "velos": "# Feuerlöscher\n\nDer Feuerlöscher in Varnholt hängt neben der Rampe.",
    "pin": "# Locker PIN\n\nThe locker PIN must have at least 6 digits.",
    "ladders": "# Rules for minors\n\n## Ladders\n\nLadders may be climbed to a height of 2 metres.",
    "trial": f"# Trial period\n\nThe trial period lasts five months. {FILLER * 2}\n\n{FILLER}"
    "A long absence makes the trial period longer, and the trial period is then extended by up to six weeks.",
    **{
        f"{site}/sabbatical": f"# Sabbatical\n\n{opening}\n\n## Length\n\nA sabbatical lasts {weeks} weeks."
        for site, opening, weeks in [
            ("norway", "Read this first.", 11),
            ("chile", "Read this first.", 17),
            ("third", "This page applies to employees in Ghana.", 23),
        ]
    },
}


@pytest.fixture(scope="module")
def house(module_site):
    folder = Folder()
    folder.entity("role.clerk", "Role", "Clerk")
    folder.entity("role.chief", "Role", "Chief")
    folder.files |= {f"docs/{name}.md": text for name, text in PAGES.items()}
    return module_site(folder)


def test_the_answer_is_the_sentence_with_what_goes_on_from_it(house):
    text = house.ask("Who descales the boiler?", "clerk").text
    assert "The caretaker" in text and "every 14 weeks" in text and len(text) < len(PAGES["boiler"]) * 0.7


def test_a_how_to_gets_all_steps(house):
    text = house.ask("How do I change the toner?", "clerk").text
    assert 0 < text.find("Open the flap") < text.find("Pull the lever") < text.find("Shut it")


@pytest.mark.parametrize(
    ("asker", "own", "other"), [("clerk", "red bag", "the safe"), ("chief", "the safe", "red bag")]
)
def test_the_passage_for_the_own_role_is_preferred(house, asker, own, other):
    text = house.ask("Where does the till money go at closing?", asker).text
    assert own in text and other not in text and "another role" not in text


def test_a_passage_for_another_role_is_marked(house):
    question = "How is the burglar alarm switched off?"
    assert "written for another role (Chief)" in house.ask(question, "clerk").text
    assert "another role" not in house.ask(question, "chief").text


def test_copies_are_answered_from_but_differing_numbers_are_handed_over(house):
    assert "32 francs" in house.ask("How much is the meal allowance?", "clerk").text
    assert house.ask("How much is the mileage allowance?", "clerk").outcome == "escalated"


@pytest.mark.parametrize(("site", "weeks"), [("Norway", 11), ("Chile", 17), ("Ghana", 23), ("Peru", None)])
def test_a_copy_for_one_site_is_told_by_its_path_or_its_opening(house, site, weeks):
    answer = house.ask(f"How long is a sabbatical in {site}?", "clerk")
    given = [each for each in (11, 17, 23) if answer.outcome == "answered" and f"{each} weeks" in answer.text]
    assert given == ([weeks] if weeks else [])


@pytest.mark.parametrize(
    ("answerable", "answer", "neighbour"),
    [
        ("Who is the CEO of Tamber Works?", "Ida Roth", "Who is the CFO of Tamber Works?"),
        ("Who is the CTO of Tamber Works?", "Jon Sutter", "Who is the deputy CEO of Tamber Works?"),
        (
            "What is the minimum number of digits of a locker PIN?",
            "6",
            "What is the maximum number of digits of a PIN?",
        ),
        ("Who signs a repair of CHF 900?", "steward", "Who signs a repair of CHF 700?"),
        ("What does the second overdue notice cost?", "9 francs", "What does the third overdue notice cost?"),
        ("Wie hoch ist die Zulage im Frühdienst?", "4 Franken", "Wie hoch ist die Zulage im Nachtdienst?"),
        ("Where is the bicycle shed in Varnholt?", "forge", "Where is the bicycle shed in Oslo?"),
        ("Wo hängt der Feuerlöscher in Varnholt?", "Rampe", "Wo hängt der Feuerlöscher in Quellmar?"),
        ("To what height may minors climb ladders?", "2 metres", "To what height may ladders be climbed?"),
    ],
)
def test_a_passage_on_the_topic_is_no_answer_without_what_is_asked(house, answerable, answer, neighbour):
    given = house.ask(answerable, "clerk")
    assert given.outcome == "answered" and answer in given.text
    assert house.ask(neighbour, "clerk").outcome == "escalated"


def test_a_sections_opening_is_shown_before_its_details(house):
    text = house.ask("How long is the trial period extended?", "clerk").text
    assert 0 < text.find("five months") < text.find("six weeks")
