"""Retrieval without reranking against neo4j-graphrag's hybrid retriever: one embedder, one Neo4j, the same windows."""

import re
import statistics
import time
from collections import defaultdict

import neo4j
from neo4j_graphrag.indexes import create_fulltext_index, create_vector_index
from neo4j_graphrag.retrievers import HybridRetriever

from agent.documents.chunking import cut_windows
from agent.retrieval.evidence import gather_evidence
from agent.stores.snapshot import SEARCHED, open_snapshot
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from agent.understanding.reading import parse
from agent.understanding.rulebook import Rulebooks
from tests.benchmarks.sites import catalogue_of, ingest_and_extract, scratch_site
from tests.benchmarks.targets import Targets
from tests.support.folders import CLINIC, FREIGHT, HOTEL

ROUNDS = 3


def copy_windows(site, driver, askers):
    """Returns what each asker may read."""
    runtime, documents, windows, readable = (
        site.runtime,
        [row["id"] for row in site.sql("SELECT id FROM documents")],
        {},
        {},
    )
    for asker in askers:
        with open_snapshot(runtime.database, asker) as snapshot:
            readable[asker] = snapshot.readable(documents)
            seen = [window for passage in snapshot.passages(documents) for window in cut_windows(passage)]
            windows |= zip(seen, snapshot.vectors([each.searchable for each in seen]), strict=True)
    rows = [{"document": w.passage.document, "text": w.searchable, "vector": v.tolist()} for w, v in windows.items()]
    driver.execute_query("MATCH (w:Window) DELETE w")
    driver.execute_query("UNWIND $rows AS row CREATE (w:Window) SET w = row", rows=rows)
    create_vector_index(driver, "vectors", "Window", "vector", runtime.models.space.dimensions, "cosine")
    create_fulltext_index(driver, "texts", "Window", ["text"])
    driver.execute_query("CALL db.awaitIndexes()")
    return readable


def compare(targets, site, driver, folder):
    ingest_and_extract(site, folder)
    questions = [each for each in catalogue_of(folder).lines.values() if each.sources and each.outcome == "answered"]
    readable, models = copy_windows(site, driver, {each.asker for each in questions}), site.runtime.models
    retriever, rulebooks = HybridRetriever(driver, "vectors", "texts", return_properties=["document"]), Rulebooks()

    def theirs(asked):
        # It passes the text on as a Lucene query, and knows no permissions, so hidden documents are dropped afterwards.
        text, vector = " ".join(re.findall(r"\w+", asked.question.lower())), models.embed([asked.question])[0].tolist()
        found = (each["node"]["document"] for each in retriever.get_search_results(text, vector, SEARCHED).records)
        return [each for each in dict.fromkeys(found) if each in readable[asked.asker]]

    def ours(asked):
        with open_snapshot(site.runtime.database, asked.asker) as snapshot:
            reading, lexicon = (
                Case(parse(asked.question, snapshot.person)),
                Lexicon(snapshot, rulebooks.of(snapshot)),
            )
            return gather_evidence(reading, [], "hybrid", False, snapshot, lexicon, models).documents

    retrievers = {"neo4j-graphrag": theirs, "Proviso": ours}
    times, recalls = defaultdict(list), defaultdict(list)
    for _ in range(ROUNDS):
        # The first rounds only warm the servers up.
        times.clear()
        recalls.clear()
        for asked in questions:
            for name in retrievers:
                started, found = time.perf_counter(), retrievers[name](asked)
                times[name].append((time.perf_counter() - started) * 1000)
                recalls[name].append(len(set(asked.sources) & set(found[:5])) / len(asked.sources))
    other, own = (statistics.median(times[name]) for name in retrievers)
    what = f"{folder.name} ({len(questions)})"
    targets.check(f"{what}, {own:.0f} ms against {other:.0f} ms", own / other, "at most", 1)
    other, own = (statistics.fmean(recalls[name]) for name in retrievers)
    targets.check(f"{what}, recall@5 against neo4j-graphrag's", own, "over", other)


def main(targets):
    with scratch_site("neo4j") as site:
        uri, password = site.settings["neo4j_uri"], site.settings["neo4j_password"]
        with neo4j.GraphDatabase.driver(uri, auth=("neo4j", password)) as driver:
            for folder in (CLINIC, FREIGHT, HOTEL):
                compare(targets, site, driver, folder)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated)
