import numpy as np
import pytest
from psycopg.types.json import Jsonb

from agent.errors import Unavailable
from agent.ingest.rebuilding import reindex
from agent.models.settings import RERANKER
from agent.service.model_checkup import check_models
from agent.stores.audit import chain
from agent.stores.snapshot import open_snapshot
from tests.support.audit import read_record
from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.site import run_command

CLOSING = "When does the reading room close on weekdays?"


def quietly(stage, done, total):
    pass


def command(site, *arguments, **settings):
    return run_command(*arguments, **site.settings, **settings)


def stored_vectors(site):
    return [
        site.sql("SELECT space, digest, embedding::text FROM embeddings ORDER BY 1, 2"),
        site.sql("SELECT digest, embedding::text FROM windows ORDER BY 1"),
    ]


def test_another_embedder_is_refused_until_the_reindex_and_the_old_one_after(site, server, with_models):
    changed = with_models(site, **server.embedder())
    for refused in (lambda: changed.ask(CLOSING, "clerk"), lambda: changed.ingest(library())):
        with pytest.raises(Unavailable, match=r"paraphrase-multilingual.*wide.*512 dimensions.*`proviso reindex`"):
            refused()
    assert "`proviso reindex`" in command(site, "doctor", **server.embedder()).stdout
    assert site.ask(MAY_LEND, "clerk").verdict == "conditional"

    done = command(site, "reindex", **server.embedder())
    assert done.returncode == 0 and "proviso calibrate" in done.stdout
    assert changed.ask(MAY_LEND, "clerk").verdict == "conditional"
    assert "18:30" in changed.ask(CLOSING, "clerk").text
    with pytest.raises(Unavailable, match="`proviso reindex`"):
        site.ask(MAY_LEND, "clerk")
    assert "Nothing to do" in command(site, "reindex", **server.embedder()).stdout

    (record,) = site.sql("SELECT trace_id FROM audit_records WHERE outcome = 'reindex'")
    with site.runtime.database.connection() as connection:
        audited = read_record(connection, record["trace_id"])
    assert audited["intact"] and (audited["before"]["dimensions"], audited["after"]["dimensions"]) == (384, 512)
    assert audited["filing"]["actor"] == chain.operator()


def test_a_reindex_stores_what_a_first_ingest_would(site, server, with_models):
    settings = server.embedder(embedder_query_prefix="query:", embedder_passage_prefix="passage: ")
    fresh = with_models(**settings)
    fresh.ingest(library())
    reindex(with_models(site, **settings).runtime, quietly)
    assert stored_vectors(site) == stored_vectors(fresh)
    assert all(text.startswith("passage: ") for text in server.embedded() if text != "ready")
    fresh.ask(CLOSING, "clerk")
    assert f"query: {CLOSING}" in server.embedded()


@pytest.mark.parametrize("change", [{"embedder_query_prefix": "query:"}, {"embedder_passage_prefix": "passage:"}])
def test_a_prefix_is_part_of_the_embedder(shared_library, with_models, change):
    with pytest.raises(Unavailable, match=r"prefixes.*`proviso reindex`"):
        with_models(shared_library, **change).ask(CLOSING, "clerk")


def test_an_interrupted_reindex_changes_nothing_and_resumes_past_an_ingest(site, server, with_models, monkeypatch):
    monkeypatch.setattr("agent.stores.embeddings._BATCH", 4)
    changed = with_models(site, **server.embedder())
    server.faults = [None, None, None, (400, {})]
    with pytest.raises(Unavailable, match="answered 400"):
        reindex(changed.runtime, quietly)
    assert "7400" in site.ask("What is the budget for new maps?", "chief").text

    kept, folder = set(server.embedded()[1:9]), library()
    assert any("7400" in text for text in kept)
    del folder.files[BOARD]
    site.ingest(folder)
    assert site.sql("SELECT count(*) FROM embeddings WHERE vector_dims(embedding) = 512") == [{"count": 7}]
    server.requests.clear()
    reindex(changed.runtime, quietly)
    assert server.embedded() and not kept & set(server.embedded())
    assert site.sql("SELECT DISTINCT vector_dims(embedding) AS size FROM embeddings") == [{"size": 512}]


def test_what_is_ingested_during_a_reindex_gets_new_vectors_too(site, server, with_models):
    changed, folder = with_models(site, **server.embedder()), library()
    folder.state("docs/cafe.md", "The cafe opens at 07:45.")

    def ingest_meanwhile(stage, done, total):
        if stage == "Embedding" and done == 0 and total > 1:
            assert site.ingest(folder).published

    reindex(changed.runtime, ingest_meanwhile)
    assert "07:45" in changed.ask("When does the cafe open?", "clerk").text


def test_a_running_question_keeps_the_old_vectors(site, server, with_models):
    (vector,) = site.runtime.models.embed([CLOSING])
    with open_snapshot(site.runtime.database, "clerk@example.org") as snapshot:
        reindex(with_models(site, **server.embedder()).runtime, quietly)
        assert snapshot.nearest_documents(vector, 1) == ["docs/hours.md"]
        assert np.array_equal(snapshot.vectors(["Deposit"]), site.runtime.models.embed_passages(["Deposit"]))


def test_another_model_under_the_same_name_is_noticed(server, with_models):
    site = with_models(**server.embedder())
    site.ingest(library())
    server.serve_model(seed=2)
    with pytest.raises(Unavailable, match="PROVISO_EMBEDDER_REVISION"):
        site.ingest(library())
    assert "no longer gives the stored vectors" in command(site, "doctor", **server.embedder()).stdout
    assert command(site, "reindex", **server.embedder()).returncode == 1
    assert command(site, "reindex", **server.embedder(embedder_revision="2")).returncode == 0
    assert "ok    models" in command(site, "doctor", **server.embedder(embedder_revision="2")).stdout


def test_there_is_nothing_to_reindex_before_the_first_ingest(new_site):
    refused = new_site().command("reindex")
    assert refused.returncode == 2 and "proviso ingest" in refused.stderr


def test_doctor_asks_for_a_calibration_until_there_is_one_with_these_models(site, server, with_models):
    def is_advised(**settings):
        return "not calibrated with these models" in check_models(with_models(site, **settings).runtime)

    assert not is_advised() and is_advised(**server.reranker()) and is_advised(**server.reranker(reranker=RERANKER))
    versions = with_models(site, **server.reranker()).runtime.models.versions()
    site.sql("INSERT INTO calibrations (threshold, grounds) VALUES (0.5, %s)", Jsonb({"versions": versions}))
    assert is_advised() and not is_advised(**server.reranker())
    reindex(with_models(site, embedder_query_prefix="query:").runtime, quietly)
    assert is_advised(**server.reranker(embedder_query_prefix="query:"))
