"""What the pages show, and to whom."""

from unittest import mock

import pytest

from agent.errors import GraphUnavailable
from tests.support.console import MAY_BIND, SCRIPT, Visitor, console_library, replica, rows, text
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND

BUDGET = "What is the budget for new maps?"


def open_ticket(site, question, person):
    """Returns its id. The asker wants a human after the answer."""
    first = site.ask(question, person)
    return (first.ticket or site.ask("", person, follows=first.trace_id, choice="human").ticket).id


def last_record(site, outcome):
    return site.sql(
        """SELECT content::json FROM audit_records JOIN audit_contents USING (sequence)
           WHERE outcome = %s ORDER BY sequence DESC LIMIT 1""",
        outcome,
    )[0]["content"]


def test_ask_shows_answer_sources_and_path_and_goes_on(visitor):
    clerk = visitor("clerk", "reviewer")
    page = clerk.send_form("ask", question=MAY_LEND)
    assert text(page, "header .badge") == "answered conditional"
    assert EXCEPTIONS in text(page, ".source")
    assert (tags := page.select("a.tag")) and all(page.select_one(tag["href"]) for tag in tags)
    assert "secured, overrides, ban" in [arrow["aria-label"] for arrow in page.select(".arrow")]
    for _ in range(2):
        page = clerk.send_form("ask", follows=page.select_one("[name=follows]")["value"], choice="yes")
    assert text(page, "header .badge") == "answered yes"


def test_a_trial_opens_no_ticket_and_a_refused_one_keeps_its_text(house, visitor):
    clerk, before = visitor("clerk", "desk"), house.sql("SELECT id FROM tickets")
    assert "escalated" in text(clerk.send_form("ask", question="What does LIB-999 mean?"))
    assert house.sql("SELECT id FROM tickets") == before
    page = clerk.send_form("ask", 422, question="long " * 1000)
    assert "limit is 4,000" in text(page) and page.select_one("[name=question]")["value"] == "long " * 1000


def test_only_an_admin_asks_as_someone_else_and_that_is_recorded(house, visitor):
    as_chief = {"question": BUDGET, "person": "chief@example.org"}
    assert "Only an admin" in text(visitor("clerk", "auditor", "reviewer", "desk").send_form("ask", 403, **as_chief))
    admin = visitor("clerk", "admin")
    assert "7400" not in text(admin.send_form("ask", question=BUDGET))
    assert "7400" in text(admin.send_form("ask", **as_chief))
    recorded = str(last_record(house, "asked_as"))
    assert "clerk@example.org" in recorded and "chief@example.org" in recorded
    assert last_record(house, "answered")["conversation"]["via"] == "console clerk@example.org"


def test_knowledge_finds_an_entity_and_draws_its_rules_with_their_exceptions(visitor):
    insider = visitor("insider", "desk")
    for query, name in {"bucher SELTENE": "Lend rare books", "zephyr": "Zéphyr clearance", "100%": ""}.items():
        assert text(insider.page("knowledge", q=query), ".chips a") == name
    page = insider.page("knowledge/entity", key="act.lend")
    drawn = {arrow["aria-label"] for arrow in page.select(".arrow")}
    assert {"ban, governs, Lend rare books", "secured, overrides, ban"} <= drawn
    assert ["Clerk", "conditional", "DepositReader card", "bansecured"] in rows(page, "[aria-label^=Verdicts]")


def test_the_table_of_verdicts_is_the_viewers_own(visitor):
    def table(person):
        page = visitor(person, "reviewer").page("knowledge/verdicts")
        assert text(page, "thead") == "Action Chief librarian Clerk Staff"
        return {action: cells for action, *cells in rows(page, "table")}

    clerk, insider = table("clerk"), table("insider")
    assert clerk["Lend rare books"] == insider["Lend rare books"] == ["yes", "conditional", "conditional"]
    assert clerk["Shred catalogue cards"] == ["no rule"] * 3
    assert insider["Shred catalogue cards"] == ["conditional", "yes", "no rule"]


def test_without_the_graph_there_is_no_table_rather_than_an_empty_one(house, visitor):
    with mock.patch.object(house.runtime.graph, "read", side_effect=GraphUnavailable("bolt://inner-host")):
        shown = text(visitor("clerk", "desk").page("knowledge/verdicts", 503))
    assert "cannot be reached" in shown and "inner-host" not in shown


def test_hidden_knowledge_looks_like_absent_knowledge(house, visitor, new_site):
    folder = console_library()
    keys = [entity["key"] for entity in folder.entities]
    del folder.files[BOARD]
    folder.entities = [each for each in folder.entities if each.get("source") != BOARD]
    folder.relations = [each for each in folder.relations if each["source"] != BOARD]
    without = new_site()
    without.ingest(folder)
    hidden, absent = visitor("clerk", "admin"), Visitor(replica(without)).sign_in(without, "clerk", "admin")
    paths = ["", "?q=shred", "?q=zephyr", "?kind=Rule", *(f"/entity?key={key}" for key in keys if key != "act.shred")]
    for path in paths:
        one, other = (each.get(f"/console/knowledge{path}") for each in (hidden, absent))
        assert one.text.replace(hidden.csrf, absent.csrf) == other.text, path
    assert "related to no other" in text(hidden.page("knowledge/entity", key="act.shred"))
    counts = [rows(each.page("knowledge/sources"), "table")[0][2] for each in (hidden, absent)]
    assert counts == ["5", "5"]


