"""Comparisons, denials and counts where a value is missing or stale, or is not what is asked for."""

from dataclasses import replace

import pytest

from agent.drafting import pattern_text
from agent.flow.steps import finding
from connectors.cli.asking import explanation
from graph_schema.plans import Branch, Filter, Route, Step
from tests.support.folders import BOARD
from tests.support.press import LIST, press

AS_RECORDED = "What is not recorded there may still be so."


@pytest.fixture(scope="module")
def house(module_site):
    """Blank Verse has no values. Only the board can read those of Amber Signal, and they are stale."""
    folder = press()
    folder.entity("BK-107", "Book", "Blank Verse", source=LIST)
    folder.entity("BK-105", "Book", "Amber Signal", source=LIST)
    folder.entity("BK-105", "Book", "Amber Signal", source=BOARD, quote="Gone.", pages=900, binding="hardback")
    folder.relate("BK-105", "WRITTEN_BY", "person.cy", BOARD)
    return module_site(folder)


def ask(house, question, person="clerk"):
    return house.ask(question, person, opens_ticket=False)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which books do not have more than 300 pages?", "BK-102 BK-104"),
        ("Which books were not published before 2021?", "BK-102 BK-103 BK-104"),
        ("Welche Bücher haben nicht weniger als 320 Seiten?", "BK-101 BK-103"),
        ("Which books have no pages?", "BK-105 BK-107"),
    ],
)
def test_a_missing_value_is_on_neither_side_of_a_bound(house, question, expected):
    assert sorted(each.key for each in ask(house, question).entities) == expected.split()


def test_the_highest_says_when_some_have_no_value(house):
    assert ask(house, "Which is the longest book?").text.endswith(AS_RECORDED)
    assert ask(house, "Which is the longest book by Ada Quill as author?").text.count(AS_RECORDED) == 0


@pytest.mark.parametrize(
    "question",
    [
        "Which is the longest book?",
        "Who edited the longest book?",
        "How many books have more than 300 pages?",
        "Which books are not hardback?",
        "What is the binding of the books written by Cy Marlowe?",
    ],
)
def test_a_stale_value_holds_back_what_it_bears_on_for_its_readers_alone(house, question):
    assert (ask(house, question, "insider").reason, ask(house, question).outcome) == ("doubtful", "answered")


def test_a_stale_value_that_misses_the_bound_is_not_in_the_way(house):
    assert [each.key for each in ask(house, "Which books have fewer than 100 pages?", "insider").entities] == ["BK-104"]


@pytest.mark.parametrize(
    "question",
    [
        "Which books are not longer than Eve Lindqvist's book?",
        "Which printer printed the most copies?",
        "Which printer printed more than 1 copies?",
        "Who wrote the most pages?",
        "Which is the longest book per genre?",
        "How many books are there per genre?",
        "How many books does each printer print?",
        "Welches ist das längste Buch pro Genre?",
        "Quel est le livre le plus long par genre ?",
    ],
)
def test_no_other_question_is_answered_instead(house, question):
    answer = ask(house, question)
    assert answer.outcome != "answered", explanation(house.audit(answer))


def longer_than_adas(house, monkeypatch, **changes):
    """Which of Ben's books are longer than both of Ada's."""
    rivals = Branch(("person.ada",), Route("Person", (Step("WRITTEN_BY", False, "Book"),)))
    match, changes["filters"] = finding.run_pattern, (Filter("Book", "pages", ">", than=rivals),)
    monkeypatch.setattr(finding, "run_pattern", lambda pattern, *rest: match(replace(pattern, **changes), *rest))
    return ask(house, "Which books did Ben Öztürk write?")


def test_a_bound_from_some_of_the_rivals_is_no_bound(house, monkeypatch):
    assert longer_than_adas(house, monkeypatch, limit=1).reason == "no_evidence"


def test_many_rivals_do_not_fill_the_answer(house, monkeypatch):
    monkeypatch.setattr(pattern_text, "_NAMES_SHOWN", 2)
    text = longer_than_adas(house, monkeypatch).text
    assert text.endswith("“Salt Harbour”: pages 320 [G3].\n“Night Ferry”: pages 180 [G4].\n… and 2 more")
