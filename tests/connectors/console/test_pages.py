"""What the pages show, and to whom."""

import re
from datetime import UTC, datetime, timedelta
from unittest import mock
from urllib.parse import urlencode

from agent.errors import GraphUnavailable
from agent.stores.reports import record_feedback
from tests.support.console import MAY_BIND, SCRIPT, Visitor, console_library, parsed, replica, rows, text
from tests.support.folders import BOARD, MAY_LEND, RULES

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


def test_knowledge_finds_an_entity_and_draws_its_rules_with_their_exceptions(visitor):
    insider = visitor("insider", "desk")
    for query, name in {"bucher SELTENE": "Lend rare books", "zephyr": "Zéphyr clearance", "100%": ""}.items():
        assert text(insider.page("knowledge", q=query), ".chips a") == name
    page = insider.page("knowledge/entity", key="act.lend")
    drawn = {arrow["aria-label"] for arrow in page.select(".arrow")}
    assert {"ban, governs, Lend rare books", "secured, overrides, ban"} <= drawn
    assert ["ClerkStaff", "conditional", "DepositReader card", "bansecured"] in rows(page, "[aria-label^=Verdicts]")


def test_every_page_that_cites_a_rule_opens_its_quote(house, visitor):
    admin, ticket = (
        visitor("clerk", "admin"),
        open_ticket(house, MAY_LEND, "clerk"),
    )
    trace = admin.send_form("ask", question=MAY_LEND).select_one("[name=follows]")["value"]
    pages = [admin.page("traces/trace", id=trace), admin.page("desk/ticket", id=ticket)]
    for page in (*pages, *(admin.page("knowledge/entity", key=key) for key in ("act.lend", "rule.ban"))):
        links = {link["href"] for link in page.select("a[href$='#quote']")}
        assert links and all(parsed(admin.get(link)).select("mark#quote") for link in links)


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
    rule = {"document": RULES, "quote": "Staff must not lend rare books."}
    pages = ["documents", "rules", "rules?q=zephyr", f"rules/document?id={RULES}", f"rules/new?{urlencode(rule)}"]
    pages += ["review", "review/restrictions?rule=rule.ban", "vocabulary?q=zephyr", "vocabulary/merge?key=cond.glue"]
    pages += [f"vocabulary?kind={each}" for each in ("Role", "Action", "Condition")]
    for path in (*pages, *(f"vocabulary/entry?key={key}" for key in ("role.clerk", "act.shred", "cond.zephyr"))):
        one, other = (each.get(f"/console/{path}") for each in (hidden, absent))
        assert one.text.replace(hidden.csrf, absent.csrf) == other.text, path
    assert "related to no other" in text(hidden.page("knowledge/entity", key="act.shred"))
    counts = [rows(each.page("knowledge/sources"), "table")[0][2] for each in (hidden, absent)]
    assert counts == ["5", "5"]


def test_an_empty_installation_and_then_messages_on_readable_documents_only(new_site):
    site = new_site()
    app = replica(site)
    local = Visitor(app).sign_in(site, None, "admin")
    for path in (
        "knowledge",
        "knowledge/verdicts",
        "knowledge/findings",
        "knowledge/sources",
        "review",
        "rules",
        "vocabulary",
    ):
        assert "no knowledge yet" in text(local.page(path))
    assert "no knowledge yet" in text(local.send_form("ask", 422, question=MAY_LEND))
    for path, words in {"desk": "No open tickets", "traces": "No questions yet", "overview": "No questions"}.items():
        assert words in text(local.page(path))
    folder = console_library()
    folder.files |= {"docs/torn.pdf": b"%PDF-1.7 torn", "docs/board/merger.pdf": b"%PDF-1.7 torn"}
    site.ingest(folder)
    shown = text(local.page("knowledge/sources"))
    assert "docs/torn.pdf" in shown and "merger" not in shown
    assert "merger" in text(Visitor(app).sign_in(site, "chief", "desk").page("knowledge/sources"))
    folder.files["documents.yaml"] = "- {match: docs/board/*.md, valid_from: 2026-07-01, supersedes: docs/hours.md}"
    site.ingest(folder)
    shown = text(local.page("knowledge/sources"))
    assert "in force until 2026-06-30" in shown and "superseded by another document" in shown and "minutes" not in shown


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


def test_odd_addresses_get_a_page(visitor):
    admin = visitor("clerk", "admin")
    expected = {
        200: ["knowledge?q=%00", "traces?person=%00&outcome=%22", "traces?since=0001-01-01", "overview?days=364"],
        404: ["knowledge/entity?key=%00%ff", "desk/ticket?id=%00", "traces/trace?id=%00", "review/item?id=%00"],
        422: ["desk?shelf=x", "traces?until=9999-12-31", "traces?since=soon", "traces?text=!", "overview?days=0"],
    }
    expected[200].append("review?kind=%00&document=%ff&done=%00+x&page=9")
    for status, paths in expected.items():
        for path in paths:
            admin.page(path, status)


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
        admin.page("overview"),
        admin.page("traces", text=SCRIPT),
        admin.page("traces/trace", id=answer.select_one("[name=follows]")["value"]),
        admin.send_form("desk/reply", id=ticket, text=f"</textarea>{SCRIPT}"),
    ]
    for page in pages:
        assert SCRIPT in text(page)
        assert [script.get("src", "")[:16] for script in page("script")] == ["/console/static/"]


