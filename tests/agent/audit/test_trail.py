import csv
import io
import json
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest

from agent.audit.trail import Trail
from agent.domain.people import Person
from agent.errors import NotFound, Refusal
from agent.stores.audit.search import Auditor, RecordFilter
from agent.stores.audit.verification import verify
from agent.stores.reports import counts_by_day, record_feedback
from agent.stores.tickets import resolve, ticket_called
from tests.support.audit import read_record
from tests.support.console import console_library
from tests.support.folders import ACCESS, BOARD, EXCEPTIONS, MAY_LEND, RULES, library

BUDGET = "What is the budget for new maps?"
FORMULA = '=HYPERLINK("x") giraffe;@SUM(1) tall?'
QUESTIONS = ("answered", "clarify", "escalated")
OUTSIDER, MEMBER = Person(email="auditor@example.org"), Person(email="member@example.org", groups=("board",))


@pytest.fixture(scope="module")
def asked(module_site):
    folder = library()
    # So that the search for "What does LIB-101 mean?" comes across the board's minutes.
    folder.state(BOARD, "The mean age of the trustees is rising.")
    site = module_site(folder)
    lend = site.ask(MAY_LEND, "clerk", conversation="c")
    found = SimpleNamespace(
        site=site,
        lend=lend,
        reply=site.ask("", "clerk", conversation="c", choice="yes"),
        budget=site.ask(BUDGET, "insider"),
        inside=site.ask("What does LIB-101 mean?", "insider"),
        formula=site.ask(FORMULA, "clerk"),
        trial=site.ask("How deep is the ocean?", "clerk", opens_ticket=False),
    )
    assert "7400" in found.budget.text and found.formula.outcome == found.trial.outcome == "escalated"
    record_feedback(site.runtime.database, found.budget.trace_id, "insider@example.org", "wrong", "It is 7500 now")
    record_feedback(site.runtime.database, lend.trace_id, "clerk@example.org", "helpful")
    return found


def trail(site, person=OUTSIDER, **more):
    return Trail(site.runtime.database, Auditor(person, **more))


def ids(site, person=OUTSIDER, **wanted):
    return [
        each.trace_id for each in trail(site, person).search(RecordFilter(**{"outcomes": QUESTIONS} | wanted)).entries
    ]


def last_record(site):
    with site.runtime.database.connection() as connection:
        return read_record(connection, site.sql("SELECT trace_id FROM audit_records ORDER BY sequence")[-1]["trace_id"])


def test_each_filter_and_their_combination(asked):
    site, lend, reply = asked.site, asked.lend.trace_id, asked.reply.trace_id
    assert ids(site, person=OUTSIDER, document=BOARD) == [asked.budget.trace_id]
    by_person = trail(site).search(RecordFilter(person=" Insider@example.org", outcomes=QUESTIONS)).entries
    assert [each.trace_id for each in by_person] == [asked.inside.trace_id, asked.budget.trace_id]
    assert ids(site, outcomes=("escalated",)) == [asked.trial.trace_id, asked.formula.trace_id]
    assert ids(site, text="RARE book", document=EXCEPTIONS, fact="exc.secured") == [reply, lend]
    assert ids(site, text="rare giraffe", outcomes=("answered",)) == ids(site, text="giraffes") == []
    second = by_person[1].recorded_at
    assert ids(site, until=second) == [reply, lend]
    assert ids(site, since=second, until=second + timedelta(microseconds=1)) == [asked.budget.trace_id]
    assert ids(site, since=datetime(2999, 1, 1)) == []


def test_pages_hold_each_record_once(asked):
    wanted, seen, before = RecordFilter(outcomes=QUESTIONS), [], None
    for _ in range(3):
        page = trail(asked.site).search(wanted, before, limit=2)
        seen, before = seen + [each.trace_id for each in page.entries], page.older
    assert before is None and seen == ids(asked.site)


@pytest.mark.parametrize("wanted", [{"text": "?!"}, {"text": "a " * 600}, {"person": "x" * 1001}])
def test_a_filter_that_cannot_be_used_is_refused(wanted):
    with pytest.raises(Refusal):
        RecordFilter(**wanted)


def test_restricted_content_is_shown_nowhere_but_who_when_and_documents_are(asked):
    site, outsider = asked.site, trail(asked.site)
    trail(site, MEMBER).search(RecordFilter(text="7400"))
    record = outsider.open(asked.budget.trace_id)
    assert (record.entry.person, record.entry.documents) == ("insider@example.org", (BOARD,))
    assert record.is_intact and {"question", "answer", "passages"} <= set(record.withheld)
    for text in ("7400", "budget", "7500", "francs"):
        assert outsider.search(RecordFilter(text=text, person="insider@example.org")).entries == []
        assert trail(site, MEMBER).search(RecordFilter(text=text, person="insider@example.org")).entries
    shown = [outsider.conversation(asked.budget.trace_id), outsider.search(RecordFilter(person="member@example.org"))]
    for person in ("insider@example.org", "member@example.org"):
        shown += [list(outsider.export(RecordFilter(person=person), each)) for each in ("jsonl", "csv")]
    assert not any(word in str(shown) for word in ("7400 francs", "text: 7400", "budget", "7500 now"))


