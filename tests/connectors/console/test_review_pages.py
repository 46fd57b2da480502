"""Review and the findings, without a browser."""

import json
from unittest import mock

import pytest

from agent.grouping import grouped
from agent.review import preview
from agent.stores.reports import record_feedback
from agent.stores.tickets import resolve, ticket_called
from tests.support.console import SCRIPT, Visitor, parsed, replica, rows, text
from tests.support.folders import BOARD, MAY_LEND, RULES
from tests.support.reviews import KEYS, KEYS_TEXT, candidate, key_proposals, propose, rule, secured, unexcepted

MARKED_UP = f"Staff never shred `{SCRIPT}` cards."
WAXING, NOT_IN_SUMMER = "Staff may polish the lecterns.", "This does not apply in summer."
NOT_WET = "Staff must not polish the lecterns while they are wet."
ZEPHYR = "Under the Zephyr plan, staff may lend rare books."


@pytest.fixture(scope="module")
def house(module_site):
    folder = unexcepted()
    folder.state(RULES, MARKED_UP)
    folder.entity("act.bind", "Action", f"Bind {SCRIPT}")
    binding = {"GOVERNS": "act.bind", "APPLIES_TO": "role.staff"}
    folder.rule("rule.binding", "permit", RULES, f"Staff bind `{SCRIPT}`.", **binding)
    folder.rule("rule.unbound", "forbid", BOARD, "Staff must leave the binding to Zephyr.", **binding)
    folder.state(BOARD, ZEPHYR)
    folder.files[KEYS] = KEYS_TEXT
    folder.state("docs/wax.md", f"{WAXING} {NOT_IN_SUMMER} {NOT_WET}")
    return module_site(folder)


@pytest.fixture(autouse=True)
def empty_queue(house):
    house.sql("DELETE FROM proposals")


def shredding():
    name = {"key": "cond.marked", "type": "Condition", "name": f"Marked {SCRIPT}"}
    condition = candidate("entity", RULES, MARKED_UP, name)
    links = {"GOVERNS": "act.shred", "APPLIES_TO": "role.staff", "REQUIRES": "cond.marked"}
    return condition, rule("rule.cards", "forbid", RULES, MARKED_UP, [condition], **links)


def follow(person, page, selector):
    return parsed(person.get(page.select_one(selector)["href"], follow_redirects=True))


def submit(person, form, status=200, **fields):
    """As a browser sends it."""
    given = grouped((each["name"], each["value"]) for each in form.select("[type=hidden], [type=checkbox][checked]"))
    return person.send_form(form["action"].removeprefix("/console/"), status, **given | fields)


def undo(person, page):
    return person.send_form("review/undo", ids=page.select_one(".notice [name=ids]")["value"])


def test_a_hidden_proposal_is_absent_on_every_route(house, visitor):
    outsider, insider = visitor("clerk", "admin"), visitor("insider", "reviewer")
    before = outsider.page("review")
    (item,) = propose(house, rule("exc.zephyr", "permit", BOARD, ZEPHYR, OVERRIDES="rule.ban"))
    assert outsider.page("review") == before
    assert outsider.page("review/item", 404, id=item)
    for action in ("approve", "reject", "merge", "publish", "undo"):
        page = outsider.send_form(f"review/{action}", 404, id=item, ids=item, reason="no", text="x", into="act.lend")
        assert "Zephyr" not in str(page)
    for page in (
        outsider.page("review/together", document=BOARD, beside=item),
        outsider.send_form(f"review/together?document={BOARD}", 404, ids=item),
        outsider.send_form("review/dismiss?rule=rule.ban", 404, ids=item),
        outsider.page("review/restrictions", 404, rule="rule.unbound"),
    ):
        assert "Zephyr" not in str(page) and "Minutes" not in str(page)
    assert text(insider.page("review/item", id=item), "mark") == ZEPHYR

    decided = insider.send_form("review/approve", id=item)
    for query in ({"done": item}, {"shelf": "decided"}):
        assert "As an exception" in text(insider.page("review", **query))
        assert "As an exception" not in text(outsider.page("review", **query))
    undo(insider, decided)


def test_the_catalogue_shows_only_questions_on_readable_sources(house, tmp_path):
    (item,), file = propose(house, secured()), tmp_path / "questions.jsonl"
    line = {"id": "open", "question": MAY_LEND, "outcome": "answered", "as": "insider@example.org", "sources": RULES}
    secret = line | {"id": "zephyr", "sources": [RULES, BOARD]}
    file.write_text("\n".join(map(json.dumps, (line, secret))))
    app = replica(house, PROVISO_CONSOLE_CATALOGUE=str(file))

    def page(person):
        return Visitor(app).sign_in(house, person, "reviewer").page("review/item", id=item, compare="yes")

    for person, ids in {"clerk": ["open"], "chief": ["open", "zephyr"]}.items():
        expected = [[f"{MAY_LEND} {each}", "insider@example.org", "no → conditional", "–"] for each in ids]
        assert rows(page(person), "[aria-label^=Catalogue]") == expected
    file.write_text("zephyr")
    shown = text(page("clerk"))
    assert "catalogue cannot be read" in shown and "no → conditional" in shown and "zephyr" not in shown


