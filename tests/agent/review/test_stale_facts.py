"""A fact whose surroundings have changed is stale, until it is rewritten, put back or confirmed."""

import re
from unittest import mock

import pytest

from agent.documents import document as documents
from agent.errors import NotFound, Refusal
from agent.review.differences import code_of
from tests.support.fleet import BARRED, CARS, COVER, DRIVING, EXCEPTION_FILE, Fleet, result, results
from tests.support.reviews import propose, reviewer, rule

FLEET, FACTS = Fleet(), "facts/cars.yaml"
UNQUOTED = FLEET.edit(FACTS, f", quote: {DRIVING}", "")
REPEALED = FLEET.edit(CARS, DRIVING, f"{DRIVING} This rule no longer applies.")
TITLE = "# Fleet policy\n"


@pytest.fixture(scope="module")
def shared(module_site):
    return module_site(FLEET)


def stale(report):
    assert report.errors == []
    return [message.key for message in report.warnings if "stale" in message.reason]


@pytest.mark.parametrize("folder", [FLEET, UNQUOTED], ids=["quoted", "unquoted"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (DRIVING, f"{DRIVING}\n\nHowever, this needs written approval."),
        (DRIVING, f"Only Senior {DRIVING}"),
        (DRIVING, "Company cars have been abolished."),
        (DRIVING, f"{DRIVING}\n\n### Update\n\nThe fleet was sold."),
        ("## Driving", "## Driving (repealed)"),
        ("## Driving", "## Former rules\n\n### Driving"),
        (TITLE, "# Fleet policy (obsolete)\n"),
        (TITLE, f"{TITLE}\n> **Warning:** This policy is obsolete.\n"),
        (TITLE, f"---\nstatus: withdrawn\n---\n{TITLE}"),
    ],
    ids=range(9),
)
def test_a_change_around_a_rule_makes_it_stale_until_it_is_put_back(shared, folder, old, new):
    assert stale(shared.ingest(folder)) == []
    changed = folder.edit(CARS, old, new)
    assert "rule.car" in stale(shared.ingest(changed))
    assert "rule.car" in stale(shared.ingest(changed.edit(CARS, "30 days", "14 days")))
    # A document that calls itself obsolete is out of force, and its rules with it.
    assert result(shared, "ann") == ("no_rule" if old == TITLE else "doubtful")
    assert stale(shared.ingest(folder)) == []


@pytest.mark.parametrize("folder", [FLEET, UNQUOTED], ids=["quoted", "unquoted"])
def test_other_changes_disturb_nothing(new_site, folder):
    site = new_site(folder)
    for old, new in [
        ("within 30 days.", "within 14 days. This goes for interns and employees alike."),
        ("## Fuel", "## Washing\n\nWash it on Fridays.\n\n## Fuel"),
        ("may drive a", "**may**   drive\na"),
        ("## Driving", "## 1. *Driving*"),
        (TITLE, f"---\nupdated: 2027-01-05\ntags: [cars]\n---\n{TITLE}"),
    ]:
        folder = folder.edit(CARS, old, new)
        assert stale(site.ingest(folder)) == []
    assert results(site) == ("yes", "no", "yes")


@pytest.mark.parametrize("folder", [FLEET, UNQUOTED], ids=["quoted", "unquoted"])
def test_a_stale_rule_is_not_quoted_without_the_banner(shared, folder):
    shared.ingest(folder)
    shared.ingest(folder.edit(CARS, TITLE, f"{TITLE}\nThis is obsolete.\n"))
    for question in ("What does the fleet policy say about driving?", "Who may drive a company car?"):
        assert shared.ask(question, "ann").outcome == "escalated"
    assert "30 days" in shared.ask("When must fuel receipts be handed in?", "ann").text


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("Fleet</title>", "Fleet (repealed)</title>", True),
        ("<h1>", "<header>This policy is repealed.</header><h1>", True),
        ("<h1>", '<div role="banner">Repealed</div><h1>', True),
        ("</header>", '<p class="alert">This policy is repealed.</p></header>', True),
        ("</header>", 'Good morning! <a href="/news">News</a></header>', False),
    ],
    ids=range(5),
)
def test_a_web_page_opens_with_its_title_and_its_banner(shared, old, new, is_stale):
    page = f'<title>Fleet</title><header><a href="/">Home</a></header><h1>Fleet</h1><h2>Driving</h2><p>{DRIVING}</p>'
    folder = FLEET.without(CARS).put("docs/cars.html", page).edit(FACTS, CARS, "docs/cars.html")
    assert stale(shared.ingest(folder)) == []
    assert ("rule.car" in stale(shared.ingest(folder.edit("docs/cars.html", old, new)))) == is_stale


def test_only_rewriting_the_fact_itself_makes_it_fresh(shared):
    shared.ingest(FLEET)
    shared.ingest(REPEALED)
    shuffled = REPEALED.move(FACTS, "facts/fleet.yaml").edit("facts/fleet.yaml", "name: Parking", "name: The yard")
    assert stale(shared.ingest(shuffled)) == ["rule.car"]
    moved = REPEALED.move(CARS, "docs/fleet.md")
    assert shared.ingest(moved).errors
    assert stale(shared.ingest(moved.edit(FACTS, CARS, "docs/fleet.md"))) == ["rule.car"]
    assert stale(shared.ingest(REPEALED)) == ["rule.car"]
    assert stale(shared.ingest(REPEALED.edit(FACTS, "name: Company cars", "name: Cars"))) == []


