"""From feeds and inventory to the lines of an answer, on the real stores."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from agent.drafting.draft import Writer
from agent.drafting.gates import GateContext, run_gates
from agent.language.words import LANGUAGES
from agent.retrieval.matching import Matcher
from agent.retrieval.traversal import Traversal
from agent.stores.snapshot import open_snapshot
from agent.understanding.fact_sources import SourceFinder
from agent.understanding.lexicon import Lexicon
from agent.vulnerabilities.answers import ExposureText, run_pattern
from agent.vulnerabilities.exposure import current, is_rejected
from graph_schema.plans import Branch, Pattern, Route, Step
from tests.support.feeds import FEED, INVENTORY, KETTLE, LADLE, WITHDRAWN, FeedFolder, kettle, ladle, reply, withdrawn
from tests.support.site import Site

TO_PRODUCTS = Route("Vulnerability", (Step("AFFECTS", True, "Product"),))
TO_APPLICATIONS = Route("Vulnerability", (*TO_PRODUCTS.steps, Step("USES", False, "Application")))
TO_TEAMS = Route("Vulnerability", (*TO_APPLICATIONS.steps, Step("OWNS", False, "Team")))


def along(route, *anchors):
    return Pattern((Branch(anchors, route),), Route(route.end, ()))


class View:
    def __init__(self, site, snapshot):
        self.snapshot, self.lexicon = snapshot, Lexicon(snapshot)
        self.traversal = Traversal(site.runtime.graph, snapshot)

    def found(self, route, *anchors):
        return run_pattern(along(route, *anchors), self.traversal, self.lexicon)

    def ends(self, route, *anchors):
        return set(self.found(route, *anchors).grounds)

    def fact(self, key):
        (assertion,) = current(self.lexicon.entities[key])
        return assertion.fact

    def written(self, write, facts, language="en"):
        """The draft, once it has passed the gates."""
        writer = Writer(language, self.lexicon, SourceFinder(self.snapshot, self.lexicon))
        draft = writer.finish(write(writer))
        context = GateContext(language, facts, frozenset(), frozenset())
        assert [result for result in run_gates(draft, context, self.lexicon) if not result.passed] == []
        return draft

    def table(self, route, *anchors, language="en"):
        found, pattern = self.found(route, *anchors), along(route, *anchors)
        return self.written(lambda writer: ExposureText(writer, pattern).tables(found), found.facts, language)


@contextmanager
def view(site, person="analyst"):
    with open_snapshot(site.runtime.database, f"{person}@example.org") as snapshot:
        yield View(site, snapshot)


@pytest.fixture(scope="module")
def kitchen(databases, embedded, servers_home):
    site = Site(home=servers_home, database_url=databases.url(databases.create()), **embedded)
    report = site.ingest(FeedFolder())
    assert (report.errors, report.warnings) == ([], [])
    yield site
    site.close()


def untagged(draft):
    return re.sub(r" ?\[G\d+\]", "", draft.text)


def test_versions_decide_in_both_directions(kitchen):
    with view(kitchen) as seen:
        assert seen.ends(TO_APPLICATIONS, KETTLE) == {"app.till"}
        assert [path.keys[-1] for path in seen.found(TO_APPLICATIONS, KETTLE).possible] == ["app.rota"]
        assert seen.ends(TO_TEAMS, KETTLE, LADLE) == {"team.shops", "team.stores"}
        assert seen.ends(TO_TEAMS.reversed(), "team.stores") == {LADLE}
        assert seen.ends(TO_TEAMS.reversed(), "team.kitchen") == set()
        assert seen.ends(TO_PRODUCTS, WITHDRAWN) == set()


def test_the_table(kitchen):
    with view(kitchen) as seen:
        draft = seen.table(TO_APPLICATIONS, KETTLE)
        assert untagged(draft).splitlines() == [
            f"Affected by {KETTLE}:",
            "Application · Criticality · Team · Pinned version · Match",
            "• till · tier1 · shops · brasswork:kettle_server 2.4.9 · version-exact",
            "",
            f"Possibly affected by {KETTLE}, and not counted: "
            "the product matches, but the versions cannot be compared.",
            "Application · Criticality · Team · Pinned version · Match",
            "• rota · tier3 · kitchen · brasswork:kettle_server nightly · product-level",
        ]
        assert [(each.document, each.section) for each in draft.citations[:2]] == [
            (f"{FEED}#{KETTLE}", "Affected products"),
            ("inventory.csv", ""),
        ]
        several = untagged(seen.table(TO_TEAMS, KETTLE, LADLE))
        assert f"• pantry · tier1 · stores · brasswork:ladle4k 1.9.3 · version-range · {LADLE}" in several
        assert ExposureText(Writer("en", seen.lexicon, None), None).tables(seen.found(TO_PRODUCTS, KETTLE)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_passes_the_gates(kitchen, language):
    with view(kitchen) as seen:
        assert "version-range" in seen.table(TO_TEAMS, KETTLE, LADLE, language=language).text
        facts = [seen.fact(key) for key in (KETTLE, LADLE, WITHDRAWN)]
        assert list(map(is_rejected, facts)) == [False, False, True]
        pattern, found = along(TO_PRODUCTS, WITHDRAWN), seen.found(TO_PRODUCTS, WITHDRAWN)

        def scores(writer):
            return [ExposureText(writer, pattern).value_line(fact, "score") for fact in facts]

        primary, fallback, none = seen.written(scores, facts, language).text.splitlines()
        rejected = seen.written(lambda writer: [ExposureText(writer, pattern).answer(found).text], facts, language).text
        assert re.search(r"7\.5 .*high.* 3\.1", primary, re.IGNORECASE)
        assert "9.1" in fallback and "psirt@example.org" in fallback
        assert "8.8" not in none and "rejected" in rejected


def test_the_inventory_is_absent_for_others(kitchen):
    with view(kitchen, "cook") as seen:
        assert not any(map(seen.lexicon.knows, ("app.till", "team.shops", "tinsmith:corkscrew")))
        assert "kettle server" not in seen.lexicon.names("brasswork:kettle_server")
        assert seen.ends(TO_PRODUCTS, KETTLE) == {"brasswork:kettle_server"}
        assert Matcher(along(TO_APPLICATIONS, KETTLE), seen.traversal, seen.lexicon).run().paths == []
        assert seen.snapshot.readable(["inventory.csv"]) == set()


def test_a_changed_score_leaves_no_trace_and_a_hidden_record_supersedes_nothing(new_site):
    site, folder = new_site(FeedFolder()), FeedFolder()
    tables = ("assertions", "documents", "passages", "postings", "source_files")
    folder.files[FEED] = reply(kettle(8.1), ladle(), withdrawn())
    assert site.ingest(folder).changed == 1
    assert [table for table in tables if site.sql(f"SELECT 1 FROM {table} t WHERE t::text LIKE '%7.5%'")] == []

    folder.files["access.yaml"] += '- {match: "feeds/embargo*.json", readers: [group:security]}'
    folder.files["feeds/a-recent.json"] = reply(kettle(8.2, modified="2031-03-01T00:00:00"))
    folder.files["feeds/embargo.json"] = reply(kettle(9.9, "2.4.10", modified="2031-04-01T00:00:00"))
    assert site.ingest(folder).errors == []
    with view(site, "cook") as seen:
        assert seen.fact(KETTLE).properties["score"] == 8.2
        assert seen.ends(TO_PRODUCTS, KETTLE) == {"brasswork:kettle_server"}
        assert seen.snapshot.readable([f"{FEED}#{KETTLE}"]) == set()
    with view(site) as seen:
        assert seen.fact(KETTLE).properties["score"] == 9.9
        assert seen.ends(TO_APPLICATIONS, KETTLE) == {"app.menu"}


def test_broken_files_keep_their_content_and_deleted_ones_do_not(new_site):
    site, folder = new_site(FeedFolder()), FeedFolder()
    whole = folder.files[FEED]
    folder.files |= {FEED: whole[:500], "inventory.csv": ""}
    report = site.ingest(folder)
    assert ([error.file for error in report.errors], report.published) == ([FEED, "inventory.csv"], False)

    folder.files["feeds/renamed.json"] = folder.files.pop(FEED)
    assert not site.ingest(folder).published

    folder.files["feeds/renamed.json"] = reply(ladle())
    folder.files["inventory.csv"] = INVENTORY.replace("tinsmith:corkscrew", "tinsmith:ladle4k")
    report = site.ingest(folder)
    assert (report.errors, report.added, report.deleted) == ([], 1, 3)
    assert [warning.reason for warning in report.warnings if warning.key == "tinsmith:ladle4k"] == [
        "no feed names this product (did you mean brasswork:ladle4k?)"
    ]

    folder.files |= {"ontology.yaml": "extends: service-desk", "docs/note.md": "Kettles are hot."}
    assert "extends: vulnerabilities" in str(site.ingest(folder).warnings[0])
    assert site.sql("SELECT id FROM documents") == [{"id": "docs/note.md"}]


def test_a_long_table_is_cut_after_the_most_critical(new_site):
    folder = FeedFolder()
    rows = (f"stall{n},tier{23 - n},shops,brasswork:kettle_server,2.4.9\n" for n in range(23))
    folder.files["inventory.csv"] = INVENTORY.splitlines(keepends=True)[0] + "".join(rows)
    with view(new_site(folder)) as seen:
        *_, last, more = untagged(seen.table(TO_APPLICATIONS, KETTLE)).splitlines()
    assert (last.split(" · ")[1], more) == ("tier20", "… and 3 more")


def test_the_examples_of_the_manual_make_a_folder(new_site):
    page = (Path(__file__).parents[3] / "docs/vulnerabilities.md").read_text(encoding="utf-8")
    access, inventory, answer = re.findall(r"^```(?:yaml|csv|text)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    folder = FeedFolder()
    folder.files |= {"access.yaml": access, "inventory.csv": inventory}
    with view(new_site(folder)) as seen:
        assert seen.table(TO_APPLICATIONS, KETTLE).text == answer.strip()