def test_the_catalogue_is_understood_on_request_and_once_for_each_view_and_generation(house, tmp_path):
    (item, other), file = propose(house, secured(), shredding()[0]), tmp_path / "questions.jsonl"
    line = {"id": "q", "question": MAY_LEND.lower(), "outcome": "answered", "as": "insider@example.org"}
    file.write_text(json.dumps(line))
    app = replica(house, PROVISO_CONSOLE_CATALOGUE=str(file))
    clerk, chief = (Visitor(app).sign_in(house, person, "reviewer") for person in ("clerk", "chief"))
    with mock.patch.object(preview, "understand", wraps=preview.understand) as understand:
        link = clerk.page("review/item", id=item).select_one("[aria-keyshortcuts=c]")["href"].removeprefix("/console/")
        assert understand.call_count == 0
        for person, calls in ((clerk, 1), (clerk, 1), (chief, 2)):
            assert "no → conditional" in text(person.page(link), "[aria-label^=Catalogue]")
            assert understand.call_count == calls
        decided = clerk.send_form("review/approve", id=other)
        propose(house, secured())
        clerk.page(link)
        assert understand.call_count == 3
    undo(clerk, decided)


def test_a_rule_is_one_row_with_what_is_new_and_its_doubt_and_shows_no_key(house, visitor):
    clerk, made = visitor("clerk", "reviewer"), key_proposals()
    ids = dict(zip(made, propose(house, *made.values()), strict=True))
    queue, page = clerk.page("review"), clerk.page("review/item", id=ids["ban"])
    assert text(queue, ".tabs") == "Waiting 6 By document 1 Decided 0"
    assert "With new action “Copy keys”, new role “Porter”" in text(queue, ".along")
    assert text(queue, ".doubt") == "Check this: The table does not say which vault is meant."
    assert text(follow(clerk, page, "[href*='documents/read']"), "mark") == made["ban"].quote
    assert page.select_one("[aria-keyshortcuts=e]")["href"] == f"/console/rules/edit?item={ids['ban']}"

    part = follow(clerk, page, f".parts [href*='{ids['porter']}']")
    assert "“Porter” may not “Copy keys”" in text(part, ".notice") and not part.select("[action*=reject]")
    assert part.select_one("[aria-keyshortcuts=e]")["href"] == f"/console/vocabulary/edit?item={ids['porter']}"
    for each in (queue, page, part, clerk.page("review/together", document=KEYS)):
        assert not any(word in text(each) for word in ("role.", "act.", "rule.", *ids.values()))
        assert not each.select("textarea")


def test_an_exception_is_approved_with_its_rule_and_leads_to_the_next_item(house, visitor):
    clerk, made = visitor("clerk", "reviewer"), key_proposals()
    ids = dict(zip(made, propose(house, *made.values()), strict=True))
    refused = clerk.send_form("review/approve", 422, id=ids["escorted"])
    assert text(refused, "[role=alert] a") == "“Porter” may not “Copy keys”"

    page = clerk.page("review/item", id=ids["escorted"])
    assert text(page, ".decision .primary").startswith("Approve both")
    assert rows(page, "[aria-label^=Verdicts]") == [["Porter", "Copy keys", "no rule → conditional", "Escort"]]
    decided = submit(clerk, page.select_one("[action*=approve]"))
    assert text(decided, "[role=status] .badge") == "approved approved"
    following = follow(clerk, decided, "[rel=next]") if decided.select("[action*=dismiss]") else decided
    assert text(following, "h1") == "“Porter” may not “Open the vault”"
    undo(clerk, decided)
    assert text(clerk.page("review"), ".tabs") == "Waiting 6 By document 1 Decided 0"