def test_an_empty_installation_and_then_messages_on_readable_documents_only(new_site):
    site = new_site()
    app = replica(site)
    local = Visitor(app).sign_in(site, None, "admin")
    for path in ("knowledge", "knowledge/verdicts", "knowledge/sources"):
        assert "no knowledge yet" in text(local.page(path))
    assert "no knowledge yet" in text(local.send_form("ask", 422, question=MAY_LEND))
    assert "No open tickets" in text(local.page("desk"))
    folder = console_library()
    folder.files |= {"docs/torn.pdf": b"%PDF-1.7 torn", "docs/board/merger.pdf": b"%PDF-1.7 torn"}
    site.ingest(folder)
    shown = text(local.page("knowledge/sources"))
    assert "docs/torn.pdf" in shown and "merger" not in shown
    assert "merger" in text(Visitor(app).sign_in(site, "chief", "desk").page("knowledge/sources"))


def test_a_reply_is_stored_once_and_a_bad_one_comes_back(house, visitor):
    ticket, desk = open_ticket(house, "What does LIB-998 mean?", "clerk"), visitor("nobody", "desk")
    assert "empty" in text(desk.send_form("desk/reply", 422, id=ticket, text=" \0 "))
    assert text(desk.send_form("desk/reply", 422, id=ticket, text="x" * 10_001), "textarea") == "x" * 10_001
    for _ in range(2):
        page = desk.send_form("desk/reply", id=ticket, form_id="one", text="Ask the\r\nporters.")
    assert page.select_one("li.desk .prose").text == "Ask the\nporters." and "no thread" in text(page)
    assert len(house.sql("SELECT 1 FROM ticket_resolutions WHERE ticket = %s", ticket)) == 1
    assert "nobody@example.org" in str(last_record(house, "desk_reply"))
    assert "LIB-998" in text(desk.page("desk", shelf="resolved")) and "LIB-998" not in text(desk.page("desk"))


def test_a_failed_ticket_is_sent_again(house, visitor):
    ticket, desk = open_ticket(house, "What does LIB-997 mean?", "clerk"), visitor("nobody", "desk")
    house.sql("UPDATE tickets SET status = 'failed', last_error = 'the desk answered 410' WHERE id = %s", ticket)
    assert "the desk answered 410" in text(desk.page("desk", shelf="failed"))
    assert "No failed deliveries" in text(desk.send_form("desk/resend-ticket", id=ticket))
    assert house.sql("SELECT status FROM tickets WHERE id = %s", ticket) == [{"status": "queued"}]


def test_the_desk_role_does_not_open_what_the_desks_groups_may_read(house, visitor):
    trusted = house.runtime.settings.model_copy(update={"desk_groups": ("board",)})
    with mock.patch.object(house.runtime, "settings", trusted):
        ticket = open_ticket(house, BUDGET, "chief")
        assert "7400" in text(visitor("insider", "desk").page("desk/ticket", id=ticket))
        outside = visitor("clerk", "admin").page("desk/ticket", id=ticket)
    # Also once the desk's groups have changed.
    for page in (outside, visitor("clerk", "admin").page("desk/ticket", id=ticket)):
        assert BUDGET in text(page) and "7400" not in str(page) and BOARD not in str(page)


@pytest.mark.parametrize(
    "path", ["knowledge?q=%00", "knowledge/entity?key=%00%ff", "desk/ticket?id=%00", "desk?shelf=x"]
)
def test_odd_addresses_get_a_page(visitor, path):
    assert visitor("clerk", "admin").get(f"/console/{path}").status_code in (200, 404, 422)


def test_markup_in_questions_titles_and_names_stays_text(house, visitor):
    admin, ticket = visitor("clerk", "admin"), open_ticket(house, f"What does LIB-996 {SCRIPT} mean?", "clerk")
    answer = admin.send_form("ask", question=MAY_BIND)
    assert SCRIPT in text(answer, ".source h3") and SCRIPT in text(answer, ".prose")
    pages = [
        answer,
        admin.page("knowledge", q=SCRIPT),
        admin.page("knowledge/entity", key="cond.glue"),
        admin.page("knowledge/entity", key="act.bind"),
        admin.page("desk"),
        admin.send_form("desk/reply", id=ticket, text=f"</textarea>{SCRIPT}"),
    ]
    for page in pages:
        assert SCRIPT in text(page)
        assert [script.get("src", "")[:16] for script in page("script")] == ["/console/static/"]
