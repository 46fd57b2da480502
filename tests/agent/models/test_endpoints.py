import threading

import pytest

from agent.errors import Refusal, Unavailable
from agent.models.search_models import Models
from agent.models.settings import ModelSettings
from tests.support.folders import library

QUESTION, PASSAGES = "When does the room close?", ["The room is blue.", "The room closes at six."]
AT_ONCE = {"retry-after": "0"}


@pytest.fixture
def connect(server, tmp_path):
    def connect(**settings):
        models = Models(ModelSettings(**server.embedder() | server.reranker() | settings), tmp_path)
        assert models.space.dimensions == 512
        server.requests.clear()
        return models

    return connect


def changed(**fields):
    return lambda reply: {"data": [reply["data"][0], reply["data"][1] | fields]}


def test_vectors_come_back_in_order_and_of_length_one(server, connect):
    texts, models = [*PASSAGES, "", "long " * 1000, *map(str, range(30))], connect()
    server.faults = [lambda reply: {"data": reply["data"][::-1]}]
    vectors = models.embed(texts)
    assert vectors.shape == (34, 512) and [len(request["input"]) for request in server.requests] == [32, 2]
    assert vectors[:2] == pytest.approx(server.models.embed(PASSAGES) @ server.turn / 3, abs=0.001)
    assert max(map(len, server.embedded())) == 1000
    connect(model_input_characters=200).rerank(texts[3], [texts[3]])
    assert [len(server.requests[0]["query"]), len(server.requests[0]["documents"][0])] == [100, 200]


@pytest.mark.parametrize("scores", ["logits", "probabilities"])
def test_scores_come_back_in_order_and_as_logits(server, connect, scores):
    server.scores = scores
    assert connect().rerank(QUESTION, PASSAGES) == pytest.approx(server.models.rerank(QUESTION, PASSAGES))


def test_certainty_is_a_finite_logit_and_a_logit_is_no_probability(server, connect):
    models = connect()
    server.faults = [lambda _: {"results": [{"index": n, "relevance_score": n} for n in (0, 1)]}]
    assert models.rerank(QUESTION, PASSAGES) == pytest.approx([-13.8, 13.8], abs=0.1)
    server.scores = "logits"
    with pytest.raises(Unavailable, match="PROVISO_RERANKER_SCORES=logits"):
        models.rerank(QUESTION, PASSAGES)


@pytest.mark.parametrize("ending", ["/", "/embeddings", "?api-version=1"])
def test_the_url_and_key_may_be_pasted(server, connect, ending):
    server.key = "secret"
    assert len(connect(embedder_url=server.url + ending, embedder_key="secret\n").embed(PASSAGES)) == 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((401, {}), "PROVISO_EMBEDDER_KEY"),
        ((404, {}), "PROVISO_EMBEDDER_URL"),
        ((307, {"location": "/v1/embeddings"}), "answered 307"),
        ((400, {}), "answered 400.*PROVISO_MODEL_INPUT_CHARACTERS"),
        ((429, {"retry-after": "3600"}), "rate limit"),
        (lambda reply: b"<html>", "cannot be read"),
        (lambda reply: {"data": []}, "0 results for 2 texts"),
        (changed(index=0), "one result for each text"),
        (changed(embedding=[1.0] * 3), "3 dimensions after one of 512"),
        (changed(embedding=[0.0] * 512), "zero or not finite"),
        (changed(embedding=[float("nan")] * 512), "cannot be read"),
    ],
)
def test_a_bad_reply_is_named_without_text_or_key(server, connect, fault, cause):
    server.key = "secret"
    models = connect(embedder_url=f"{server.url}?token=secret", embedder_key="secret")
    server.faults = [fault]
    with pytest.raises(Unavailable, match=cause) as failure:
        models.embed(PASSAGES)
    assert len(server.requests) == 1 and not any(word in str(failure.value) for word in ("secret", "room"))


def test_a_missing_score_is_an_error(server, connect):
    models, server.faults = connect(), [lambda reply: {"results": reply["results"][:1]}]
    with pytest.raises(Unavailable, match=r"reranker .* 1 results for 2 texts"):
        models.rerank(QUESTION, PASSAGES)


def test_an_ingest_waits_out_more_throttling_than_a_question(server, connect):
    models = connect()
    server.faults = [(429, AT_ONCE), (503, AT_ONCE)]
    assert len(models.embed(PASSAGES)) == 2
    server.faults = [(429, AT_ONCE)] * 8
    with pytest.raises(Unavailable, match="rate limit"):
        models.embed(PASSAGES)
    assert len(server.faults) == 5 and len(models.embed_passages(PASSAGES)) == 2


def test_a_silent_or_stopped_endpoint_is_named(server, connect, monkeypatch):
    monkeypatch.setattr("agent.retries.sleep", lambda seconds: None)
    models, released = connect(), threading.Event()
    hasty = Models(ModelSettings(**server.embedder(model_timeout_seconds=0.05)), None)
    server.faults = [lambda reply: released.wait() and reply] * 3
    with pytest.raises(Unavailable, match=r"did not answer within 0\.05 s"):
        hasty.embed(PASSAGES)
    released.set()
    server.stop()
    with pytest.raises(Unavailable, match=f"{server.url}/rerank cannot be reached"):
        models.rerank(QUESTION, PASSAGES)


def test_an_outage_at_any_call_fails_the_question_and_spans_name_the_endpoint(server, with_models):
    site = with_models(**server.embedder(), **server.reranker())
    site.ingest(library())
    server.requests.clear()
    # A passage answers it, so both models are asked.
    question = "When does the reading room close?"
    answer = site.ask(question, "clerk")
    assert "18:30" in answer.text and "7400" not in str(server.requests)
    calls = [span["attributes"] for span in site.audit(answer)["spans"] if "gen_ai.request.model" in span["attributes"]]
    assert {(each["gen_ai.request.model"], each["gen_ai.provider.name"], each["server.address"]) for each in calls} == {
        ("wide", "openai_compatible", "127.0.0.1"),
        ("judge", "openai_compatible", "127.0.0.1"),
    }
    for good in range(len(server.requests)):
        server.faults = [None] * good + [(503, AT_ONCE)] * 3
        with pytest.raises(Unavailable, match="answered 503"):
            site.ask(question, "clerk")
    assert site.sql("SELECT count(*) FROM audit_records") == [{"count": 1}]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"EMBEDDER_URL": "http://127.0.0.1/v1"}, "PROVISO_EMBEDDER_URL needs PROVISO_EMBEDDER"),
        ({"EMBEDDER_KEY": "secret"}, "needs PROVISO_EMBEDDER_URL"),
        ({"EMBEDDER_KEY": "sec\nret"}, "PROVISO_EMBEDDER_KEY: must be one line"),
        ({"EMBEDDER": "http://127.0.0.1/v1"}, "PROVISO_EMBEDDER: .*_URL"),
        ({"RERANKER": "judge", "RERANKER_URL": "http://127.0.0.1/v1"}, "needs PROVISO_RERANKER_SCORES"),
    ],
)
def test_incomplete_settings_are_refused(monkeypatch, settings, cause):
    for name, value in settings.items():
        monkeypatch.setenv(f"PROVISO_{name}", value)
    with pytest.raises(Refusal, match=cause):
        ModelSettings.from_environment()
