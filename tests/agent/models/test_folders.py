import shutil

import numpy as np
import pytest

from agent.errors import Unavailable
from agent.models.search_models import Models
from agent.models.settings import ModelSettings
from tests.support.tiny_models import WIDTH, TinyModel

TEXT = "otters swim in the river"
ARCHITECTURES = ["bert", "roberta", "xlm-roberta"]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tiny"


@pytest.fixture
def load(folder, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: pytest.fail("The hub was asked."))

    def load(**settings):
        return Models(
            ModelSettings(**{"embedder": str(folder), "reranker": str(folder)} | settings), tmp_path / "cache"
        )

    return load


def like(vector):
    return pytest.approx(vector / np.linalg.norm(vector), abs=0.015)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_an_embedder_gives_the_mean_of_its_states(folder, load, architecture):
    model = TinyModel(folder, architecture)
    assert load().embed([TEXT])[0] == like(model.states(TEXT).mean(axis=0))
    assert (load().embed([]).shape, load().embed(["", "swim " * 100]).shape) == ((0, WIDTH), (2, WIDTH))


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_reranker_gives_its_logit(folder, load, architecture):
    model, passages = TinyModel(folder, architecture, labels=1), [TEXT, "the river", ""]
    expected = [model.score("who swim", passage) for passage in passages]
    assert load().rerank("who swim", passages) == pytest.approx(expected, abs=0.04)
    assert np.isfinite(load().rerank("who " * 100, ["swim " * 100])).all()


@pytest.mark.parametrize(
    ("config", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda states: states[0]),
        ({"pooling_mode_max_tokens": True}, lambda states: states.max(axis=0)),
        ({"pooling_mode": "cls"}, lambda states: states[0]),
    ],
)
def test_pooling_is_the_models_own(folder, load, config, pool):
    model = TinyModel(folder)
    model.write("1_Pooling/config.json", config)
    assert load().embed([TEXT])[0] == like(pool(model.states(TEXT)))


def test_length_case_and_prompts_are_the_models_own_unless_a_prefix_is_set(folder, load):
    model = TinyModel(folder)
    model.write("sentence_bert_config.json", {"max_seq_length": 5, "do_lower_case": True})
    model.write("config_sentence_transformers.json", {"prompts": {"query": "query: ", "document": "passage: "}})
    assert load().embed([TEXT.upper()])[0] == like(model.states("query: otters swim").mean(axis=0))
    assert load().embed_passages([TEXT])[0] == like(model.states("passage: otters swim").mean(axis=0))
    assert load(embedder_query_prefix="who").embed([TEXT])[0] == like(model.states("who otters swim").mean(axis=0))


def test_files_as_they_are_really_saved(folder, load):
    model = TinyModel(folder)
    expected = model.states(TEXT).mean(axis=0)
    model.weights = {
        "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): weight
        for name, weight in model.weights.items()
    }
    model.save(np.float16)
    model.write("tokenizer_config.json", {"model_max_length": 1e30})
    (folder / "config.json").write_text((folder / "config.json").read_text(), encoding="utf-8-sig")
    assert load().embed([TEXT])[0] == like(expected)


def test_a_folder_is_known_by_its_content_and_not_its_place(folder, load, tmp_path):
    TinyModel(folder)
    before, moved = load().space, shutil.copytree(folder, tmp_path / "elsewhere/tiny")
    assert load(embedder=str(moved)).space == before
    model = TinyModel(folder, seed=1)
    assert load().space != before
    assert load().embed([TEXT])[0] == like(model.states(TEXT).mean(axis=0))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("config.json", None, "it has no config.json"),
        ("tokenizer.json", None, "it has no tokenizer.json"),
        ("model.safetensors", None, "it has no model.safetensors"),
        ("config.json", "{", "config.json: Invalid JSON"),
        ("config.json", '{"model_type": "mpnet"}', "architecture is 'mpnet'"),
        ("config.json", '{"model_type": "bert"}', "config.json: num_hidden_layers"),
        ("tokenizer.json", "{}", "tokenizer.json cannot be read"),
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1", "model.safetensors cannot be read"),
        ("modules.json", '[{"type": "sentence_transformers.models.Dense"}]', "its module Dense"),
        ("modules.json", '[{"type": "sentence_transformers.models.Pooling"}]', "no 1_Pooling/config.json"),
        ("modules.json", "[{}]", "modules.json: 0.type"),
        ("sentence_bert_config.json", '{"max_seq_length": "long"}', "sentence_bert_config.json: max_seq_length"),
        ("sentence_bert_config.json", '{"max_seq_length": 1}', "sentence_bert_config.json: max_seq_length"),
        ("config_sentence_transformers.json", '{"prompts": ["query"]}', "transformers.json: prompts"),
        ("1_Pooling/config.json", '{"pooling_mode_lasttoken": true}', "pools by 'lasttoken'"),
        ("1_Pooling/config.json", '{"pooling_mode": "mean", "include_prompt": false}', "without its prompt"),
    ],
)
def test_a_fault_in_the_files_is_named(folder, load, name, content, cause):
    TinyModel(folder).write(name, {})
    (folder / name).write_text(content) if content else (folder / name).unlink()
    with pytest.raises(Unavailable, match=f"PROVISO_EMBEDDER: .*tiny cannot be used: .*{cause}"):
        load().embed([TEXT])


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({}, "PROVISO_RERANKER.*no cross-encoder"),
        ({"labels": 3}, "gives 3 scores"),
        ({"labels": 1, "num_hidden_layers": 2}, "lacks 'encoder.layer.1"),
        ({"labels": 1, "position_embedding_type": "relative_key"}, "position_embedding_type"),
        ({"labels": 1, "max_position_embeddings": 512}, "does not fit config.json"),
    ],
)
def test_a_model_that_cannot_rerank_is_refused(folder, load, config, cause):
    TinyModel(folder, **config)
    with pytest.raises(Unavailable, match=cause):
        load().rerank("who", [TEXT])


def test_a_missing_folder_and_a_cross_encoder_make_no_vectors(folder, load):
    with pytest.raises(Unavailable, match="no such folder"):
        load().embed([TEXT])
    TinyModel(folder, labels=1)
    with pytest.raises(Unavailable, match="is a cross-encoder"):
        load().embed([TEXT])
