"""A question sees one whole generation, whatever happens to ingest or the graph."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.flow.steps import finding
from agent.ingest.rebuilding import rebuild_graph
from agent.stores.record import KnowledgeStore
from tests.support.folders import MAY_LEND, library
from tests.support.site import what_the_asker_gets


def edition(number):
    """Rule, exception, condition and both documents all differ from one edition to the next."""
    folder = library()
    folder.entity("act.bind", "Action", "Bind journals")
    folder.entity(f"cond.{number}", "Condition", f"Permit {number}")
    folder.rule(
        f"rule.v{number}", "forbid", "docs/binding.md", f"Ban {number}.", GOVERNS="act.bind", APPLIES_TO="role.staff"
    )
    folder.rule(
        f"exc.v{number}",
        "permit",
        "docs/waivers.md",
        f"Waiver {number}.",
        OVERRIDES=f"rule.v{number}",
        REQUIRES=f"cond.{number}",
    )
    return folder


def edition_seen(site):
    answer = site.ask("May I bind journals?", "clerk")
    assert answer.verdict == "conditional", answer.text
    (condition,) = answer.conditions
    number = int(condition.key.removeprefix("cond."))
    assert [c.quote for c in answer.citations if c.tag.startswith("S")] == [f"Ban {number}.", f"Waiver {number}."]
    return number


def edge_count(site):
    projection = site.sql("SELECT projection FROM published")[0]["projection"]
    text = "MATCH (:ProvisoEntity {projection: $projection})-[r]->() RETURN count(r) AS edges"
    return site.runtime.graph.read("count", text, {"projection": projection})[0]["edges"]


def test_questions_during_ingests_see_old_or_new_and_never_a_mix(new_site, engine):
    site, rng = new_site(edition(0), **engine), random.Random(7)

    def publish():
        for number in range(1, 9):
            site.ingest(edition(number))
            if rng.random() < 0.3:
                rebuild_graph(site.runtime)

    def keep_asking():
        seen = [edition_seen(site)]
        while not publishing.done():
            seen.append(edition_seen(site))
        return [*seen, edition_seen(site)]

    with ThreadPoolExecutor(3) as pool:
        publishing = pool.submit(publish)
        runs = [pool.submit(keep_asking) for _ in range(2)]
    publishing.result()
    for seen in (run.result() for run in runs):
        assert seen == sorted(seen) and seen[-1] == 8 and len(set(seen)) > 1


def test_between_any_two_graph_writes_a_question_sees_the_old_knowledge(new_site, engine, monkeypatch):
    site = new_site(edition(0), **engine)
    write, seen = site.runtime.graph.write, []

    def write_and_ask(text, **parameters):
        rows = write(text, **parameters)
        seen.append(edition_seen(site))
        return rows

    monkeypatch.setattr(site.runtime.graph, "write", write_and_ask)
    site.ingest(edition(1))
    assert len(seen) > 8 and set(seen) == {0}
    assert edition_seen(site) == 1


@pytest.mark.parametrize(("ingests", "seen"), [(1, 0), (2, 2)])
def test_a_question_that_is_overtaken_keeps_its_generation_or_starts_again(
    new_site, engine, monkeypatch, ingests, seen
):
    site, pending = new_site(edition(0), **engine), list(range(1, ingests + 1))
    propose = finding.propose_plans

    def ingest_meanwhile(*arguments):
        while pending:
            site.ingest(edition(pending.pop(0)))
        return propose(*arguments)

    monkeypatch.setattr(finding, "propose_plans", ingest_meanwhile)
    assert edition_seen(site) == seen


def test_what_an_interrupted_ingest_wrote_to_the_graph_never_shows(new_site, engine, monkeypatch):
    site = new_site(edition(0), **engine)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(KnowledgeStore, "publish", lambda *_: 1 / 0)
        site.ingest(edition(1))
    assert edition_seen(site) == 0
    unrelated = edition(0)
    unrelated.state("docs/hours.md", "It is closed on Sundays.")
    report = site.ingest(unrelated)
    assert (edition_seen(site), edge_count(site)) == (0, report.relations)


def test_old_generations_are_purged(new_site, engine):
    site = new_site(edition(0), **engine)
    for number in (1, 2, 3):
        report = site.ingest(edition(number))
    assert edge_count(site) == report.relations + 4  # The edition before stays for questions under way.


@pytest.mark.parametrize("restore", [lambda site: rebuild_graph(site.runtime), lambda site: site.ingest(library())])
def test_a_lost_graph_is_noticed_and_restored_from_postgres(graph_site, restore):
    before = graph_site.ask(MAY_LEND, "clerk")
    projection = graph_site.sql("SELECT projection FROM published")[0]["projection"]
    graph_site.runtime.graph.write("MATCH (n) WHERE $name IN [n.projection, n.id] DETACH DELETE n", name=projection)
    assert graph_site.ask(MAY_LEND, "clerk").reason == "graph_down"
    restore(graph_site)
    assert what_the_asker_gets(graph_site.ask(MAY_LEND, "clerk")) == what_the_asker_gets(before)


@pytest.mark.parametrize("lost", ["GOVERNS", "OVERRIDES", "REQUIRES", "INHERITS", "BLOCKS"])
def test_edges_deleted_behind_its_back_are_noticed(graph_site, lost):
    projection = graph_site.sql("SELECT projection FROM published")[0]["projection"]
    graph_site.runtime.graph.write(f"MATCH (:ProvisoEntity {{projection: $p}})-[r:{lost}]->() DELETE r", p=projection)
    assert graph_site.ask(MAY_LEND, "clerk").reason == "graph_down"
