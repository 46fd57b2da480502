"""Proposed → approved, edited, merged or rejected, and what each does to the answers."""

from unittest import mock

import pytest

from agent.errors import GraphUnavailable, NotFound, Refusal
from agent.evaluation.catalogue import read_catalogue
from agent.stores.projection import Projection
from tests.support.audit import read_record
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, library
from tests.support.reviews import SECURED, candidate, propose, reviewer, rule, secured, unexcepted, without
from tests.support.site import is_held_back, what_the_asker_gets

BAN = "Staff must not lend rare books."


def result(site, person="clerk", question=MAY_LEND):
    answer = site.ask(question, person)
    return "unreviewed" if is_held_back(answer) else answer.verdict or answer.reason


def records(site):
    rows = site.sql("SELECT trace_id FROM audit_records WHERE outcome LIKE 'review%' ORDER BY sequence")
    with site.runtime.database.connection() as connection:
        return [read_record(connection, row["trace_id"]) for row in rows]


def test_a_proposed_exception_holds_the_no_back_until_it_is_decided(new_site):
    site = new_site(unexcepted())
    review, (item,) = reviewer(site), propose(site, secured())
    answer = site.ask(MAY_LEND, "clerk")
    assert is_held_back(answer, SECURED)
    # It would change nothing for the chief, nor in a case without its conditions.
    assert result(site, "chief") == "yes"

    detail = review.get(item)
    assert (detail.context.quote, detail.context.document) == (SECURED, EXCEPTIONS)
    assert detail.item.summary == "As an exception, “Staff” may “Lend rare books”, if “Deposit” and “Reader card”"

    before = review.approve([item], "as agreed").generation
    assert result(site) == "conditional"
    (decided,) = review.items("approved")
    assert (decided.decided.reviewer, decided.decided.reason, review.items()) == ("clerk@example.org", "as agreed", [])
    again = site.ingest(unexcepted())
    assert (again.published, again.generation, again.errors, again.warnings) == (False, before, [], [])

    review.undo([item])
    assert result(site) == "unreviewed"
    review.reject([item], "a misreading")
    assert result(site) == "no"
    assert [(each["outcome"], each["reason"]) for each in records(site)] == [
        ("review_approved", "as agreed"),
        ("review_undone", ""),
        ("review_rejected", "a misreading"),
    ]


def test_a_rule_alone_never_gives_a_plain_no(new_site):
    site = new_site(without(library(), "exc.secured", "rule.ban", "cond.card"))
    ban = rule("rule.ban", "forbid", RULES, BAN, GOVERNS="act.lend", APPLIES_TO="role.staff")
    card = candidate("entity", EXCEPTIONS, SECURED, {"key": "cond.card", "type": "Condition", "name": "Reader card"})
    review = reviewer(site)
    ban_id, card_id, exception_id = propose(site, ban, card, secured(needs=[ban, card]))
    quoted = site.ask(MAY_LEND, "clerk", threshold=0)
    assert quoted.verdict is None
    assert SECURED in quoted.text

    with pytest.raises(Refusal, match="only proposed"):
        review.approve([exception_id])
    assert review.approvable([exception_id, card_id]) == ([card_id], {exception_id: mock.ANY})
    review.approve([ban_id])
    assert result(site) == "unreviewed"
    assert review.approve([exception_id]).ids == [exception_id, card_id]
    assert result(site) == "conditional"
    with pytest.raises(Refusal, match=r"depends on this: “exc\.secured” overrides “rule\.ban”"):
        review.undo([ban_id])


def test_a_proposed_parent_role_or_blocker_holds_a_verdict_back(new_site):
    folder = library()
    folder.relations = [r for r in folder.relations if r["type"] != "BLOCKS" and r["from"] != "role.clerk"]
    folder.entity("role.temp", "Role", "Temp")
    folder.relate("role.temp", "INHERITS", "role.chief", RULES)
    folder.state(RULES, deputies := "Clerks count as temps.")
    folder.relate("role.clerk", "INHERITS", "role.staff", RULES)
    folder.rule("rule.cards", "permit", RULES, "Staff shred cards.", GOVERNS="act.shred", APPLIES_TO="role.staff")
    folder.rule("rule.temp", "forbid", RULES, "Temps shred nothing.", GOVERNS="act.shred", APPLIES_TO="role.temp")
    site, blocked = new_site(folder), "May I lend rare books? I get LIB-101."
    assert (result(site, question="May I shred catalogue cards?"), result(site, "chief", blocked)) == ("yes", "yes")
    propose(
        site,
        candidate("relation", RULES, deputies, relations=[("role.clerk", "INHERITS", "role.temp")]),
        candidate(
            "relation", "docs/faults.md", "LIB-101 means Vault locked.", None, [("state.vault", "BLOCKS", "act.lend")]
        ),
    )
    assert result(site, question="May I shred catalogue cards?") == result(site, "chief", blocked) == "unreviewed"
    assert result(site, "chief") == "yes"


def test_a_hidden_proposal_is_absent_for_askers_and_reviewers(new_site):
    folder = unexcepted()
    folder.state(BOARD, SECURED)
    site = new_site(folder)
    before = what_the_asker_gets(site.ask(MAY_LEND, "clerk", opens_ticket=False))
    (item,) = propose(site, secured(BOARD))
    assert what_the_asker_gets(site.ask(MAY_LEND, "clerk", opens_ticket=False)) == before
    assert result(site, "insider") == "unreviewed"

    outsider, insider = reviewer(site), reviewer(site, "insider")
    assert outsider.items() == []
    for attempt in (outsider.get, lambda key: outsider.approve([key]), lambda key: outsider.preview([key])):
        with pytest.raises(NotFound):
            attempt(item)
    insider.approve([item])
    assert (outsider.items("approved"), len(insider.items("approved"))) == ([], 1)
    for attempt in (lambda: outsider.undo([item]), lambda: outsider.delete("exc.secured", "no")):
        with pytest.raises(NotFound):
            attempt()
    assert (result(site), result(site, "insider")) == ("no", "conditional")


