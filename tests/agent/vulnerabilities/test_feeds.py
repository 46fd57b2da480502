"""The readers of the `vulnerabilities` pack, without stores."""

import pytest

from agent.documents.report import BadFile, IngestReport
from agent.domain.readers import EVERYONE
from agent.ingest.permissions.access_file import read_access
from agent.vulnerabilities.inventory import read_inventory
from agent.vulnerabilities.nvd import read_feed, read_record
from agent.vulnerabilities.pack_files import state_inventory
from agent.vulnerabilities.products import aliases, product_key
from tests.support.feeds import FEED, INVENTORY, KETTLE, LADLE, cpe, kettle, ladle, metric, node, record, reply

VENDOR = {"source": "psirt@example.org", "kind": "Secondary"}
HEADER = "application,criticality,team,product,version\n"


@pytest.mark.parametrize(
    ("scores", "chosen"),
    [
        ([metric(9.8, **VENDOR), metric(7.5), metric(5.0, version="2.0")], (7.5, "3.1", None)),
        ([metric(7.5), metric(8.7, version="4.0")], (8.7, "4.0", None)),
        ([metric(9.8, **VENDOR), metric(5.0, version="2.0")], (5.0, "2.0", None)),
        ([metric(9.8, **VENDOR), metric(8.7, version="4.0", **VENDOR)], (8.7, "4.0", "psirt@example.org")),
        ([metric(9.8, source="psirt@example.org")], (9.8, "3.1", "psirt@example.org")),
    ],
)
def test_the_score(scores, chosen):
    score = read_record(record(KETTLE, scores=scores)).score
    assert (score.value, score.cvss_version, score.scored_by) == chosen


def test_only_vulnerable_matches_outside_negations_are_affected():
    configurations = [
        {"operator": "AND", "nodes": [node(cpe("a:firmware", "1.0")), node(cpe("a:board", "-", vulnerable=False))]},
        {"operator": "AND", "nodes": [node(cpe("a:tool", "2.0")), node(cpe("a:patch"), negate=True)]},
        {"negate": True, "nodes": [node(cpe("a:other"))]},
        {"nodes": [node(cpe(r"a:note\+\+", "2.0", "beta9"), cpe(r"a:note\+\+", versionEndIncluding="1.4"))]},
    ]
    advisory = read_record(record(KETTLE, configurations=configurations, weaknesses=["NVD-CWE-noinfo", "CWE-79"]))
    assert advisory.products == {
        "a:firmware": "1.0 conditional",
        "a:note++": "2.0 update=beta9 | <=1.4",
        "a:tool": "2.0 conditional",
    }
    assert advisory.weaknesses == ["CWE-79"]


@pytest.mark.parametrize(
    ("spoiled", "message"),
    [
        (kettle(score=75), f"{KETTLE}: metrics.cvssMetricV31.0.cvssData.baseScore: Input should be less than"),
        (record(KETTLE, {"vulnerable": True, "criteria": "kettle"}), f"{KETTLE}: 'kettle' is not a CPE 2.3 name"),
        (kettle(id="1001"), "record 1: id: String should match"),
        (None, "record 1: it has no `cve` object"),
    ],
)
def test_a_bad_record_keeps_its_last_version_and_the_rest_is_read(spoiled, message):
    report, before = IngestReport(), read_record(kettle())
    assert read_feed(FEED, reply(spoiled, ladle()), [before], report) == [before, read_record(ladle())]
    (error,) = report.errors
    assert str(error).startswith(f"{FEED}: {message}")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "empty"), (reply(kettle())[:-9], "cut short"), ('{"CVE_Items": []}', "API 2.0"), (reply(), "no records")],
)
def test_a_bad_feed(text, reason):
    with pytest.raises(BadFile, match=reason):
        read_feed(FEED, text, [read_record(kettle())], IngestReport())


@pytest.mark.parametrize(
    ("key", "is_in_use", "alone"),
    [
        ("brasswork:ladle4k", False, ["ladle4k"]),
        ("brasswork:stove_2031", False, ["stove 2031"]),
        ("samovar:samovar", False, ["samovar"]),
        ("brasswork:office", False, []),
        ("brasswork:kettle_server", False, []),
        ("brasswork:kettle_server", True, ["kettle server"]),
        ("brasswork:teams", True, []),
        ("brasswork:tier1", False, []),
    ],
)
def test_a_name_stands_without_its_vendor_only_if_it_is_distinctive(key, is_in_use, alone):
    assert aliases(key, is_in_use) == [key.replace(":", " ").replace("_", " "), *alone]


@pytest.mark.parametrize("written", ["Acme: Note++ Pro", r"acme:note\+\+_pro", r"cpe:2.3:a:acme:note\+\+_pro:*:*"])
def test_a_product_as_people_write_it(written):
    assert product_key(written) == "acme:note++_pro"


def test_rows_of_one_application_are_read_together():
    report = IngestReport()
    rows = "Till,Tier 1,Shops,a:b,1.0\ntill,,shops,a:b,2.0\ntill,tier1,,a:c,\ntill,tier2,shops,a:d,1\n"
    facts = {fact.title: fact.fields for fact in state_inventory(read_inventory(HEADER + rows, [], report)).facts}
    assert [key for key in facts if "USES" not in key and ":" not in key] == [
        "app.Till",
        "team.Shops",
        "team.Shops OWNS app.Till",
    ]
    assert (facts["app.Till"]["criticality"], facts["app.Till USES a:b"]["version"]) == ("Tier 1", "1.0 | 2.0")
    assert list(map(str, report.errors)) == [
        "inventory.csv: line 5: Till is tier2 here but Tier 1 above, which counts; keep one"
    ]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("brasswork:ladle4k", "ladle4k", "must be written as NVD does"),
        ("pantry", "", "`application` is empty"),
        ("1.9.3", "1,9", "has no column heading"),
    ],
)
def test_a_bad_row_keeps_what_it_was(old, new, reason):
    report, before = IngestReport(), read_inventory(INVENTORY, [], IngestReport())
    after = read_inventory(INVENTORY.replace(old, new), before, report)
    assert sorted(map(repr, after)) == sorted(map(repr, before))
    assert [(error.key, reason in error.reason) for error in report.errors] == [("line 5", True)]


@pytest.mark.parametrize(
    ("entries", "readers"),
    [
        ({"feeds/*.json": "everyone"}, EVERYONE),
        ({"**": "everyone", FEED: "group:a"}, (("group:a",),)),
        ({"**": "everyone", f"*#{LADLE}": "group:a"}, (("group:a",),)),
        ({"feeds/**": "group:a", FEED: "everyone"}, (("group:a",),)),
        ({"feeds/**": "group:a", f"{FEED}#*": "everyone"}, EVERYONE),
        ({"feeds/other.json": "everyone"}, None),
    ],
)
def test_a_pattern_for_a_feed_covers_its_records_and_never_widens_in_doubt(entries, readers):
    access = read_access("".join(f'- {{match: "{match}", readers: ["{who}"]}}\n' for match, who in entries.items()))
    assert access.readers(f"{FEED}#{LADLE}") == readers
    assert bool(access.fails_to_widen(f"{FEED}#{LADLE}")) == (entries.get(FEED) == "everyone")
