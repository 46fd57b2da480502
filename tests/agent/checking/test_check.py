import json
from datetime import date
from unittest import mock

import pytest

from agent.checking import checkup
from agent.domain.people import Person
from agent.stores.snapshot import open_snapshot
from agent.stores.survey import open_everything
from tests.support.folders import BOARD, EXCEPTIONS, RULES, library
from tests.support.reviews import SECURED, propose, reviewer, secured, unexcepted

MAPS, NOTES, AUDIT = "docs/maps.md", "docs/notes.md", "docs/audit/plan.md"
TODAY = date(2030, 1, 1)


def faulty():
    """The library with one fault of each sort, and beside each what only resembles it."""
    folder = library()
    folder.files["access.yaml"] += '- {match: "docs/audit/**", readers: [group:audit]}\n'
    folder.files["people.csv"] += "auditor@example.org,,audit|board,en\n"

    def rule(key, effect, action=None, role="role.clerk", source=MAPS, dates=None, **links):
        if action:
            links |= {"GOVERNS": f"act.{action}", "APPLIES_TO": role}
            if not any(each["key"] == f"act.{action}" for each in folder.entities):
                folder.entity(f"act.{action}", "Action", f"{action.title()} maps")
        folder.rule(key, effect, source, f"Sentence {len(folder.entities)}.", **links)
        folder.find(key).update(dates or {})

    rule("rule.copy", "permit", "copy")
    rule("rule.no-copy", "forbid", "copy", REQUIRES="cond.card")
    rule("rule.fold", "permit", "fold", LIMITED_TO="ins.full")
    rule("rule.no-fold", "forbid", "fold", LIMITED_TO="ins.basic")
    rule("rule.scan", "permit", "scan")
    rule("rule.no-scan", "forbid", "scan", dates={"valid_from": "2031-05-01"})
    rule("rule.frame", "permit", "frame", dates={"valid_until": "2029-06-30"})
    rule("rule.no-frame", "forbid", "frame", dates={"valid_from": "2029-07-01"})
    rule("exc.late", "forbid", OVERRIDES="rule.frame")

    rule("rule.sell", "forbid", "sell", "role.staff")
    rule("exc.one", "permit", OVERRIDES="rule.sell exc.other")
    rule("exc.other", "forbid", OVERRIDES="exc.one")

    rule("rule.move", "permit", "move", "role.staff")
    rule("exc.secret", "forbid", source=BOARD, OVERRIDES="rule.move")
    rule("rule.chief-stays", "forbid", "move", "role.chief", BOARD)
    rule("rule.price", "forbid", "price", source=AUDIT)
    rule("exc.board", "permit", source=BOARD, OVERRIDES="rule.price")
    folder.entity("cond.vote", "Condition", "Vote of the board", source=BOARD)
    rule("rule.gift", "forbid", "gift")
    rule("exc.voted", "permit", OVERRIDES="rule.gift", REQUIRES="cond.vote")

    rule("exc.stranger", "forbid", OVERRIDES="rule.fold", APPLIES_TO="role.chief")
    rule("exc.echo", "forbid", OVERRIDES="rule.no-frame")
    rule("rule.wash", "forbid", "wash")
    rule("rule.wash-again", "forbid", "wash", source=EXCEPTIONS)
    folder.entity("team.bearers", "Team", "Bearers", aliases=["porters"], source=BOARD)
    folder.entity("module.porters", "Module", "Porters")
    folder.relate("team.bearers", "OWNS", "module.porters", BOARD)

    folder.state(NOTES, "Notwithstanding [the rules](rules.md), atlases go out to schools.")
    folder.state(NOTES, "## Café\n\nSee also [the rules](rules.md). Tea is served at four.")
    return folder


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(faulty())


@pytest.fixture(scope="module")
def findings(site):
    with open_everything(site.runtime.database) as snapshot:
        found = checkup.check(snapshot, TODAY).findings
    return lambda kind: {
        finding.places[0].key or finding.places[0].quote: finding for finding in found if finding.kind == kind
    }


def test_conflicts_are_those_that_a_question_can_run_into(findings):
    found = findings("conflict")
    assert found.keys() == {"rule.copy", "rule.no-scan"}
    assert "forbidden (rule.no-copy) for Clerk in the case of Reader card." in found["rule.copy"].message
    assert "from 2031-05-01" in found["rule.no-scan"].message