def test_a_table_is_approved_from_one_page_without_what_is_doubted(house, visitor):
    clerk, made = visitor("clerk", "reviewer"), key_proposals()
    ids = dict(zip(made, propose(house, *made.values()), strict=True))
    whole = follow(clerk, clerk.page("review", shelf="documents"), "tbody a")
    assert (text(whole, "h2"), len(whole.select("[name=ids]"))) == ("Copies Who may Faults", 6)
    table = follow(clerk, clerk.page("review/item", id=ids["carry"]), "[href*=beside]")
    boxes = {each["value"]: each.has_attr("checked") for each in table.select("[name=ids]")}
    assert boxes == {ids["carry"]: True, ids["open"]: False}

    form = table.select_one("main form")
    assert "Nothing is ticked" in text(submit(clerk, form, 422, ids=[]), "[role=alert]")
    refused = submit(clerk, whole.select_one("main form"), 422, ids=[ids["open"], ids["escorted"]])
    assert {each["value"] for each in refused.select("[checked]")} == {ids["open"], ids["escorted"]}
    decided = submit(clerk, form, ids=list(boxes))
    assert text(decided, "[role=status] .badge") == "approved approved"
    assert text(clerk.page("review"), ".tabs").endswith("Decided 2")
    undo(clerk, decided)


def test_an_approved_rule_leads_to_its_sentences_until_they_are_settled(house, visitor):
    polish = candidate("entity", "docs/wax.md", WAXING, {"key": "act.wax", "type": "Action", "name": "Polish lecterns"})
    waxing = rule("rule.wax", "permit", "docs/wax.md", WAXING, GOVERNS="act.wax", APPLIES_TO="role.staff")
    clerk, (_, item, _) = visitor("clerk", "reviewer"), propose(house, polish, waxing, secured())
    page = clerk.send_form("review/approve", id=item)
    assert text(page, "h1") == "“Staff” may “Polish lecterns”" and "no plain verdict" in text(page, ".notice.warn")
    assert {each.text for each in page.select("mark")} == {NOT_IN_SUMMER, NOT_WET}
    assert "2 sentences may restrict: “Staff” may “Polish lecterns”" in text(clerk.page("review"), "tbody th a")
    editor = follow(clerk, page, "[href*=overrides]")
    assert page.select_one("mark").text in text(editor) and page.select("[href$='overrides=rule.wax']")
    first, second = (each["value"] for each in page.select("[type=checkbox][name=ids]"))
    sentence = page.select_one("mark").text
    for other, link in (
        (clerk.page("rules"), "#rules [href$='rule=rule.wax']"),
        (clerk.send_form("ask", question="May I polish lecterns?"), ".notice li a"),
        (clerk.page("knowledge/findings"), f".finding [href$='{first}']"),
    ):
        assert text(follow(clerk, other, link), "mark") == text(page, "mark") and first not in text(other)
    assert "make it an exception" in text(clerk.send_form("review/approve", 422, id=first), "[role=alert]")
    refused = house.command("review", "approve", first)
    assert "dismiss it" in refused.stderr and "proviso review dismiss" in house.command("review", "list").stdout

    page = submit(clerk, page.select_one("[action*=dismiss]"), only=first, ids=second)
    assert [each["value"] for each in page.select("[type=checkbox][name=ids]")] == [second]
    dismissed = follow(clerk, page, "[role=status] a")
    assert text(dismissed, "h1") == "“Staff” may “Polish lecterns”"
    assert text(follow(clerk, dismissed, "[href*='documents/read']"), "mark") == text(dismissed, "mark") == sentence
    assert len(undo(clerk, page).select("mark")) == 2
    assert house.ask("May I polish lecterns?", "clerk").verdict is None
    page = submit(clerk, page.select_one("[action*=dismiss]"), ids=[first, second])
    assert text(page, "[role=status] .badge") == "dismissed dismissed" and "Lend rare books" in text(page, "h1")
    assert house.ask("May I polish lecterns?", "clerk").verdict == "yes"
    clerk.send_form("review/undo", ids=f"{first} {second} {item}")


def test_a_sentence_is_dismissed_for_one_rule_unless_all_are_chosen(house, visitor):
    polish = candidate("entity", "docs/wax.md", WAXING, {"key": "act.wax", "type": "Action", "name": "Polish lecterns"})
    roles = ("staff", "clerk", "chief")
    made = (
        rule(f"rule.{e}s", "permit", "docs/wax.md", WAXING, GOVERNS="act.wax", APPLIES_TO=f"role.{e}") for e in roles
    )
    clerk, (_, *items) = visitor("clerk", "reviewer"), propose(house, polish, *made)
    clerk.send_form("review/together?document=docs/wax.md", ids=items)

    def waiting():
        return [len(clerk.page("review/restrictions", rule=f"rule.{each}s").select("mark")) for each in roles]

    page = clerk.page("review/restrictions", rule="rule.clerks")
    assert waiting() == [2, 2, 2] and "Dismiss for all 3 rules" in text(page, ".elsewhere")
    alone = submit(clerk, page.select_one("[action*=dismiss]"), only=page.select_one("[name=only]")["value"])
    assert waiting() == [2, 1, 2]
    both = submit(clerk, alone.select_one("[action*=dismiss]"), everywhere=alone.select_one("[name=only]")["value"])
    assert waiting() == [1, 0, 1]
    undo(clerk, alone), undo(clerk, both)
    assert waiting() == [2, 2, 2]
    clerk.send_form("review/undo", ids=" ".join(items))


