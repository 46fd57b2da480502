import random
from unittest import mock

import pytest
import yaml

from agent.documents.listing import decode
from agent.documents.yaml_files import read_yaml
from agent.ingest.facts import exporting
from agent.ingest.facts.exporting import Export
from agent.ingest.facts.fact_files import read_facts
from graph_schema.ontology import Ontology
from graph_schema.validation import as_record, read_entity, read_relation
from tests.support.feeds import FeedFolder
from tests.support.folders import BOARD, EXCEPTIONS, MAY_LEND, RULES, library

AWKWARD = [
    *[
        "no",
        "yes",
        "on",
        "null",
        "Null",
        "~",
        "true",
        "007",
        "1.10",
        "1e3",
        "0x1F",
        "12:30",
        "2030-01-31",
        ".nan",
        "<<",
        "=",
        "---",
        "...",
        "-",
        "?",
        ":",
        "*a",
        "&a",
        "!!int",
        "%YAML",
    ],
    *["a: b", "a #b", "[a, b]", "{a}", "'", '"', "\\n", "|", "a|b", ">", "@", "`", "ü", "🙂", "𝒳", "\ufffd", "\uffff"],
    *["\xa0", "\u2028", "\x85", "\t", "\n", "\n\n", "\r\n", "\u200b", "\u200d", "<?xml encoding='latin-1'?>", "x" * 60],
]
PROPERTIES = {
    "text": {},
    "whole": {"type": "integer", "min": -5},
    "real": {"type": "number"},
    "flag": {"type": "boolean"},
    "day": {"type": "date"},
    "No": {"values": ["no", "null", "007"]},
}


def random_text(rng):
    return rng.choice(["", " "]).join(rng.choices(AWKWARD, k=rng.choice([1, 1, 2, 4])))


def random_fields(rng):
    fields = {
        "quote": random_text(rng),
        "text": random_text(rng),
        "whole": rng.choice(["0", "-5", str(10**20)]),
        "real": rng.choice(["0", "1e-7", "1e22", repr(rng.random())]),
        "flag": rng.choice(["yes", "false"]),
        "day": "31.01.2030",
        "No": rng.choice(PROPERTIES["No"]["values"]),
    }
    return dict(rng.sample(sorted(fields.items()), 4)) | {"source": f"docs/{random_text(rng)}.md"}


def read(texts, ontology):
    """The valid facts, as ingest reads them."""
    records = [record for text in texts for record in read_facts("facts/a.yaml", decode(text.encode()))]
    entities, relations = [], []
    for record in records:
        try:
            if record.is_entity:
                entities.append(read_entity(record.fields, ontology))
            else:
                relations.append(read_relation(record.fields, ontology, {each.key: each.type for each in entities}))
        except ValueError:
            continue
    return entities, relations


@pytest.mark.parametrize("seed", range(10))
def test_whatever_ingest_takes_reads_back_unchanged(seed):
    rng = random.Random(seed)
    ontology = Ontology.define(
        {
            "classes": {"Null": {"properties": PROPERTIES, "phrases": AWKWARD, "labels": {"no": random_text(rng)}}},
            "relations": {"ON": {"from": "Null", "to": "Null", "properties": PROPERTIES}},
            "migrations": {1: [{"rename": "Yes", "to": "Null"}, {"rename": "ON.No", "from": "~", "to": "null"}]},
        }
    )
    keys = [random_text(rng) for _ in range(40)]
    names = [
        {"name": random_text(rng), "aliases": [random_text(rng)], "labels": {"no": random_text(rng), "de": "x"}}
        for _ in keys
    ]
    stated = {
        "entities": [
            {"key": key, "type": "Null", **own, **random_fields(rng)} for key, own in zip(keys, names, strict=True)
        ],
        "relations": [{"from": rng.choice(keys), "type": "ON", "to": key, **random_fields(rng)} for key in keys],
    }
    entities, relations = read([yaml.safe_dump(stated)], ontology)
    assert len(entities) > 15 and len(relations) > 5

    with mock.patch.object(exporting, "_FILE_BYTES", 4000):
        files = Export(ontology, list(map(as_record, entities)), list(map(as_record, relations))).folder()
    assert Ontology.define(read_yaml(files.pop("ontology.yaml"))) == ontology
    assert len(files) > 1 and all(len(text.encode()) < 4100 for text in files.values())
    again = read(files.values(), ontology)
    assert [[fact.model_dump_json() for fact in facts] for facts in again] == [
        [fact.model_dump_json() for fact in facts] for facts in (entities, relations)
    ]


def replace_facts(site, root, *options):
    (root / "facts/all.yaml").unlink()
    result = site.command("export", root, *options)
    assert result.returncode == 0
    return result


def test_an_export_takes_the_place_of_the_facts_files(new_site, tmp_path):
    folder = library()
    folder.find("rule.chief")["quote"] = "A sentence that is gone."
    site, root = new_site(folder), folder.write(tmp_path / "knowledge")
    replace_facts(site, root)
    report = site.ingest(root)
    assert (report.errors, report.published) == ([], False)
    assert site.command("export").stdout == (root / "facts/export.yaml").read_text(encoding="utf-8")

    refused = site.command("export", root)
    assert refused.returncode == 2 and "--force" in refused.stderr
    (root / "facts/export-002.yaml").write_text("entities: []")
    assert site.command("export", root, "--force").returncode == 0
    assert [path.name for path in (root / "facts").iterdir()] == ["export.yaml"]
    blocked = site.command("export", root / "people.csv/facts.yaml")
    assert blocked.returncode == 2 and "cannot be written" in blocked.stderr


def test_a_rejected_fact_stays_rejected(new_site, tmp_path):
    folder = library()
    folder.relate("exc.secured", "REQUIRES", "nothing-known", EXCEPTIONS)
    folder.rule("rule.keep", "never", RULES, "Staff keep all cards.", GOVERNS="act.shred", APPLIES_TO="role.staff")
    site, root = new_site(), folder.write(tmp_path / "knowledge")
    assert len(site.ingest(root).errors) == 2
    assert "rejected 2 of these facts" in replace_facts(site, root).stderr
    report = site.ingest(root)
    assert (len(report.errors), report.published) == (2, False)
    assert site.ask(MAY_LEND, "clerk").outcome == "escalated"


def test_a_viewer_gets_only_whole_units_that_they_may_read(new_site, tmp_path):
    folder = library()
    folder.entity("cond.vote", "Condition", "Vote", source=BOARD)
    folder.entity("team.porters", "Team", "Night watch", source=BOARD)
    folder.rule("exc.voted", "permit", EXCEPTIONS, "Gifts are possible.", OVERRIDES="rule.ban", REQUIRES="cond.vote")
    folder.rule("exc.never", "forbid", RULES, "Not in winter.", OVERRIDES="exc.voted")
    site = new_site(folder)
    shown = yaml.safe_load(site.command("export", "--as", "clerk@example.org").stdout)
    for section, expected in (("entities", library().entities), ("relations", library().relations)):
        assert len(shown[section]) == len(expected) and all(each in shown[section] for each in expected)
    assert "exc.never" in site.command("export", "--as", "chief@example.org").stdout


def test_a_feed_s_facts_stay_with_the_feed(new_site):
    site = new_site(FeedFolder())
    assert site.sql("SELECT count(*) FROM assertions")[0]["count"] > 0
    assert yaml.safe_load(site.command("export").stdout) == {"entities": [], "relations": []}
    assert site.command("check").stdout == "Check: nothing found.\n"
