"""From the clinic's documents alone to the therapist's "yes, if": in the browser, and without a chat model."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from agent.review.backfill import backfill
from tests.support.browser import go_to, sign_in, watched_page
from tests.support.folders import CLINIC
from tests.support.serving import serving

WITH_ROLE = "Darf ich als Ergotherapeutin Hilfsmittel abgeben und verrechnen?"
WITHOUT_ROLE, SHORT = "Darf ich Hilfsmittel abgeben und verrechnen?", "Darf ich Hilfsmittel abgeben?"
BAN = "Therapeutinnen dürfen keine Hilfsmittel abgeben oder verrechnen."
DELEGATED = (
    "Liegt eine ärztliche Verordnung vor und ist die Delegation aktiv, kann das therapeutische Fachpersonal die "
    "Versorgung mit Produkten der Mittel- und Gegenständeliste selbst vornehmen und in Rechnung stellen."
)
PRESCRIBED, ACTIVE = "Ärztliche Verordnung liegt vor", "Delegation ist aktiv"
# How the answers begin.
HANDED_OVER, ASKED_BACK = "keine verlässliche Antwort", "Ist eine davon gemeint?"
UNDECIDED, YES_IF = "noch nicht entscheiden", f"Ja, aber nur wenn «{PRESCRIBED}» und «{ACTIVE}»"


@pytest.fixture(scope="module")
def house(module_site, tmp_path_factory):
    folder = shutil.copytree(CLINIC, tmp_path_factory.mktemp("walk") / "clinic", ignore=shutil.ignore_patterns("facts"))
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PROVISO_EXTRACTION")
        site = module_site(folder)
    backfill(site.runtime)
    return site


@pytest.fixture
def pages(browser, house):
    with serving(house) as server, watched_page(browser, server) as owner, watched_page(browser, server) as therapist:
        sign_in(owner, house, "nora.keller", "reviewer")
        sign_in(therapist, house, "mia.steiner", "employee")
        yield owner, therapist


def press(page, name, role="button", within=None):
    with page.expect_navigation():
        (within or page).get_by_role(role, name=name).first.press("Enter")


def ask(page, question):
    """She goes on from the page that she is on."""
    with page.expect_navigation():
        page.get_by_label("Question").fill(question)
        page.get_by_label("Question").press("Enter")
    return said(page)


def said(page):
    """The verdict and the text."""
    answer = page.get_by_role("region", name="Answer")
    return " ".join(answer.locator(".badge").all_inner_texts()), answer.locator(".prose").inner_text()


def dismiss_the_rest(owner):
    """The sentences that the page leads through, and then those in the queue."""
    while True:
        if "/restrictions" not in owner.url:
            go_to(owner, "Review")
            owner.wait_for_load_state()
            if not owner.get_by_role("link", name="may restrict:").count():
                return
            press(owner, "may restrict:", "link")
        for box in owner.locator("[name=ids][type=checkbox]").all():
            box.press("Space")
        with owner.expect_navigation():
            owner.keyboard.press("Enter")


def test_the_therapist_gets_yes_if_and_never_a_plain_no(pages):
    owner, therapist = pages

    def gets(question, *openings):
        verdict, text = ask(therapist, question)
        opening = next((each for each in openings if each in text.splitlines()[0]), None)
        assert opening and verdict == ("conditional" if opening == YES_IF else ""), text
        assert opening == HANDED_OVER or BAN not in text or DELEGATED in text, text

    gets(WITH_ROLE, HANDED_OVER)

    # What she asked about comes first.
    go_to(owner, "Review")
    press(owner, "Start reviewing", "link")
    expect(owner.locator("mark")).to_have_text(BAN)
    press(owner, "Approve")
    gets(WITH_ROLE, ASKED_BACK)
    press(therapist, "Therapeutin")
    verdict, text = said(therapist)
    assert not verdict and UNDECIDED in text and DELEGATED in text

    press(owner, "Say who has it", "link")
    owner.get_by_label("role.ergo").press("Space")
    press(owner, "Save who has it")
    gets(WITHOUT_ROLE, UNDECIDED)

    press(owner, "that may restrict it", "link")
    press(owner, "Make it an exception", "link", owner.get_by_role("region", name=DELEGATED[:40]))
    expect(owner.locator("#consequences")).to_contain_text("This exception has no condition")
    owner.get_by_label("Only if").fill(PRESCRIBED)
    owner.get_by_role("button", name="Add a condition").press("Enter")
    owner.keyboard.insert_text(ACTIVE)
    expect(owner.locator("#sentence")).to_contain_text(f"if {PRESCRIBED} and {ACTIVE}")
    press(owner, re.compile("^Save$"))
    gets(WITHOUT_ROLE, UNDECIDED)

    dismiss_the_rest(owner)
    gets(WITHOUT_ROLE, UNDECIDED, YES_IF)

    # The rest of the document, which says what kind of role hers is.
    press(owner, "By document", "link")
    press(owner, "Rollen und Berechtigungen", "link")
    press(owner, "Approve the ticked ones")
    gets(WITH_ROLE, UNDECIDED, YES_IF)
    dismiss_the_rest(owner)
    gets(WITH_ROLE, YES_IF)
    gets(SHORT, HANDED_OVER, ASKED_BACK, YES_IF)

    go_to(owner, "Vocabulary")
    press(owner, "Action", "link")
    press(owner, "Hilfsmittel abgeben und verrechnen", "link")
    owner.get_by_label("Other names").fill("Hilfsmittel abgeben")
    press(owner, "Save the names")
    gets(SHORT, UNDECIDED, YES_IF)
    dismiss_the_rest(owner)
    for question in (SHORT, WITHOUT_ROLE, WITH_ROLE):
        gets(question, YES_IF)

    press(therapist, re.compile("^Source .*Delegation"), "link")
    expect(therapist.locator("mark")).to_have_text(DELEGATED)
    expect(therapist.locator("mark")).to_be_in_viewport()
    therapist.go_back()
    assert said(therapist)[0] == "conditional"
