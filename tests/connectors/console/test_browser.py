"""Each role's work from end to end, in Chromium against the real server."""

import csv
import json

import pytest
from playwright.sync_api import expect

from agent.stores.embedded import free_port
from connectors.console.addresses import source_url
from tests.support.browser import go_to, sign_in, watched_page
from tests.support.console import MAY_BIND, SCRIPT, console_library
from tests.support.folders import EXCEPTIONS, MAY_LEND, RULES
from tests.support.oidc import IdentityProvider
from tests.support.reviews import candidate, propose, rule
from tests.support.serving import serving, settle, wait_for
from tests.support.slack import FakeSlack
from tests.support.slack_people import deliver, message

MAY_SHRED = "May I shred catalogue cards?"
UNREVIEWED = "Clerks may shred catalogue cards, which is called pulping."


@pytest.fixture(scope="module")
def house(module_site):
    folder = console_library()
    folder.state(RULES, UNREVIEWED)
    return module_site(folder)


@pytest.fixture(scope="module")
def provider():
    with IdentityProvider() as fake:
        yield fake


@pytest.fixture(scope="module")
def slack():
    with FakeSlack() as fake:
        fake.add_user("U0CLERK1", "clerk@example.org")
        yield fake


@pytest.fixture(scope="module")
def server(browser, house, provider, slack, tmp_path_factory):
    port, catalogue = free_port(), tmp_path_factory.mktemp("catalogue") / "questions.jsonl"
    catalogue.write_text(
        json.dumps({"id": "q1", "question": MAY_SHRED, "outcome": "answered", "as": "clerk@example.org"})
    )
    variables = provider.variables(f"http://127.0.0.1:{port}") | slack.variables()
    variables["PROVISO_CONSOLE_EMPLOYEES"] = "everyone"
    with serving(house, port, PROVISO_CONSOLE_CATALOGUE=str(catalogue), **variables) as client:
        yield client


@pytest.fixture
def page(browser, server, provider):
    with watched_page(browser, server, provider.url) as page:
        yield page


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig").splitlines()


def test_an_auditor_signs_in_by_oidc_searches_reads_a_trace_and_exports(page, house, provider):
    question = f"=1+1 {MAY_LEND}"
    answer, _ = house.ask(question, "clerk"), house.ask(MAY_LEND, "chief")
    provider.expect("insider", "Internal Audit")
    page.goto("/console/traces")
    page.get_by_role("link", name="Sign in with").click()
    page.get_by_label("Person").fill("clerk@example.org")
    page.get_by_label("Text or trace id").fill("rare books")
    page.keyboard.press("Enter")
    expect(page.get_by_role("rowheader")).to_have_text([question])

    page.get_by_role("link", name=question).click()
    expect(page.locator(".talk")).to_contain_text("Yes, but only if")
    expect(page.get_by_role("img", name="secured, overrides, ban")).to_be_attached()
    expect(page.get_by_role("region", name="Evidence")).to_contain_text(EXCEPTIONS)
    expect(page.get_by_role("row", name="Conditions stated passed")).to_be_visible()
    page.get_by_text("Cypher:").click()
    expect(page.locator("pre", has_text="MATCH").first).to_be_visible()
    step = page.locator(".waterfall details", has_text="traverse")
    step.locator("summary").press("Enter")
    assert step.locator("rect.store").first.bounding_box()["width"] > 0

    page.go_back()
    (row,) = csv.DictReader(downloaded(page, "Export CSV"))
    (record,) = map(json.loads, downloaded(page, "Export JSONL"))
    assert (row["trace_id"], row["question"]) == (answer.trace_id, f"'{question}")
    assert (record["question"], record["answer"]["text"]) == (question, answer.text)
    page.get_by_label("Text or trace id").clear()
    page.get_by_label("Person").fill("insider@example.org")
    page.get_by_label("Outcome").select_option("Exports")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("rowheader")).to_have_count(2)