def test_traces_are_filtered(house, visitor):
    house.ask(MAY_LEND, "nobody"), house.ask("When does the reading room close?", "nobody")
    auditor, today = visitor("clerk", "auditor"), datetime.now(UTC).date()

    def found(**filters):
        return [row[0] for row in rows(auditor.page("traces", person="Nobody@example.org", **filters), "table")]

    both = ["When does the reading room close?", MAY_LEND]
    assert found() == found(since=today - timedelta(1), until=today) == both
    assert found(text="weekdays") == found(document="docs/hours.md") == both[:1]
    assert found(outcome="escalated") == found(until=today - timedelta(2)) == found(since=today + timedelta(2)) == []


def test_restricted_content_takes_the_right_to_read_it_or_a_recorded_reason(house, visitor):
    # In words of its own: the clerk asks BUDGET too, and may see that.
    answer = house.ask("What is the budget for the new maps?", "chief")
    record_feedback(house.runtime.database, answer.trace_id, "chief@example.org", "wrong", "It is 7400 a month")
    own = {"id": answer.trace_id}
    assert "7400" in text(visitor("insider", "auditor").page("traces/trace", **own), ".talk")
    admin = visitor("clerk", "admin")
    page = admin.page("traces/trace", **own)
    assert "content is withheld" in text(page) and BOARD in text(page) and not page.select("[name=reason]")
    exported = admin.post("/console/traces/export?outcome=all", data={"csrf": admin.csrf, "format": "jsonl"}).text
    assert answer.trace_id in exported
    for shown in (page, exported, admin.page("traces", outcome="all"), admin.page("overview")):
        assert not re.search(r"\b7400 (francs|a month)|the new maps", str(shown))
    admin.send_form("traces/reveal", 403, reason="Curiosity", **own)

    holder = visitor("clerk", "auditor", "unrestricted")
    assert "new maps" not in text(holder.page("traces/trace", **own))
    holder.send_form("traces/reveal", 422, reason=" ", **own)
    assert "7400 francs" in text(holder.send_form("traces/reveal", reason="Complaint 12", **own))
    assert last_record(house, "audit_revealed")["reason"] == "Complaint 12"


def test_every_kind_of_record_has_a_page(house, visitor):
    open_ticket(house, MAY_LEND, "nobody")
    auditor = visitor("insider", "auditor")
    latest = "SELECT DISTINCT ON (outcome) trace_id, hash FROM audit_records ORDER BY outcome, sequence DESC"
    for record in house.sql(latest):
        assert record["hash"] in text(auditor.page("traces/trace", id=record["trace_id"]), "dl")


def test_a_changed_record_is_named_and_not_shown_as_true(house, visitor):
    auditor, answer = visitor("insider", "auditor"), house.ask(MAY_LEND, "chief")
    assert text(auditor.send_form("traces/verify"), "h1") == "The chain holds"
    change = """UPDATE audit_contents c SET content = replace(content, %s, %s) FROM audit_records r
                WHERE r.sequence = c.sequence AND trace_id = %s"""
    house.sql(change, "rare books?", "cheap novels?", answer.trace_id)
    try:
        broken, page = auditor.send_form("traces/verify"), auditor.page("traces/trace", id=answer.trace_id)
    finally:
        house.sql(change, "cheap novels?", "rare books?", answer.trace_id)
    assert text(broken, "h1") == "The chain is broken" and answer.trace_id in broken.select_one("dd a")["href"]
    assert "does not match" in text(page, "[role=alert]") and "cheap novels" not in str(page)


def test_the_overview_counts_and_groups_across_languages(house, visitor):
    owner = visitor("clerk", "reviewer")
    before = [int(each.text.split()[0]) for each in owner.page("overview").select(".figures dd")]
    # Neither asker reads more than the owner, so no near passage can withhold their question.
    parking = {"Where can I park my car?": "clerk", "Wo kann ich mein Auto parken?": "both"}
    for question, person in {**parking, "How many days of holiday do I get?": "clerk"}.items():
        assert house.ask(question, person).outcome == "escalated"
    answer = house.ask(MAY_LEND, "clerk")
    record_feedback(house.runtime.database, answer.trace_id, "clerk@example.org", "helpful", "Very clear")
    owner.send_form("ask", question=MAY_LEND)
    page = owner.page("overview")
    after = [int(each.text.split()[0]) for each in page.select(".figures dd")]
    assert [now - then for now, then in zip(after, before, strict=True)] == [4, 1, 3, 1, 0]
    (topic,) = (each for each in page.select(".topics > li") if "park" in each.text)
    assert all(question in topic.text for question in parking) and "2 questions from 2 people" in topic.text
    assert "holiday" in text(page, ".topics") and "Very clear" in text(page) and "@" not in text(page)