def test_an_edit_is_checked_and_then_stands_in_place_of_the_proposal(new_site):
    site = new_site(unexcepted())
    review, (item,) = reviewer(site), propose(site, secured())
    text = review.get(item).editable
    for old, new, reason in [
        ("effect: permit", "effect: perhaps", "must be one of permit, forbid"),
        ("old volumes", "new volumes", "its quote is not in its document"),
        ("to: cond.card", "to: cond.none", "cond.none, which is not a valid entity"),
        ("type: OVERRIDES\n  to: rule.ban", "type: APPLIES_TO\n  to: role.clerk", "names no rule that it overrides"),
        (EXCEPTIONS, RULES, "its source must stay"),
        ("entities:", "entities: [", "cannot be read"),
        (text, "", "holds no fact"),
    ]:
        with pytest.raises(Refusal, match=reason):
            review.edit(item, text.replace(old, new))
    assert records(site) == []

    edited = text.replace("to: cond.card", "to: cond.deposit")
    catalogue = read_catalogue(
        "", [(1, f'{{"id": "q", "question": "{MAY_LEND}", "outcome": "answered", "as": "clerk@example.org"}}')]
    )
    preview = review.preview([item], questions=catalogue.for_preview())
    shifts = {(each.role.key, each.before, each.after) for each in preview.verdicts}
    assert shifts == {("role.clerk", "no", "conditional"), ("role.staff", "no", "conditional")}
    assert [(each.id, len(each.shift.conditions)) for each in preview.answers] == [("q", 2)]
    assert result(site) == "unreviewed"

    review.edit(item, edited)
    assert [each.key for each in site.ask(MAY_LEND, "clerk").conditions] == ["cond.deposit"]
    # An export from before the edit.
    report = site.ingest(library())
    assert (report.published, [each.key for each in report.warnings]) == (False, ["exc.secured"])


def test_a_merge_adds_a_name_and_can_be_undone(new_site):
    folder, quote = library(), "Releasing incunabula is a delicate matter."
    folder.state(RULES, quote)
    folder.entity("act.secret", "Action", "Sell maps", source=BOARD)
    site, question = new_site(folder), "May I release incunabula?"
    review = reviewer(site, "insider")
    (item,) = propose(
        site, candidate("entity", RULES, quote, {"key": "act.x", "type": "Action", "name": "Release incunabula"})
    )
    assert "act.lend" in [each.key for each in review.get(item).similar]
    for into, reason in [("role.clerk", "of class Role"), ("act.secret", "would tell them"), ("none", "no reviewed")]:
        with pytest.raises(Refusal, match=reason):
            review.merge(item, into)
    review.merge(item, "act.lend")
    assert result(site, "chief", question) == "yes"
    review.undo([item])
    assert site.ask(question, "chief").verdict is None
    assert [each.id for each in review.items()] == [item]


def test_a_deleted_fact_stays_out_though_a_file_states_it(site):
    review = reviewer(site)
    with pytest.raises(Refusal, match="depends on this"):
        review.delete("cond.card", "unused")
    with pytest.raises(Refusal, match="only be deleted as a whole"):
        review.delete("exc.secured REQUIRES cond.card", "too strict")
    with pytest.raises(Refusal, match="Give a reason"):
        review.delete("exc.secured", " ")
    (item,) = review.delete("exc.secured", "withdrawn").ids
    report = site.ingest(library())
    assert (result(site), report.errors, [each.key for each in report.warnings]) == ("no", [], ["exc.secured"])
    review.undo([item])
    assert result(site) == "conditional"


def test_a_stale_fact_enters_the_queue_and_takes_its_new_quote(site):
    folder, reworded = library(), SECURED.replace("can leave", "can always leave")
    folder.files[EXCEPTIONS] = folder.files[EXCEPTIONS].replace(SECURED, reworded)
    site.ingest(folder)
    review = reviewer(site)
    # Until then no fact quotes the new words, so they may also restrict the ban.
    (item,) = review.items(kinds=["stale"])
    assert (item.kind, item.quote, item.new_quote, result(site)) == ("stale", SECURED, reworded, "doubtful")
    review.approve([item.id])
    site.ingest(folder)
    assert (review.items(), result(site)) == ([], "conditional")


def test_approved_facts_follow_their_document(new_site):
    site = new_site(folder := unexcepted())
    reviewer(site).approve(propose(site, secured()))
    folder.files["docs/loans.md"] = folder.files.pop(EXCEPTIONS)
    assert site.ingest(folder).errors == []
    assert "docs/loans.md" in {each.document for each in site.ask(MAY_LEND, "clerk").citations}

    folder.files["docs/loans.md"] = "# Loans\n\nNothing leaves the house."
    site.ingest(folder)
    assert result(site) == "doubtful"
    del folder.files["docs/loans.md"]
    report = site.ingest(folder)
    assert (report.errors, [each.file for each in report.warnings], result(site)) == ([], ["docs/loans.md"], "no")


def test_a_decision_that_cannot_be_published_is_not_made(new_site):
    site = new_site(unexcepted())
    review, ids = reviewer(site), propose(site, secured())
    with mock.patch.object(Projection, "_mark", side_effect=GraphUnavailable), pytest.raises(GraphUnavailable):
        review.approve(ids)
    assert ([each.id for each in review.items()], records(site), result(site)) == (ids, [], "unreviewed")
    review.approve(ids)
    assert result(site) == "conditional"
