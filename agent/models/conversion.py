"""Converts the weights of a BERT, RoBERTa or XLM-R model to CTranslate2 int8, without torch."""

from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import SafetensorError
from safetensors.numpy import load_file

from agent.models.recipe import Architecture, Recipe, Role, Unusable, read_architecture
from agent.models.vectors import Vectors

WEIGHTS_FILE, HEAD_FILE = "model.safetensors", "head.npz"

_Weights = dict[str, Vectors]


def convert(folder: Path, target: Path, role: Role, recipe: Recipe) -> None:
    config, weights = read_architecture(folder), _weights(folder)
    try:
        model = specs.TransformerEncoderModelSpec(_encoder(config, weights, recipe.has_token_types))
        head: dict[str, Any] = _head(config, weights) if role == "reranker" else {}
    except KeyError as error:
        raise Unusable(f"{WEIGHTS_FILE} lacks {error}") from None
    model.config.layer_norm_epsilon = config.layer_norm_eps
    # Proviso passes token ids, so the vocabulary only has to be of the right size.
    model.register_vocabulary([str(token) for token in range(len(weights["embeddings.word_embeddings.weight"]))])
    model.config.unk_token = model.config.bos_token = model.config.eos_token = "0"
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    np.savez(target / HEAD_FILE, **head)


def _weights(folder: Path) -> _Weights:
    try:
        stored = load_file(folder / WEIGHTS_FILE)
    except (SafetensorError, TypeError) as error:
        raise Unusable(f"{WEIGHTS_FILE} cannot be read as float32 or float16: {error}") from None

    def plain(name: str) -> str:
        name = name.removeprefix("roberta.").removeprefix("bert.")
        return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")

    return {plain(name): weight.astype(np.float32, copy=False) for name, weight in stored.items()}


def _head(config: Architecture, weights: _Weights) -> _Weights:
    """Both kinds are a dense layer with tanh on the first token, then a linear one."""
    is_bert = config.model_type == "bert"
    pool, score = ("pooler.dense", "classifier") if is_bert else ("classifier.dense", "classifier.out_proj")
    if (labels := len(weights[f"{score}.bias"])) != 1:
        raise Unusable(f"it gives {labels} scores for a pair of texts, and a reranker gives one")
    layers = {"pool": pool, "score": score}
    return {f"{name}.{part}": weights[f"{at}.{part}"] for name, at in layers.items() for part in ("weight", "bias")}


def _encoder(config: Architecture, weights: _Weights, has_token_types: bool) -> Any:
    def dense(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    activations = {"gelu": specs.Activation.GELU, "gelu_new": specs.Activation.GELUTanh, "relu": specs.Activation.RELU}
    encoder = specs.TransformerEncoderSpec(
        config.num_hidden_layers,
        config.num_attention_heads,
        pre_norm=False,
        activation=activations[config.hidden_act],
        num_source_embeddings=2 if has_token_types else 1,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    positions, types = (weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("position", "token_type"))
    if positions.shape != (config.max_position_embeddings, config.hidden_size):
        raise Unusable(f"{WEIGHTS_FILE} does not fit config.json")
    # Most tokens are of type 0, so that embedding is folded into the positions, where it is not quantised.
    encoder.position_encodings.encodings = positions[config.first_position :] + types[0]
    if has_token_types:
        encoder.embeddings[1].weight = types - types[0]
    norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{index}"
        dense(layer.self_attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        dense(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        dense(layer.ffn.linear_0, f"{at}.intermediate.dense")
        dense(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    return encoder
