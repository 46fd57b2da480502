import os
import sys
import threading

import numpy as np
import psutil
import pytest

from agent.errors import Unavailable
from agent.models.encoders import LocalEmbedder
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings


@pytest.fixture(scope="module")
def models():
    return shared_models(ModelSettings(), Settings().model_cache)


@pytest.fixture(scope="module")
def small():
    names = {"embedder": "sentence-transformers/all-MiniLM-L6-v2", "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"}
    return shared_models(ModelSettings(**names), Settings().model_cache)


def test_translations_are_nearer_than_other_topics(models):
    english, german, other = models.embed(
        ["The children play outside.", "Die Kinder spielen draussen.", "Otters swim."]
    )
    assert english @ german > 0.8 > 0.3 > english @ other
    assert english @ english == pytest.approx(1, abs=0.01)


def test_a_vector_does_not_depend_on_the_texts_around_it(models, monkeypatch):
    # The other tests remember each text's vector.
    monkeypatch.setattr(LocalEmbedder, "embed", LocalEmbedder.embed.__wrapped__)
    assert np.array_equal(models.embed(["Otters swim."])[0], models.embed(["word " * 500, "Otters swim."])[1])


def test_the_reranker_tells_an_answer_from_its_topic(models):
    answer, topic = models.rerank("When does the room close?", ["Der Raum schliesst um 18 Uhr.", "The room is blue."])
    assert answer > 0 > topic


def test_the_default_models_share_their_tokenizer_and_others_do_not(models, small):
    assert models._embedder._tokenizer() is models._reranker._tokenizer()
    assert small._embedder._tokenizer() is not models._embedder._tokenizer()


def test_a_bert_cross_encoder_gives_the_scores_on_its_model_card(small):
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert small.rerank("How many people live in Berlin?", passages) == pytest.approx([8.607, -4.320], abs=0.2)


def test_a_bert_embedder_gives_the_similarities_that_sentence_transformers_publishes(small):
    first, *others = small.embed(["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."])
    assert np.array(others) @ first == pytest.approx([0.6660, 0.1046], abs=0.02)


def test_a_question_embeds_a_text_once_and_leaves_it_to_no_other(models, monkeypatch):
    embed, seen = LocalEmbedder.embed, []
    models.embed_schema(["a phrase of the ontology"])
    monkeypatch.setattr(LocalEmbedder, "embed", lambda own, texts, wait: seen.extend(texts) or embed(own, texts, wait))
    one, other = models.for_one_question(), models.for_one_question()
    first, second = one.embed(["otters", "herons", "otters"]), one.embed(["herons"])
    other.embed(["otters"])
    other.embed_schema(["a phrase of the ontology"])
    assert seen == ["otters", "herons", "otters"]
    assert np.array_equal(first[0], first[2]) and np.array_equal(first[1], second[0])


def test_a_text_is_embedded_ahead_while_the_question_goes_on(models, monkeypatch):
    (expected,), embed, may_end, seen = models.embed(["otters"]), LocalEmbedder.embed, threading.Event(), []

    def held_up(own, texts, wait):
        seen.extend(texts)
        assert texts != ["otters"] or may_end.wait(60)
        return embed(own, texts, wait)

    monkeypatch.setattr(LocalEmbedder, "embed", held_up)
    one = models.for_one_question()
    one.embed_ahead("otters")
    one.embed_ahead("otters")
    one.embed(["herons"])
    may_end.set()
    assert np.array_equal(one.embed(["herons", "otters"])[1], expected)
    assert sorted(seen) == ["herons", "otters"]


def test_a_failure_ahead_is_raised_where_the_vector_is_needed(models, monkeypatch):
    models.embed(["ready"])
    monkeypatch.setattr(LocalEmbedder, "embed", lambda own, texts, wait: np.zeros((1, models.space.dimensions)))
    one = models.for_one_question()
    one.embed_ahead("otters")
    with pytest.raises(Unavailable, match="zero"):
        one.embed(["otters"])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a priority for each thread.")
def test_an_ingest_embeds_at_a_lower_priority_than_a_question(models, monkeypatch):
    monkeypatch.setattr(LocalEmbedder, "embed", LocalEmbedder.embed.__wrapped__)

    def priority_of_busiest_thread(embed):
        embed(["ready"])
        before = {each.id: each.user_time for each in psutil.Process().threads()}
        embed([f"{n} " + "word " * 100 for n in range(12)])
        busiest = max(psutil.Process().threads(), key=lambda each: each.user_time - before.get(each.id, 0))
        return os.getpriority(os.PRIO_PROCESS, busiest.id)

    assert priority_of_busiest_thread(models.embed_passages) > priority_of_busiest_thread(models.embed) == os.nice(0)


def test_words_that_are_embedded_together_keep_their_order_and_their_vectors(models):
    texts = ["leave", "A whole sentence, which is too long to go with the others.", "car", "Geschenke", "rent", "Zug"]
    assert models.embed(texts) == pytest.approx(np.concatenate([models.embed([each]) for each in texts]), abs=0.02)
