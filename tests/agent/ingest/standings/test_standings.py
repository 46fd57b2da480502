from datetime import date

import pytest

from agent.domain.standing import LONG_AGO, Standing
from agent.stores.hidden_rules import standings_for_all_readers
from agent.stores.snapshot import open_snapshot
from tests.support.folders import Folder
from tests.support.places import ConfluencePlace, opened

OLD, NEW, SITE = "docs/travel-2024.md", "docs/travel-2026.md", "docs/berlin/canteen.md"
SUPERSEDES = f"- {{match: {NEW}, valid_from: 2026-07-01, supersedes: [{OLD}]}}\n"
SCOPES = '- {match: "docs/berlin/**", scopes: [site.berlin]}\n'
ENDED, STARTED = Standing(valid_until=date(2026, 6, 30)), Standing(valid_from=date(2026, 7, 1))
DECLARED = {OLD: ENDED, NEW: STARTED, SITE: Standing(scopes=("site.berlin",))}
REPLACES = "This policy replaces the Travel policy 2024 from 1 July 2026."


def travel(declared=None, says="Book early.", new=NEW):
    folder = Folder()
    folder.files[OLD] = "# Travel policy 2024\n\n## Hotels\n\nThe hotel limit is CHF 180 a night.\n"
    folder.files[new] = f"# Travel policy 2026\n\n{says}\n\n## Hotels\n\nThe hotel limit is CHF 220 a night.\n"
    folder.state(SITE, "Lunch is served at noon.")
    folder.entity("site.berlin", "Scope", "Berlin", dimension="site")
    folder.files |= {} if declared is None else {"documents.yaml": declared}
    return folder


def standings(site, person="clerk", read=lambda snapshot: snapshot.standings()):
    with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
        return dict(read(snapshot))


def test_a_change_of_standings_alone_publishes_a_generation(new_site):
    site = new_site(travel())
    assert standings(site) == {}
    report = site.ingest(travel(SUPERSEDES + SCOPES))
    assert (report.published, report.errors, report.notes, standings(site)) == (True, [], [], DECLARED)
    assert not site.ingest(travel(SUPERSEDES + SCOPES)).published
    assert (site.ingest(travel("[]")).errors, standings(site)) == ([], {})


def test_no_slip_brings_a_document_back(new_site):
    good = SUPERSEDES + SCOPES
    site = new_site(travel(good))
    for written, message in [
        ("- {match: [", "not valid YAML"),
        ("match: docs/a.md", "must be a list"),
        ("", "missing or empty"),
        (None, "missing or empty"),
        (good.replace("supersedes", "supercedes"), "did you mean supersedes?"),
        (good.replace("2026-07-01", "07/01/2026"), "is not a date"),
        (good.replace("07-01", "07-01, valid_until: 2020-01-01"), "valid_from is after valid_until"),
        (good.replace(NEW, "docs/travle-2026.md"), f"`match` names no document (did you mean {NEW}?)"),
        (good.replace(OLD, "docs/travel-2042.md"), "`supersedes` names no document"),
        (good.replace(OLD, NEW), "cannot supersede itself"),
        (good.replace("berlin/", "berlni/"), "`match` names no document"),
        (good.replace("site.berlin", "site.berln"), "did you mean site.berlin?"),
        (good + f"- {{match: {OLD}, supersedes: {NEW}}}", "runs in a circle"),
    ]:
        for _ in range(2):
            (error,) = site.ingest(travel(written)).errors
            assert (error.file, message in error.reason) == ("documents.yaml", True), error
            assert {key: standings(site)[key] for key in (OLD, SITE)} == {key: DECLARED[key] for key in (OLD, SITE)}
        assert (site.ingest(travel(good)).errors, standings(site)) == ([], DECLARED)


def test_a_superseded_document_that_moves_stays_superseded(new_site):
    site = new_site(folder := travel(SUPERSEDES))
    folder.files["docs/attic/trips.md"] = folder.files.pop(OLD)
    assert site.ingest(folder).errors
    assert standings(site)["docs/attic/trips.md"] == ENDED


def test_in_a_circle_the_dates_decide(new_site):
    site = new_site()
    assert site.ingest(travel(SUPERSEDES + f"- {{match: {OLD}, valid_from: 1.1.2024, supersedes: {NEW}}}")).errors
    assert [key for key, each in standings(site).items() if each.holds_on(date(2026, 8, 1))] == [NEW]


def test_what_a_document_says_is_told_once_and_listed(new_site, tmp_path):
    site = new_site()
    told = site.command("ingest", travel(says=REPLACES).write(tmp_path / "knowledge"))
    assert f'note: {OLD}: in force until 2026-06-30: {NEW} says "{REPLACES}"' in told.stderr
    assert standings(site) == {OLD: ENDED, NEW: STARTED}
    assert site.ingest(travel(says=REPLACES)).notes == []
    assert f"{OLD}\tTravel policy 2024\tin force until 2026-06-30 ({NEW} says" in site.command("status", "docs").stdout