def test_a_reviewer_goes_by_keyboard_from_a_proposal_to_the_changed_answer(page, house):
    def asked(question):
        go_to(page, "Ask")
        page.get_by_label("Question").fill(question)
        page.keyboard.press("Enter")
        return page.get_by_role("region", name="Answer")

    def press(*keys):
        """The last one loads a page, whose script must be there for the next."""
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)

    pulping = candidate("entity", RULES, UNREVIEWED, {"key": "act.pulp", "type": "Action", "name": "Pulp cards"})
    worn = candidate(
        "entity", RULES, "which is called pulping", {"key": "cond.worn", "type": "Condition", "name": "Worn"}
    )
    shredding = rule("rule.pulping", "permit", RULES, UNREVIEWED, GOVERNS="act.shred", APPLIES_TO="role.clerk")
    propose(house, pulping, worn, shredding)
    heading, status = page.get_by_role("heading", level=1), page.get_by_role("status")
    sign_in(page, house, "clerk", "reviewer")
    expect(asked(MAY_SHRED).locator(".badge")).to_have_count(1)
    go_to(page, "Review")
    page.wait_for_load_state()
    press("j")
    press("j")
    expect(heading).to_have_text("Action “Pulp cards”")
    press("m", *"Shred", "Control+Enter")
    expect(status).to_have_text("merged Action “Shred catalogue cards”, also called “Pulp cards”")
    # In a field, a letter is a letter.
    press("r", *"a rare word", "Enter")
    expect(status).to_have_text("rejected Condition “Worn”")

    expect(heading).to_have_text("“Clerk” may “Shred catalogue cards”")
    expect(page.locator("mark")).to_have_text(UNREVIEWED)
    fact, quote = (page.get_by_role("region", name=name).bounding_box() for name in ("Proposed fact", "document says"))
    assert fact["y"] == quote["y"] and fact["x"] < quote["x"]
    press("c")
    expect(page.get_by_role("row", name=MAY_SHRED)).to_contain_text("no rule → yes")
    # No key and no button discards what was typed.
    for key in ("r", *"Not sure", "Escape", "a"):
        page.keyboard.press(key)
    expect(page.get_by_label("Reason")).to_be_focused()
    with page.expect_event("dialog") as warning:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Approve").click(no_wait_after=True)
    assert warning.value.type == "beforeunload"
    expect(page.get_by_label("Reason")).to_have_value("Not sure")
    page.get_by_label("Reason").focus()
    press("Enter")
    expect(status).to_contain_text("rejected “Clerk” may")
    press("u")
    press("a")
    # A ban stands in the same section.
    expect(page.locator("mark")).to_have_text("Staff must not lend rare books.")
    page.get_by_role("button", name="Dismiss").press("Enter")
    expect(page.get_by_text("Nothing waits for review")).to_be_visible()
    expect(asked("May I pulp cards?").locator(".badge")).to_have_text(["answered", "yes"])
    expect(page.get_by_role("region", name="Sources")).to_contain_text(UNREVIEWED)


def test_the_desks_reply_reaches_the_askers_thread(page, house, server, slack):
    question = f"What does LIB-404 mean? {SCRIPT}"
    deliver(slack, server, message(slack, "U0CLERK1", question, thread_ts="1700000000.000100"))
    settle(house)
    handed_over = slack.posts[-1]
    deliver(slack, server, message(slack, "U0CLERK1", MAY_LEND))
    settle(house)
    assert f"<{str(server.base_url).rstrip('/')}/console/documents/read?id=docs%2Frules.md" in str(
        slack.posts[-1].blocks
    )
    sign_in(page, house, "nobody", "desk")
    go_to(page, "Desk")
    page.get_by_role("link", name=question).click()
    page.get_by_label("Reply").fill("The lift is stuck.\nTake the stairs.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("on its way")
    (told,) = wait_for(lambda: [post for post in slack.posts if "Take the stairs." in post.shown])
    assert (told.channel, told.thread) == (handed_over.channel, "1700000000.000100")
    go_to(page, "Desk")
    expect(page.get_by_text("No open tickets")).to_be_visible()


def test_an_employee_signs_in_to_the_quote_and_back_keeps_the_answer(page, house, provider):
    provider.expect("clerk")
    page.set_viewport_size({"width": 375, "height": 320})
    page.goto(source_url(RULES, UNREVIEWED), wait_until="commit")
    page.wait_for_url("**%23quote")
    page.get_by_role("link", name="Sign in with").click()
    expect(page.locator("mark")).to_be_in_viewport()
    assert page.url.endswith("#quote")
    go_to(page, "Ask")
    page.get_by_label("Question").fill(MAY_LEND)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Source 1").first.click()
    expect(page.locator("mark").first).to_be_in_viewport()
    asked = house.sql("SELECT count(*) FROM replies")
    page.go_back()
    expect(page.get_by_role("region", name="Answer")).to_contain_text("only if")
    assert house.sql("SELECT count(*) FROM replies") == asked
    assert page.locator("html").evaluate("html => html.scrollWidth") == 375


def test_markup_in_a_question_a_title_and_a_name_is_shown_as_text(page, house):
    sign_in(page, house, "clerk", "auditor")
    page.get_by_label("Question").fill(MAY_BIND)
    page.keyboard.press("Enter")
    expect(page.locator(".source", has_text="bind atlases").get_by_role("heading")).to_have_text(f"{SCRIPT} notes")
    page.get_by_role("link", name=f"Condition: Glue {SCRIPT}").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Glue {SCRIPT}")
    page.goto(f"/console/traces/trace?id={house.ask(f'{MAY_BIND} {SCRIPT}', 'clerk', opens_ticket=False).trace_id}")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MAY_BIND} {SCRIPT}")
    assert page.locator("script").count() == 1


def test_a_rule_is_read_back_as_it_is_typed(page, house):
    sign_in(page, house, "clerk", "reviewer")
    page.goto("/console/rules/document?id=docs/hours.md")
    page.get_by_label("The reading room closes").check()
    page.get_by_role("button", name="Write a rule").click()
    page.wait_for_url("**/rules/new?*")
    page.get_by_label("Role", exact=True).fill("clerk")
    page.get_by_label("must", exact=True).check()
    page.get_by_label("What is done").fill("Lock up")
    page.get_by_label("Only if").fill("Weekday")
    page.get_by_role("button", name="Add a condition").click()
    page.keyboard.type("After 18:30")
    sentence = "Clerk must Lock up, if Weekday and After 18:30."
    expect(page.locator("#sentence")).to_have_text(sentence)
    expect(page.get_by_role("list", name="Answers that change")).to_contain_text("conditional")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text(f"Saved: {sentence}")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_have_count(0)
