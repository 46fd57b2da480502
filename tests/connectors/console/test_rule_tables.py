"""Tiers, duties and values in Knowledge and in a trace, on the machinery sample."""

import pytest
from bs4 import BeautifulSoup

from connectors.console.rendering import render
from tests.support.console import rows, text
from tests.support.folders import MACHINERY

ANNA, MIRIAM = "anna.baertschi", "miriam.koller"


@pytest.fixture(scope="module")
def house(module_site):
    return module_site(MACHINERY)


def table(viewer, key):
    page = viewer.page("knowledge/entity", key=key)
    return [row[1:] for row in rows(page, "[aria-label^=Decision]")]


def test_tiers_are_in_ascending_order_with_their_approvers(visitor):
    assert table(visitor(ANNA, "desk"), "act.order")[:4] == [
        ["Mitarbeitende", "at most CHF 500", "–", "may"],
        ["Mitarbeitende", "more than CHF 500 and at most CHF 5,000", "Vorgesetzte", "may"],
        ["Mitarbeitende", "more than CHF 5,000 and at most CHF 25,000", "Bereichsleitung", "may"],
        ["Mitarbeitende", "more than CHF 25,000", "CFO and Bereichsleitung", "may"],
    ]


def test_values_have_their_documents_scopes_and_none_is_from_a_replaced_document(visitor):
    viewer = visitor(ANNA, "desk")
    assert ["Mitarbeitende", "–", "Stuttgart", "30 days"] in table(viewer, "qty.vacation")
    assert [row[-1] for row in table(viewer, "qty.hotel")] == ["CHF 180", "CHF 230", "CHF 240"]


def test_an_exception_stands_once_below_all_that_it_overrides(visitor):
    assert [row[-1] for row in table(visitor(ANNA, "desk"), "act.gift")] == ["may", "may", "may not"]


def test_a_hidden_exception_has_no_row(visitor):
    assert [len(table(visitor(person, "desk"), "act.prepay")) for person in (ANNA, MIRIAM)] == [1, 2]


def test_the_grid_has_duties_and_values_beside_permissions(visitor):
    def grid(person, words):
        page = visitor(person, "desk").page("knowledge/verdicts", q=words)
        return {name: set(cells) for name, *cells in rows(page, "table")}

    assert grid(ANNA, "homeoffice").keys() == {"Im Homeoffice arbeiten", "Homeoffice-Tage pro Woche (value)"}
    assert grid(ANNA, "arztzeugnis") == {"Arztzeugnis einreichen (duty)": {"conditional"}}
    assert grid(ANNA, "kilometer") == {"Kilometerentschädigung (value)": {"CHF 0.75"}}
    assert grid(ANNA, "halteprämie") == {}
    assert grid("sabine.luethi", "halteprämie") == {"Halteprämie (value)": {"CHF 7,350", "no rule"}}


@pytest.mark.parametrize(
    ("case", "shown"),
    [
        (
            {
                "asks": "must",
                "day": "2024-05-01",
                "conditions": {"cond.card": False},
                "scopes": {"site.a": True},
                "amounts": {"qty.price": {"at_least": 80, "at_most": 80}, "qty.years": {"more_than": 5}},
                "from_profile": ["site.a"],
            },
            "Asks Whether it is required For the day 2024-05-01 Stated cond.card: no Arosa: yes from the profile "
            "qty.price: exactly 80 qty.years: more than 5",
        ),
        ({"conditions": {}, "insurance": "ins.a", "not_insurance": ["ins.b"]}, "Stated ins.b: no ins.a: yes"),
        ({"conditions": {}, "insurance": None, "not_insurance": []}, ""),
    ],
)
def test_a_trace_shows_the_case_of_new_and_old_records(case, shown):
    page = render("trace/case", content={"case": case}, names={"site.a": "Arosa"})
    assert text(BeautifulSoup(page.body, "lxml"), "body") == shown