def test_a_new_reader_changes_nothing_and_clears_nothing(new_site):
    site = new_site(FLEET)
    site.ingest(REPEALED)
    read = documents.read_outline

    def differently(data, *more):
        return read(data.replace(b"\n\n", b"\n\nPage 1.\n\n", 1), *more)

    with mock.patch.multiple(documents, _READER_VERSION=10**6, read_outline=differently):
        report = site.ingest(REPEALED)
    assert (report.changed, stale(report)) == (4, ["rule.car"])


def test_a_deleted_document_takes_its_old_text_along_and_cannot_return_changed_unnoticed(new_site):
    site = new_site(FLEET)
    site.ingest(REPEALED)
    site.ingest(FLEET.without(CARS))
    assert "company car" not in str(site.sql("SELECT content FROM baselines"))
    assert stale(site.ingest(REPEALED)) == ["rule.car"]
    assert reviewer(site, "ann").confirmable()[0].difference.before is None
    assert (stale(site.ingest(FLEET)), site.sql("SELECT * FROM baselines")) == ([], [])


def test_a_confirmation_is_of_the_text_that_was_seen(new_site):
    site = new_site(FLEET)
    review = reviewer(site, "ann")
    site.ingest(first := FLEET.edit(CARS, DRIVING, f"{DRIVING} Drive safely."))
    (seen,) = review.items()
    assert seen.difference.now == (*seen.difference.before, "Drive safely.")
    site.ingest(REPEALED)
    with pytest.raises(NotFound):
        review.approve([seen.id])
    with pytest.raises(Refusal, match="no longer those that you saw"):
        review.confirm(code_of([seen]))

    site.ingest(first)
    review.approve([seen.id], "only advice")
    assert (stale(site.ingest(first.edit(CARS, "30 days", "14 days"))), result(site, "ann")) == ([], "yes")
    review.undo([seen.id])
    assert result(site, "ann") == "doubtful"
    review.confirm(code_of([seen]))
    assert stale(site.ingest(FLEET)) == ["rule.car"]
    review.confirm(code_of(review.confirmable()))
    assert stale(site.ingest(first)) == ["rule.car"]


def test_a_confirmed_fact_stays_its_file_s(new_site):
    site = new_site(FLEET)
    site.ingest(changed := FLEET.edit(COVER, BARRED, f"{BARRED} Sorry."))
    review = reviewer(site, "ann")
    review.confirm(code_of(review.confirmable()))
    assert result(site, "ivo") == "no"
    site.ingest(changed.without(EXCEPTION_FILE))
    assert result(site, "ivo") == "yes"


def test_an_approved_fact_goes_stale_too_and_follows_its_document(new_site):
    site = new_site(folder := FLEET.without(EXCEPTION_FILE))
    review = reviewer(site, "ann")
    review.approve(propose(site, rule("exc.all", "forbid", COVER, BARRED, OVERRIDES="rule.car")))
    assert stale(site.ingest(folder := folder.move(COVER, "docs/cover.md"))) == []
    assert stale(site.ingest(folder := folder.edit("docs/cover.md", "## Cover", "## Old cover"))) == ["exc.all"]
    assert stale(site.ingest(folder.move("docs/cover.md", COVER))) == ["exc.all"]
    review.confirm(code_of(review.confirmable()))
    assert result(site, "ivo") == "no"


def test_the_old_text_is_shown_to_its_own_readers_only(new_site):
    closed = FLEET.put("access.yaml", f'{FLEET["access.yaml"]}- {{match: "{CARS}", readers: [group:board]}}\n')
    site = new_site(closed.edit(CARS, DRIVING, f"{DRIVING} The Zephyr deal pays for it."))
    site.ingest(closed)
    assert reviewer(site, "ann").items() == []
    site.ingest(closed.edit("access.yaml", f'{CARS}", readers: [group:board]', f'{CARS}", readers: [everyone]'))
    shown = [reviewer(site, person).items()[0].model_dump_json() for person in ("bea", "ann")]
    assert ["Zephyr" in each for each in shown] == [True, False]


def test_the_command_shows_the_changes_and_confirms_by_document_or_all(new_site):
    site = new_site(FLEET)
    site.ingest(REPEALED.edit(COVER, "## Cover", "## Old cover").edit("docs/yard.md", "# Yard", "# Old yard"))

    def confirm(*options):
        shown = site.command("review", "confirm", *options)
        assert shown.returncode == 2
        done = site.command("review", "confirm", *options, "--seen", re.search(r"--seen (\w+)", shown.stderr)[1])
        # A new sentence can also restrict the rule that was confirmed.
        if sentences := re.findall(r"(\w+) restriction “", done.stdout):
            assert site.command("review", "dismiss", *sentences).stdout.startswith("Dismissed")
        return shown.stdout, done.stdout.split()[:2]

    shown, done = confirm("--document", CARS)
    assert "+ This rule no longer applies." in shown and "Old cover" not in shown
    assert (done, results(site)) == (["Confirmed:", "1."], ("yes", "doubtful", "doubtful"))
    shown, done = confirm()
    assert "- ## Cover\n  + ## Old cover" in shown
    assert (done, results(site)) == (["Confirmed:", "2."], ("yes", "no", "yes"))
    assert "nothing to confirm" in site.command("review", "confirm").stdout
    assert len(site.sql("SELECT trace_id FROM audit_records WHERE outcome = 'review_approved'")) == 3
