"""What every source must do."""

import pytest

from agent.domain.answers import Question
from tests.support.folders import Folder
from tests.support.places import ALL, ASKERS, BOARD, PLACES, KnowledgePlace, opened, readers_of, traces_of

BAN, WAIVER = "Clerks must not lend rare books.", "With a deposit, clerks can lend rare books up to a limit of 500."


@pytest.fixture(params=PLACES, ids=lambda kind: kind.name)
def place(request, new_site, tmp_path):
    with opened(request.param, new_site(), tmp_path) as place:
        yield place


def test_it_brings_in_only_what_has_changed_and_leaves_no_trace(place):
    site = place.site
    loans, hours, _ = (
        place.put(*each)
        for each in (("Loans", "Loans have the limit 500."), ("Hours", "We open at nine."), ("Maps", "Maps lie flat."))
    )
    report = place.sync()
    assert (report.errors, report.added, report.embedded, report.generation) == ([], 3, 3, 1)

    fetches = place.fetches()
    report = place.sync()
    assert (report.published, report.unchanged, place.fetches()) == (False, 3, fetches)

    assert "passages" in traces_of(site, r"\m500\M")
    place.put("Loans", "Loans have the limit 300.")
    place.remove("Hours")
    report = place.sync()
    assert (report.changed, report.deleted, report.unchanged, report.embedded) == (1, 1, 1, 1)
    assert traces_of(site, r"\m500\M|at nine") == []
    assert (readers_of(site, hours), site.sql("SELECT count(*) FROM embeddings")) == (set(), [{"count": 2}])
    (cited,) = site.assistant.ask(Question("What limit do loans have?", ASKERS["clerk"])).citations
    assert (cited.document, cited.title, cited.quote) == (loans, "Loans", "Loans have the limit 300.")
    assert (cited.url.partition("#:~:text=")[0], cited.date) == (
        place.url("Loans"),
        "2031-02-03" if place.has_dates else None,
    )


def test_a_failure_loses_nothing_and_keeps_no_stale_permission(place):
    site = place.site
    loans, hours, _ = (place.put(title, f"{title} are on the notice board.") for title in ("Loans", "Hours", "Maps"))
    place.sync()
    place.remove("Hours")
    place.break_listing()
    report = place.sync()
    assert ("nothing is deleted" in str(report.errors), report.deleted, readers_of(site, hours)) == (True, 0, ALL)

    place.recover()
    place.spoil("Loans")
    place.restrict("Loans")
    report = place.sync()
    assert ([error.file for error in report.errors], report.deleted) == ([loans], 1)
    assert "previous version stays" in report.errors[0].reason
    assert (readers_of(site, loans), "passages" in traces_of(site, "Loans are on")) == (BOARD, True)

    # The new readers may be meant for the new text alone.
    place.put("Loans", "Loans are for the board.")
    place.sync()
    place.spoil("Loans")
    place.release("Loans")
    place.sync()
    assert readers_of(site, loans) == (BOARD if place.is_selective else ALL)
    place.put("Loans", "Loans are free.")
    assert (place.sync().errors, readers_of(site, loans)) == ([], ALL)


def test_facts_follow_its_documents(place):
    site = place.site
    rules, waivers, copy = place.put("Rules", BAN), place.put("Waivers", WAIVER), place.put("Copy", BAN)
    facts = Folder()
    facts.entity("role.clerk", "Role", "Clerk")
    facts.entity("act.lend", "Action", "Lend rare books")
    facts.entity("cond.deposit", "Condition", "Deposit")
    for source in (rules, copy):
        facts.rule("rule.ban", "forbid", source, BAN, GOVERNS="act.lend", APPLIES_TO="role.clerk")
    facts.rule("exc.deposit", "permit", waivers, WAIVER, OVERRIDES="rule.ban", REQUIRES="cond.deposit")
    facts.files = {"people.csv": facts.files["people.csv"]}

    def verdict(asker="clerk"):
        answer = site.ask("May I lend rare books?", asker, opens_ticket=False)
        return answer.verdict or answer.reason

    if isinstance(place, KnowledgePlace):
        facts.write(place.root)
    else:
        assert "is not a document" in site.ingest(facts).errors[0].reason
    assert (place.sync().errors, verdict()) == ([], "conditional")

    if place.is_selective:
        place.restrict("Waivers")
        place.refresh()
        assert (verdict(), verdict("insider")) == ("no", "conditional")
        place.release("Waivers")

    place.put("Waivers", f"{WAIVER} This no longer applies.")
    assert ("stale" in str(place.sync().warnings), verdict()) == (True, "doubtful")
    place.put("Waivers", WAIVER.replace("500", "300"))
    assert ("stale" in str(place.sync().warnings), verdict()) == (True, "doubtful")

    place.remove("Waivers")
    place.remove("Rules")
    assert (place.sync().errors, verdict()) == ([], "no")
    assert {row["source"] for row in site.sql("SELECT assertion->'fact'->>'source' AS source FROM assertions")} == {
        None,
        copy,
    }

    place.put("Hours", "The desk closes at noon.")
    place.put("Fees", "Copies are free.")
    place.remove("Copy")
    assert ("is gone" in str(place.sync().errors), verdict()) == (True, "doubtful")
