"""The rule editor, as a browser without JavaScript uses it."""

from collections import defaultdict

import pytest

from tests.support.console import SCRIPT, Visitor, parsed, replica, text
from tests.support.folders import BOARD, RULES, Folder, library
from tests.support.reviews import candidate, propose, reviewer, rule
from tests.support.workshop import workshop

GUIDE = "docs/guide.md"
BAN = "Staff must not lend tools."
LENDING = "Apprentices may lend tools only if they have a licence."
HIRING = "Staff may hire a van for up to CHF 300 with the approval of the chief."
TAXI = "In Basel, staff may take a taxi unless a tram runs within 20 minutes."
ROW = "| Night shift | 40 |"


@pytest.fixture(scope="module")
def house(module_site):
    folder = workshop()
    folder.files["access.yaml"] = Folder().files["access.yaml"]
    folder.files["people.csv"] = "email,roles,groups\nclerk@example.org,role.staff,\nchief@example.org,role.chief,board"
    folder.files[GUIDE] = (
        f"# Guide\n\n## Tools\n\n{BAN} {LENDING}\n\n## Travel\n\n{HIRING} {TAXI}\n\n- Keep `{SCRIPT}`.\n"
        f"- Be on time.\n\n| Work | Bonus in CHF |\n|---|---|\n{ROW}\n"
    )
    folder.entity("role.auditor", "Role", "Secret auditor", source=BOARD)
    folder.rule("rule.audit", "permit", BOARD, "Auditors may order.", GOVERNS="act.order", APPLIES_TO="role.auditor")
    return module_site(folder)


@pytest.fixture
def owner(visitor, house):
    """Leaves the knowledge as it was."""
    yield visitor("chief", "reviewer")
    house.sql("DELETE FROM proposals")
    if ids := [row["id"] for row in house.sql("SELECT id FROM decisions")]:
        reviewer(house, "chief").undo(ids)
        house.sql("DELETE FROM proposals")


def filled(page):
    """What a browser would send."""
    sent = defaultdict(list)
    for each in page.select("form.editor :is(input, select, textarea)[name]"):
        if each.name == "select":
            sent[each["name"]].append((each.select_one("[selected]") or each.option)["value"])
        elif each.get("type") not in ("checkbox", "radio") or each.has_attr("checked"):
            sent[each["name"]].append(each.text if each.name == "textarea" else each.get("value", "on"))
    return dict(sent)


def press(owner, page, button, status=200, **typed):
    """`roles__name` stands for the field `roles.name`."""
    pressed = next(each for each in page.select(".buttons button") if each.text.startswith(button))
    sent = filled(page) | {name.replace("__", "."): value for name, value in typed.items()}
    sent |= {pressed["name"]: pressed["value"]} if pressed.has_attr("name") else {}
    address = pressed.get("formaction", page.select_one("form.editor")["action"])
    return parsed(owner.post(address, data=sent, follow_redirects=True), status)


def follow(owner, page, words):
    return parsed(owner.get(next(each["href"] for each in page.select("main a") if words in each.text)))


def said(page, selector=".sentence"):
    return " ".join("".join(each.text for each in page.select(selector)).split())


def undo(owner, page):
    return owner.send_form("rules/undo", **{each["name"]: each["value"] for each in page.select("#done input")})


def verdicts(house, *questions):
    """Once no sentence holds them back."""
    review = reviewer(house, "chief")
    if waiting := review.items(kinds=["restriction"]):
        review.dismiss(each.id for each in waiting)
    return [house.ask(each, "clerk").verdict for each in questions]


def test_the_start_lists_what_the_reviewer_may_read(visitor, owner):
    page = visitor("clerk", "reviewer").page("rules")
    assert "Staff get 25 days as Annual leave." in said(page, "#rules")
    assert "Guide 4 starting points" in text(page, "#documents") and "uditor" not in text(page)
    assert said(owner.page("rules", q="AUDITOR"), "#rules [id^=rule-]") == "Secret auditor may Order materials."
    for path, query in {"rules/document": {"id": BOARD}, "rules/new": {"document": BOARD, "quote": "Auditors"}}.items():
        assert "no such document" in text(visitor("clerk", "reviewer").page(path, 404, **query))