def test_a_cycle_is_reported_once(findings):
    (cycle,) = findings("cycle").values()
    assert {place.key for place in cycle.places} == {"exc.one OVERRIDES exc.other", "exc.other OVERRIDES exc.one"}


def test_an_exception_is_restricted_if_a_reader_of_its_rule_misses_any_part(findings):
    found = findings("restricted_exception")
    assert found.keys() == {"exc.secret", "rule.chief-stays", "exc.voted"}
    assert "only by group:board. The others are handed over" in found["exc.secret"].message
    assert [place.document for place in found["exc.voted"].places] == [MAPS, BOARD, MAPS]


def test_a_sentence_that_departs_from_a_rule_needs_a_fact(findings):
    ((quote, finding),) = findings("unlinked_exception").items()
    assert quote == "Notwithstanding the rules, atlases go out to schools."
    assert [place.document for place in finding.places] == [NOTES, RULES, RULES]


def test_a_proposed_exception_is_unlinked_until_a_reviewer_decides(new_site):
    folder, worded = unexcepted(), "However, staff may lend rare books if a museum asks for them."
    folder.state(NOTES, worded)
    site = new_site(folder)
    (item,) = propose(site, secured())

    def unlinked():
        with open_everything(site.runtime.database) as snapshot:
            return {f.places[0].quote: f for f in checkup.check(snapshot).findings if f.kind == "unlinked_exception"}

    assert unlinked().keys() == {SECURED, worded} and f"review show {item}" in unlinked()[SECURED].remedy
    assert "may restrict rule.ban" in unlinked()[worded].message
    assert "2 unlinked exceptions" in checkup.summary(site.runtime.database)
    reviewer(site).reject([item], "a misreading")
    assert unlinked().keys() == {worded} and "1 unlinked exception," in checkup.summary(site.runtime.database)


def test_orphans(findings):
    reasons = {
        "exc.late": "expired",
        "exc.stranger": "no role in common",
        "exc.echo": "same effect",
        "act.shred": "No relation",
    }
    found = findings("orphan")
    assert found.keys() == reasons.keys()
    assert all(reason in found[key].message for key, reason in reasons.items())


def test_duplicates(findings):
    pairs = [[place.key for place in finding.places] for finding in findings("duplicate").values()]
    assert pairs == [["rule.wash", "rule.wash-again"], ["team.bearers", "team.porters"]]


def test_a_viewer_learns_nothing_of_what_is_hidden(site):
    with open_snapshot(site.runtime.database, Person()) as snapshot:
        seen = checkup.check(snapshot, TODAY)
    assert seen.counts["conflict"] == 2 and seen.counts["restricted_exception"] == 0
    assert not any(word in seen.model_dump_json() for word in ("board", "audit", "secret", "vote", "bearers", "stays"))
    assert any("module.porters" in finding.message for finding in seen.findings if finding.kind == "orphan")
    assert "exc.secret" in site.command("check", "--as", "chief@example.org").stdout


def test_ingest_prints_the_summary_and_checks_a_generation_once(site, tmp_path):
    with mock.patch.object(checkup, "check", wraps=checkup.check) as check:
        results = [site.command("ingest", faulty().write(tmp_path)) for _ in range(2)]
    assert check.call_count == 1
    for result in results:
        assert result.returncode == 0 and "Check: 2 conflicts, 1 cycle, 3 restricted exceptions" in result.stdout


def test_the_clinic_has_its_conflict_and_its_restricted_exception(new_site, clinic_template):
    clinic = new_site(template=clinic_template)
    result = clinic.command("check", "--json")
    found = {each["kind"]: [place["key"] for place in each["places"]] for each in json.loads(result.stdout)["findings"]}
    assert result.returncode == 1
    assert found["conflict"] == ["rule.video-physio", "rule.video-physio-kvg"]
    assert found["restricted_exception"] == ["exc.writeoff-hardship", "rule.writeoff"]
    assert "docs/cms/handbuch/therapieserien.md › Videotherapie: rule.video-physio\n" in clinic.command("check").stdout
