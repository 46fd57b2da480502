"""Stale facts on the console's pages."""

import pytest

from tests.support.console import SCRIPT, text
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, library
from tests.support.reviews import reviewer


@pytest.fixture(scope="module")
def house(module_site):
    return module_site(library())


def test_a_reviewer_confirms_the_changes_that_they_saw(house, visitor):
    folder = library()
    folder.rule("exc.secret", "permit", BOARD, "Zephyr lends all.", OVERRIDES="rule.ban")
    house.ingest(folder)
    for document in (RULES, EXCEPTIONS, BOARD):
        folder.state(document, f"See `{SCRIPT}`.")
    house.ingest(folder)
    person = visitor("clerk", "reviewer")
    assert "around 5 facts has changed" in text(person.page("review"))
    page = person.page("review/changes")
    assert text(page, "ins") == f"See {SCRIPT}. See {SCRIPT}." and "Zephyr" not in text(page)
    item = person.page(page.select_one("li a[href*=item]")["href"].removeprefix("/console/"))
    assert text(item, "ins") == f"See {SCRIPT}." and "It still holds" in text(item, "button")

    def send(page, number, status=200):
        fields = page.select("form[action*=confirm]")[number].select("[name=seen], [name=only]")
        return person.send_form("review/confirm", status, **{each["name"]: each["value"] for each in fields})

    folder.state(EXCEPTIONS, "This no longer applies.")
    house.ingest(folder)
    page = send(page, 0, status=422)
    assert "nothing was confirmed" in text(page) and "no longer applies" in text(page, "ins")
    page = send(page, 2)
    assert [house.ask(MAY_LEND, each).verdict for each in ("both", "clerk")] == ["yes", None]
    assert "Decided 5" in text(send(page, 0))
    # The new sentence may also restrict the exception.
    reviewer(house).dismiss([each.id for each in reviewer(house).items(kinds=["restriction"])])
    assert house.ask(MAY_LEND, "clerk").verdict == "conditional"


def test_a_lost_prohibition_can_only_be_rejected(house, visitor):
    folder = library()
    folder.rule("exc.flood", "forbid", "docs/flood.md", "Nothing leaves the house.", OVERRIDES="rule.chief")
    house.ingest(folder)
    del folder.files["docs/flood.md"]
    house.ingest(folder)
    person = visitor("clerk", "reviewer")
    link = person.page("review", kind="lost").select_one("tbody a")["href"]
    page = person.page(link.removeprefix("/console/"))
    assert [form["action"].split("?")[0] for form in page.select(".decision form")] == ["/console/review/reject"]
    done = person.send_form("review/reject", id=page.select_one("[name=id]")["value"], reason="dry again")
    assert "rejected An exception on “Lend rare books”, from a document that is gone" in text(done)