def test_any_run_of_a_section_can_be_selected(owner):
    page = owner.page("rules/document", id=GUIDE)
    assert [each.text for each in page.select(".piece mark")] == [BAN, LENDING, HIRING, TAXI]
    assert SCRIPT in text(page) and not page.select("main script")
    last = page.select("[name=at]")[-1]["value"]
    assert filled(owner.page("rules/new", document=GUIDE, at=[1, 0]))["quote"] == [f"{BAN} {LENDING}"]
    assert "Bonus in CHF" in text(owner.page("rules/new", document=GUIDE, at=last), "#quote mark")
    for ticked, reason in (([], "Tick the sentence"), ([999], "Tick the sentence"), ([1, 2], "no heading between")):
        assert reason in text(owner.page("rules/new", 422, document=GUIDE, at=ticked), "[role=alert]")


def test_a_rule_with_a_limit_and_an_approval_is_written_answers_and_is_undone(owner, house):
    page = owner.page("rules/new", document=GUIDE, quote=HIRING)
    sent = filled(page)
    names = ("roles.name", "effect", "amounts.high", "amounts.unit", "approvals.name")
    assert [sent[name][0] for name in names] == ["Staff", "permit", "300", "CHF", "Chief"]
    page = press(owner, page, "Check", actions__name="Hire a van", amounts__name="Rent", roles__name=" sTaff ")
    sentence = "Staff may Hire a van, if Rent is at most CHF 300, with the approval of Chief."
    assert said(page) == sentence and not page.select("#consequences .notice.warn")
    assert "Staff no rule → conditional Depends on Approval by the chief; Rent at most CHF 300" in text(page, ".shifts")

    saved = press(owner, page, "Save")
    assert said(saved, "#done [role=status]").startswith(f"Saved: {sentence}")
    assert len(house.sql("SELECT id FROM decisions")) == 1
    assert said(saved, ".piece .rule") == f"reviewed {sentence}"
    assert "that may restrict it" in text(saved, "#done")
    assert verdicts(house, "May I hire a van for CHF 200?", "May I hire a van for CHF 400?") == ["conditional", "no"]
    assert "already says just this" in text(press(owner, page, "Save", 422), "[role=alert]")
    assert not undo(owner, saved).select(".piece .rule")


@pytest.mark.parametrize(
    ("typed", "part", "reason"),
    [
        ({"roles__name": "Secret auditor"}, "roles", "would be hidden from them"),
        ({"roles__parent": "Chief"}, "roles", "a kind of itself"),
        ({"amounts__low": "400"}, "amounts", "No amount lies between"),
        ({"amounts__unit": "EUR"}, "amounts", "is measured in CHF"),
        ({"scopes__name": SCRIPT}, "scopes", "what kind of thing"),
        ({"valid_from": "2031-01-01", "valid_until": "2030-01-01"}, "period", "after the last"),
        ({"overrides": "rule.offers"}, "effect", "must be “must” or “need not”"),
        ({"quote": "Staff may fly."}, "quote", "do not stand in the document"),
    ],
)
def test_an_error_names_its_field_and_keeps_what_was_typed(owner, typed, part, reason):
    typed = {"actions__name": "Hire a van", "amounts__name": "Order value"} | typed
    page = press(owner, owner.page("rules/new", document=GUIDE, quote=HIRING), "Save", 422, **typed)
    assert reason in text(page, f"#{part} .wrong") and reason in text(page, "[role=alert]")
    assert {name: filled(page)[name.replace("__", ".")][0] for name in typed} == typed
    assert "Secret auditor" not in str(page.select("datalist")) and not page.select("main script")


def test_what_the_rule_leaves_out_must_be_seen_before_it_is_saved(owner, house):
    page = owner.page("rules/new", document=GUIDE, quote=TAXI)
    page = press(owner, page, "Save", 422, actions__name="Take a taxi", roles__name="Staf")
    warnings = text(page, "#consequences .notice.warn")
    assert all(each in warnings for each in ("says “unless”", "number “20”", "much like “Staff”"))
    assert house.sql("SELECT id FROM decisions") == []
    again = press(owner, page, "Save and add another", roles__name="Staff", scopes__name="Basel")
    assert said(again) == "Staff may Take a taxi, under Basel."
    likeliest = again.select_one("[name=overrides]")["value"]
    again = press(owner, again, "Check", overrides=likeliest, effect="forbid", conditions__name="Tram in 20 minutes")
    assert said(again) == "As an exception, Staff may not Take a taxi, if Tram in 20 minutes, under Basel."
    assert not again.select("#consequences .notice.warn")


