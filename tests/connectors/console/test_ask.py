"""Ask: who sees what of an answer, and for how long."""

import re

from agent.stores.tickets import find_ticket, resolve
from tests.support.console import parsed, text
from tests.support.folders import MAY_LEND

BUDGET = "What is the budget for new maps?"


def trace_of(page):
    return page.select_one("[name=follows]")["value"]


def press(person, page, label):
    (button,) = page("button", string=label)
    return person.send_form("ask", follows=trace_of(page), choice=button["value"])


def test_an_employee_goes_on_by_buttons_and_words_and_sees_nothing_internal(visitor):
    clerk = visitor("clerk", "employee")
    first = clerk.send_form("ask", question=MAY_LEND)
    last = clerk.send_form("ask", follows=trace_of(press(clerk, first, "Yes")), question="yes")
    assert (text(first, "header .badge"), text(last, "header .badge")) == ("conditional", "yes")
    whom = visitor("nobody", "employee").send_form("ask", question=MAY_LEND)
    assert "Chief librarian" in text(whom, ".choices")
    for page in (first, last, whom):
        assert not re.search(r"\b(role|act|rule|exc|cond)\.\w|\b[GS]\d\b|INHERITS|Confidence", str(page.main))
        assert trace_of(page) not in text(page) and not page.select(".graph, main footer")


def test_each_number_and_source_opens_its_quote(visitor):
    clerk = visitor("clerk", "employee")
    page = clerk.send_form("ask", question=MAY_LEND)
    quotes = {text(each, ".tag"): each.select_one("a.quote") for each in page.select(".source li")}
    assert {tag.text for tag in page.select("a.tag")} == quotes.keys()
    for tag in page.select("a.tag"):
        if quote := quotes[tag.text]:
            assert tag["href"] == quote["href"] and text(parsed(clerk.get(tag["href"])), "mark") == quote.text


def test_staff_get_the_path_and_the_links_of_their_role(visitor):
    reviewer = visitor("clerk", "reviewer")
    page = reviewer.send_form("ask", question=MAY_LEND)
    assert "secured, overrides, ban" in [arrow["aria-label"] for arrow in page.select(".arrow")]
    assert [link["href"] for link in page.select("footer a")] == [f"/console/vocabulary/keep?trace={trace_of(page)}"]
    assert "Confidence" not in text(page) and MAY_LEND in text(parsed(reviewer.get(page.footer.a["href"])))
    entry = reviewer.page("knowledge/entity", key="act.lend").select_one(".lead a")
    assert "Lend rare books" in text(parsed(reviewer.get(entry["href"])), "h1")
    assert "Open the trace Confidence" in text(
        visitor("clerk", "auditor").send_form("ask", question=MAY_LEND), "footer"
    )


def test_an_answer_has_an_address_for_its_asker_while_they_may_read_it(house, visitor):
    insider = visitor("insider", "employee")
    address = insider.post("/console/ask", data={"csrf": insider.csrf, "question": BUDGET}).headers["location"]
    replies = house.sql("SELECT count(*) FROM replies")
    assert all("7400" in text(parsed(insider.get(address))) for _ in range(2))
    assert house.sql("SELECT count(*) FROM replies") == replies
    assert insider.page("ask").select_one(".lines a")["href"] == address
    chief = visitor("chief", "admin")
    assert parsed(chief.get(address), 404) == chief.page("ask/answer", 404, id="none")
    house.sql("UPDATE replies SET generation = 0")
    assert "have changed since" in text(parsed(insider.get(address)), ".notice")
    house.sql("""UPDATE people SET person = person || '{"groups": []}' WHERE email = 'insider@example.org'""")
    withheld = parsed(insider.get(address), 404)
    assert "7400" not in str(withheld) and withheld.select_one("[name=question]")["value"] == BUDGET


def test_only_an_employees_question_opens_a_ticket_and_its_page_gets_the_reply(house, visitor):
    desk, clerk = visitor("clerk", "desk"), visitor("clerk", "employee")
    assert "handed over" in text(desk.send_form("ask", question="What does LIB-999 mean?"))
    assert house.sql("SELECT id FROM tickets") == []
    page = press(clerk, clerk.send_form("ask", question=MAY_LEND), "Ask a human")
    resolve(house.runtime.database, find_ticket(house.runtime.database, "T-1"), "once", "Ask the chief.")
    assert "Ask the chief." in text(clerk.page("ask/answer", id=trace_of(page)))
    assert f"{MAY_LEND} the desk has replied" in text(clerk.page("ask"))


def test_a_refused_question_keeps_its_text(visitor):
    page = visitor("clerk", "desk").send_form("ask", 422, question="long " * 1000)
    assert "limit is 4,000" in text(page) and page.select_one("[name=question]")["value"] == "long " * 1000


def test_only_an_admin_asks_as_someone_else_and_that_is_recorded(house, visitor):
    as_chief = {"question": BUDGET, "person": "chief@example.org"}
    assert "Only an admin" in text(visitor("clerk", "auditor", "reviewer", "desk").send_form("ask", 403, **as_chief))
    admin = visitor("clerk", "admin")
    assert "7400" not in text(admin.send_form("ask", question=BUDGET))
    page = admin.send_form("ask", **as_chief)
    assert "7400" in text(page)
    (recorded,) = house.sql(
        "SELECT * FROM audit_records JOIN audit_contents USING (sequence) WHERE outcome = 'asked_as'"
    )
    assert "clerk@example.org" in str(recorded) and "chief@example.org" in str(recorded)
    assert "console clerk@example.org" in text(visitor("chief", "auditor").page("traces/trace", id=trace_of(page)))
    for other in (visitor("clerk", "desk"), visitor("chief", "admin")):
        other.page("ask/answer", 404, id=trace_of(page))
        other.send_form("ask", 404, follows=trace_of(page), question="Why?")
