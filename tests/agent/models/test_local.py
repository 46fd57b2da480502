import numpy as np
import pytest

from agent.models.local import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings


@pytest.fixture(scope="module")
def models():
    return shared_models(ModelSettings(), Settings().model_cache)


def test_translations_are_nearer_than_other_topics(models):
    english, german, other = models.embed(
        ["The children play outside.", "Die Kinder spielen draussen.", "Otters swim."]
    )
    assert english @ german > 0.8 > 0.3 > english @ other
    assert english @ english == pytest.approx(1, abs=0.01)


def test_a_vector_does_not_depend_on_the_texts_around_it(models):
    assert np.array_equal(models.embed(["Otters swim."])[0], models.embed(["word " * 500, "Otters swim."])[1])


def test_the_reranker_tells_an_answer_from_its_topic(models):
    answer, topic = models.rerank("When does the room close?", ["Der Raum schliesst um 18 Uhr.", "The room is blue."])
    assert answer > 0 > topic