def test_an_exception_approves_the_proposal_that_it_overrides(owner, house):
    lend = candidate("entity", GUIDE, BAN, {"key": "act.lend", "type": "Action", "name": "Lend tools"})
    propose(house, lend, rule("rule.ban", "forbid", GUIDE, BAN, [lend], GOVERNS="act.lend", APPLIES_TO="role.staff"))
    page = owner.page("rules/new", document=GUIDE, quote=LENDING)
    assert page.select_one("[name=overrides]")["value"] == "rule.ban"
    page = press(owner, page, "Check", overrides="rule.ban", roles__name="Apprentice")
    assert all(each in text(page, "#consequences") for each in ("approves it too", "only if”", "is not a kind of"))
    page = press(owner, page, "Check", roles__parent="Staff", conditions__name="Licence")
    assert "Apprentice no rule → conditional" in text(page, ".shifts")
    assert "Approved with it: Staff may not Lend tools." in said(press(owner, page, "Save"), "#done")
    assert verdicts(house, "May an apprentice lend tools?") == ["conditional"]


def test_a_proposal_is_corrected_in_the_form_and_the_queue_goes_on(owner, house):
    links = {"GOVERNS": "act.order act.offers", "APPLIES_TO": "role.staff role.chief", "LIMITED_TO": "site.basel"}
    typed = rule("rule.van", "permit", GUIDE, HIRING, REQUIRES="cond.small cond.approved", **links)
    first, second = propose(house, typed, rule("rule.taxi", "forbid", GUIDE, TAXI, **links))
    following = press(owner, owner.page("rules/edit", item=first), "Save")
    review = reviewer(house, "chief")
    # The sentences that may restrict it come first.
    assert f"then={second}" in following.select_one("form[action*=dismiss]")["action"]
    assert review.get(first).item.state == "approved"
    assert review.get(first).item.facts == typed.facts

    page = press(owner, owner.page("rules/edit", item=second), "Check", effect="permit")
    house.sql("DELETE FROM proposals")
    page = press(owner, page, "Save", 422)
    assert "has changed meanwhile" in text(page, "[role=alert]") and filled(page)["effect"] == ["permit"]


def test_a_rule_of_a_facts_file_is_corrected_under_its_key_and_taken_out(owner, house):
    page = follow(owner, owner.page("rules/document", id=RULES), "get 25 days")
    page = press(owner, page, "Check", value="26 days")
    assert "Staff (value) 25 / 28 days → 26 / 28 days" in text(page, ".shifts")
    assert "fit its exceptions" in text(press(owner, page, "Save", 422, effect="permit"), "#effect .wrong")
    saved = press(owner, page, "Save")
    assert "As an exception, Staff get 28 days as Annual leave, under Germany." in said(saved, ".piece .rule")
    assert "get 25 days" in said(undo(owner, saved), ".piece .rule")

    def take_out(search, status, reason):
        page = follow(owner, owner.page("rules", q=search), "Take out")
        return owner.send_form(
            "rules/remove?back=rules", status, rule=page.select_one("[name=rule]")["value"], reason=reason
        )

    assert "overrides “leave”" in text(take_out("25 days", 422, "Outdated."), "[role=alert]")
    assert "Give a reason" in text(take_out("offers", 422, " "), "[role=alert]")
    page = take_out("offers", 200, "Outdated.")
    assert "Taken out: Staff must Obtain three offers." in said(page, "#done") and "offers" not in text(page, "#rules")


def test_a_stale_rule_gets_its_new_sentence(site):
    folder, reworded = library(), "The chief may now lend rare books."
    folder.files[RULES] = folder.files[RULES].replace("The chief may lend rare books.", reworded)
    site.ingest(folder)
    owner, review = Visitor(replica(site)).sign_in(site, "chief", "reviewer"), reviewer(site, "chief")
    for item in review.items(kinds=["stale"]):
        if item.facts[0].type == "Rule":
            page = owner.page("rules/edit", item=item.id)
            assert "has changed since" in text(page, "#quote")
            press(owner, page, "Save")
    with review.view() as view:
        rules = {
            key: (view.reviewed(key)[0].flaw, view.reviewed(key)[0].fact.quote) for key in ("rule.ban", "rule.chief")
        }
    assert rules == {"rule.ban": (None, "Staff must not lend rare books."), "rule.chief": (None, reworded)}


def test_a_sentence_that_restricts_a_rule_becomes_its_exception_and_leads_back_to_the_queue(owner):
    page = owner.page("rules/new", document=GUIDE, quote=BAN, overrides="rule.order")
    assert said(page) == "As an exception, Staff … Order materials."
    assert "always takes the place of its rule" in text(page, "#consequences")
    assert "always takes" not in text(press(owner, page, "Check", roles__name="Chief"), "#consequences")
    following = press(owner, page, "Save", effect="forbid")
    assert text(following, "[aria-label=Sections] [aria-current]") == "Review"
    assert "As an exception, “Staff” may not “Order materials”" in said(following, "[role=status]")