def test_documents_stored_before_there_were_standings_get_theirs(new_site):
    site = new_site(travel(says=REPLACES))
    site.sql("TRUNCATE claims, standings")
    report = site.ingest(travel(says=REPLACES))
    assert (report.changed, report.published, standings(site)[OLD]) == (0, True, ENDED)


def test_the_file_outranks_what_documents_say(new_site):
    site = new_site(travel(f"- {{match: {NEW}, valid_from: 2026-09-01}}", REPLACES))
    assert standings(site)[OLD].valid_until == date(2026, 8, 31)
    site.ingest(travel(f"- {{match: {NEW}, supersedes: []}}", REPLACES))
    assert OLD not in standings(site)
    site.ingest(travel(f"- {{match: {NEW}, scopes: site.berlin}}", REPLACES))
    assert OLD not in standings(site)
    site.ingest(travel(f"- {{match: {NEW}, valid_until: 9999-12-31}}", "This policy is obsolete."))
    assert standings(site)[NEW].holds_on(date.today())


def test_a_slip_in_the_file_does_not_undo_what_a_document_says(new_site):
    site = new_site(travel(says=REPLACES))
    for slip in ("supersedes: docs/trips.md", "scopes: site.berln"):
        assert site.ingest(travel(f"- {{match: {NEW}, {slip}}}", REPLACES)).errors
        assert standings(site)[OLD] == ENDED


def test_a_later_entry_wins_and_a_draft_supersedes_nothing(new_site):
    declared = f"{SCOPES}- {{match: {SITE}, scopes: []}}\n- {{match: {NEW}, supersedes: {OLD}}}"
    assert list(standings(new_site(travel(declared, "This policy is still a draft.")))) == [NEW]


def test_a_withdrawn_document_holds_until_its_successor_if_that_is_past(new_site):
    def withdrawn(declared):
        folder = travel(declared)
        folder.files[OLD] = f"---\nstatus: withdrawn\n---\n{folder.files[OLD]}"
        return folder

    site = new_site(withdrawn(SUPERSEDES))
    assert standings(site)[OLD] == ENDED
    site.ingest(withdrawn(SUPERSEDES.replace("2026-07", "2096-07")))
    assert standings(site)[OLD].valid_until == LONG_AGO


def test_a_hidden_successor_counts_only_through_the_file(new_site):
    hidden = "docs/board/travel-2026.md"
    site = new_site(travel(says=REPLACES, new=hidden))
    assert (standings(site), standings(site, "chief")) == ({}, {OLD: ENDED, hidden: STARTED})
    assert standings(site, read=standings_for_all_readers) == {OLD: ENDED, hidden: STARTED}
    site.ingest(travel(SUPERSEDES.replace(NEW, hidden), new=hidden))
    assert standings(site) == {OLD: ENDED}


@pytest.mark.parametrize("says", ["It replaces version 1.", "It replaces all previous versions."])
def test_a_namesake_elsewhere_and_a_later_version_are_not_replaced(new_site, says):
    folder = Folder()
    versions = {"berlin/archive/days": 1, "zurich/days": 1, "berlin/days-zurich": 1, "berlin/days-v3": 3}
    folder.files |= {f"docs/{name}.md": f"# Days\n\nVersion {n}.\n" for name, n in versions.items()}
    folder.files["docs/berlin/days.md"] = f"# Days\n\nVersion 2. {says}\n"
    folder.files["docs/berlin/days-v4.md"] = f"---\ndraft: true\n---\n# Days\n\nVersion 4. {says}\n"
    assert list(standings(new_site(folder))) == ["docs/berlin/archive/days.md", "docs/berlin/days-v4.md"]


def test_another_source_s_documents(new_site, tmp_path):
    site = new_site(travel())
    with opened(ConfluencePlace, site, tmp_path) as wiki:
        page = wiki.put("Trips", REPLACES)
        early = site.ingest(travel(f"- {{match: {page}, scopes: site.berlin}}"))
        assert early.errors == [] and page in [each.key for each in early.warnings]
        assert wiki.sync().errors == []
        assert standings(site) == {page: Standing(valid_from=STARTED.valid_from, scopes=("site.berlin",))}
        site.ingest(travel("[]"))
        assert OLD not in standings(site)
        wiki.server.space_status = "archived"
        (note,) = wiki.sync().notes
        assert "archived at its source" in note.reason and not standings(site)[page].holds_on(date.today())
        wiki.server.space_status = "current"
        assert wiki.sync().published and standings(site)[page] == STARTED