def test_an_open_answer_to_a_privileged_asker_shows_without_the_restricted_passages(asked):
    record = trail(asked.site).open(asked.inside.trace_id)
    assert record.content["answer"]["text"] == asked.inside.text and record.content["subgraph"]["relations"]
    assert {each["document"] for each in record.content["passages"] if "text" not in each} == {BOARD}
    assert trail(asked.site, MEMBER).open(asked.inside.trace_id).withheld == []


def test_readings_and_the_use_of_the_separate_right_are_recorded(asked):
    site, trace_id = asked.site, asked.budget.trace_id
    trail(site).open(trace_id)
    assert {"outcome": "audit_read", "summary": trace_id}.items() <= last_record(site).items()
    trail(site).export(RecordFilter(), "csv")
    assert last_record(site)["outcome"] == "audit_exported"
    assert "7400" in trail(site, reveals=True, reason="case 12").open(trace_id).content["answer"]["text"]
    used = last_record(site)
    assert (used["outcome"], used["reason"], used["filing"]["actor"]) == ("audit_revealed", "case 12", OUTSIDER.email)
    with pytest.raises(NotFound):
        trail(site).open("no such\0id")


def test_a_conversation_has_its_turns_and_feedback(asked):
    records = trail(asked.site).conversation(asked.reply.trace_id)
    assert [each.entry.outcome for each in records] == ["answered", "answered", "feedback"]
    assert records[0].entry.trace_id == asked.lend.trace_id and records[2].entry.reason == "helpful"


def test_exports_hold_the_text_and_no_formula(asked):
    wanted = RecordFilter(text="giraffe", outcomes=QUESTIONS)
    (line,) = trail(asked.site).export(wanted, "jsonl")
    assert json.loads(line)["question"] == FORMULA
    text = "".join(trail(asked.site).export(wanted, "csv")).removeprefix("\ufeff")
    (row,) = csv.DictReader(io.StringIO(text))
    assert row["question"] == "'=HYPERLINK(\"x\") giraffe;'@SUM(1) tall?" and row["person"] == "clerk@example.org"
    assert not any(cell.startswith(("=", "@")) for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row)


def test_the_overview_counts_what_people_asked(asked):
    database, today = asked.site.runtime.database, datetime.now(UTC).date()
    counts = counts_by_day(database, today - timedelta(1))
    assert list(counts.values()) == [{"answered": 4, "escalated": 1, "helpful": 1, "wrong": 1}]
    assert counts_by_day(database, date(2999, 1, 1)) == {}
    handed_over = trail(asked.site).search(RecordFilter(outcomes=("escalated",), only_asked=True), only_shown=True)
    assert [each.summary for each in handed_over.entries] == [FORMULA]
    assert verify(database, "tester").fault is None


def test_a_document_that_is_restricted_or_deleted_later_stays_closed(site):
    lend, budget = site.ask(MAY_LEND, "clerk"), site.ask(BUDGET, "insider")
    folder = library()
    folder.files["access.yaml"] = ACCESS + f"- {{match: {RULES}, readers: [group:board]}}\n"
    del folder.files[BOARD]
    site.ingest(folder)
    for answer, word in ((lend, "rare"), (budget, "7400")):
        assert word not in str(trail(site).open(answer.trace_id).content.get("answer"))
        assert ids(site, text=word) == [] and answer.trace_id in ids(site, MEMBER, text=word)


def test_a_change_of_permissions_is_recorded_once_with_before_and_after(new_site):
    site, folder = new_site(library()), library()
    folder.files["access.yaml"] = ACCESS + f"- {{match: {RULES}, readers: [group:board]}}\n"
    folder.files["people.csv"] = folder.files["people.csv"].replace("insider@", "newcomer@")
    for _ in range(2):
        site.ingest(folder)
    (entry,) = trail(site).search(RecordFilter(outcomes=("permissions_changed",), document=RULES)).entries
    changes = {each["name"]: each for each in trail(site).open(entry.trace_id).content["changes"]}
    assert changes.keys() == {RULES, "insider@example.org", "newcomer@example.org"}
    assert "board" not in str(changes[RULES]["before"]) and "group:board" in str(changes[RULES]["after"])
    assert changes["insider@example.org"]["after"] is changes["newcomer@example.org"]["before"] is None
    assert "board" in changes["newcomer@example.org"]["after"]["groups"]


def test_what_goes_on_from_a_restricted_answer_is_as_restricted(new_site):
    site = new_site(console_library())
    said = ["May I shred catalogue cards?", "why?", "I want a human", "What does LIB-101 mean?"]
    first, unclear, handed_over, other = (site.ask(each, "chief", conversation="c") for each in said)
    assert "Zéphyr" in first.prompt and unclear.prompt == first.prompt
    database = site.runtime.database
    resolve(database, ticket_called(database, handed_over.ticket.id), "1", "Zéphyr is given on Mondays.")
    for person, is_shown in ((MEMBER, True), (OUTSIDER, False)):
        exported = "".join(trail(site, person).export(RecordFilter(), "jsonl"))
        assert ("Zéphyr" in exported, "Mondays" in exported) == (is_shown, is_shown)
    assert trail(site).open(other.trace_id).content["answer"]["text"] == other.text