def test_markup_stays_text_and_undo_takes_back_what_came_along(house, visitor):
    clerk, (condition, item) = visitor("clerk", "reviewer"), propose(house, *shredding())
    pages = [clerk.page("review"), *(clerk.page("review/item", id=each) for each in (condition, item))]
    assert SCRIPT in text(pages[-1], "mark") and SCRIPT in text(pages[-1], "h1")
    pages.append(clerk.page("review/together", document=RULES))
    pages.append(clerk.send_form("review/reject", 422, id=item, reason=f'">{SCRIPT}' * 100))
    pages.append(decided := clerk.send_form("review/approve", id=item))
    pages += [clerk.page("review", shelf="decided"), clerk.page("review", kind=SCRIPT, shelf="decided")]
    pages += [undo(clerk, decided), visitor("chief", "desk").page("knowledge/findings")]
    for page in pages:
        assert SCRIPT in text(page)
        assert [script.get("src", "")[:16] for script in page("script")] == ["/console/static/"]
    assert text(clerk.page("review"), ".tabs") == "Waiting 1 By document 1 Decided 0"


def test_findings_are_those_of_what_the_viewer_may_read(visitor):
    inside, outside = (visitor(person, "desk").page("knowledge/findings") for person in ("insider", "clerk"))
    assert "Conflict error" in text(inside, ".finding header") and "Zephyr" in text(inside, "blockquote")
    assert "Orphan warning" in text(outside, ".finding header")
    assert not any(word in str(outside) for word in ("onflict", "Zephyr", "unbound", BOARD))


def test_feedback_is_judged_and_a_resolution_is_published(house, visitor):
    database, question = house.runtime.database, "What does LIB-995 mean?"
    answer = house.ask(question, "clerk")
    record_feedback(database, answer.trace_id, "clerk@example.org", "wrong", SCRIPT)
    resolve(database, ticket_called(database, answer.ticket.id), "1", "LIB-995 means that the lift is stuck.")
    clerk = visitor("clerk", "reviewer")
    page = clerk.page(clerk.page("review").select_one("tbody a")["href"].removeprefix("/console/"))
    assert SCRIPT in text(page, ".talk") and page.select(f"[href$='vocabulary/keep?trace={answer.trace_id}']")
    page = clerk.send_form("review/approve", id=page.select_one("[name=id]")["value"])
    assert text(page, "[role=status] .badge") == "was wrong"
    page = follow(clerk, page, "[aria-keyshortcuts=p]")
    # Nothing else on the page could discard the text.
    assert text(page, "main button") == "Publish" and not page.select("[aria-keyshortcuts]")
    form = {"id": page.select_one("[name=id]")["value"], "text": page.select_one("textarea").text + "Mind it."}
    refused = clerk.send_form("review/publish", 422, readers="group:board", **form)
    assert "must include the reviewer" in text(refused) and refused.select_one("[name=readers]")["value"]
    assert refused.select_one("textarea").text == form["text"]
    assert "Nothing waits" in text(clerk.send_form("review/publish", readers="group:board, everyone", **form))
    assert "lift is stuck" in house.ask(question, "clerk").text


def test_feedback_and_replies_are_as_restricted_as_what_the_question_drew_on(house, visitor):
    database, reply = house.runtime.database, "The Zephyr plan starts in May."
    answer = house.ask("What is the budget for new maps?", "chief")
    assert BOARD in {each.document for each in answer.citations}
    ticket = house.ask("", "chief", follows=answer.trace_id, choice="human").ticket.id
    resolve(database, ticket_called(database, ticket), "2", reply)
    # It cites nothing, but its best passage is the board's.
    uncited = house.ask("What does LIB-994 mean for the Zephyr plan?", "chief")
    house.sql(
        "UPDATE replies SET answer = jsonb_set(answer, '{citations}', '[]') WHERE trace_id = %s", uncited.trace_id
    )
    record_feedback(database, uncited.trace_id, "chief@example.org", "wrong", "Zephyr is our merger.")

    def seen(person):
        viewer = visitor(person, "admin")
        links = [each["href"].removeprefix("/console/") for each in viewer.page("review").select("tbody th a")]
        review = " ".join(text(viewer.page(each)) for each in links)
        return [reply in text(viewer.page("desk/ticket", id=ticket)), reply in review, "our merger" in review]

    assert seen("insider") == [True, True, True]
    assert seen("clerk") == [False, False, False]
