"""Fetches a model from the Hugging Face hub or a folder, converts it, and keeps it converted."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

import numpy as np
from ctranslate2 import specs
from filelock import FileLock
from pydantic import BaseModel
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from agent.deadline import off_the_clock
from agent.errors import Unavailable
from agent.models.recipe import (
    CONFIG_FILES,
    Architecture,
    Recipe,
    Role,
    Unusable,
    read_architecture,
    read_recipe,
    require,
)
from agent.models.settings import ModelSettings
from agent.models.vectors import Vectors

TOKENIZER_FILE, HEAD_FILE = "tokenizer.json", "head.npz"
_MANIFEST_FILE, _WEIGHTS_FILE = "manifest.json", "model.safetensors"
_FILES = (*CONFIG_FILES, TOKENIZER_FILE, _WEIGHTS_FILE)

_Weights = dict[str, Vectors]


class Manifest(BaseModel):
    revision: str
    # Equal for two models that split every text alike.
    tokenizer: str
    recipe: Recipe


class CachedModel:
    """The model that the settings name for a role. It is fetched and converted when its manifest is first needed."""

    role: ClassVar[Role]

    def __init__(self, settings: ModelSettings, cache: Path) -> None:
        self._setting, self._wanted_revision = getattr(settings, self.role), getattr(settings, f"{self.role}_revision")
        self._cache, self.arithmetic = cache, settings.model_arithmetic
        # A mistyped path must not be sent to the hub as a name.
        is_path = self._setting.startswith(("/", ".", "~")) or Path(self._setting).is_dir()
        self._source = Path(self._setting).expanduser().resolve() if is_path else None
        # Without a folder's place, which differs between machines.
        self.name: str = self._source.name if self._source else self._setting

    @cached_property
    def manifest(self) -> Manifest:
        try:
            if not self.folder.exists():
                self.folder.parent.mkdir(parents=True, exist_ok=True)
                with off_the_clock(), FileLock(self._cache / "lock"):
                    if not self.folder.exists():
                        self._convert(self._cache / "incomplete").rename(self.folder)
            return Manifest.model_validate_json((self.folder / _MANIFEST_FILE).read_bytes())
        except (Unusable, OSError) as error:
            raise Unavailable(f"PROVISO_{self.role.upper()}: {self._setting} cannot be used: {error}.") from error

    @property
    def revision(self) -> str:
        return self.manifest.revision

    @cached_property
    def folder(self) -> Path:
        """Where the converted model belongs."""
        if not self._source:
            name = self._setting.replace("/", "--") + (f"@{self._wanted_revision}" if self._wanted_revision else "")
            return self._cache / self.role / quote(name, safe="@")
        if not self._source.is_dir():
            raise Unusable("there is no such folder")
        # Reading the weights on every start, to see whether they have changed, would take seconds.
        states = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in _files_in(self._source)]
        return self._cache / self.role / f"{self.name}-{_digest(states)}"

    def _convert(self, draft: Path) -> Path:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        # The small files first, so that an unsupported model is refused before its weights are fetched.
        source = self._source or self._download(CONFIG_FILES, self._wanted_revision)
        recipe = read_recipe(source, self.role)
        if self._source:
            revision = _digest([hashlib.sha256(path.read_bytes()).hexdigest() for path in _files_in(source)])
        else:
            self._download(_FILES, revision := source.name)
        require(source, _WEIGHTS_FILE, TOKENIZER_FILE)
        manifest = Manifest(revision=revision, tokenizer=_tokenizer_digest(source / TOKENIZER_FILE), recipe=recipe)
        _convert_weights(source, draft, self.role, recipe)
        shutil.copyfile(source / TOKENIZER_FILE, draft / TOKENIZER_FILE)
        (draft / _MANIFEST_FILE).write_text(manifest.model_dump_json(), encoding="utf-8")
        return draft

    def _download(self, files: Sequence[str], revision: str | None) -> Path:
        from huggingface_hub import snapshot_download

        try:
            return Path(snapshot_download(self._setting, revision=revision, allow_patterns=list(files)))
        except Exception as error:  # The hub's client has no common error class.
            raise Unavailable(
                f"Cannot fetch the {self.role} {self._setting} from huggingface.co: {error}\n"
                "Without network access, copy PROVISO_MODEL_CACHE from a machine that has it."
            ) from error


def _files_in(folder: Path) -> list[Path]:
    return [folder / name for name in _FILES if (folder / name).is_file()]


def _tokenizer_digest(path: Path) -> str:
    try:
        Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        raise Unusable(f"{TOKENIZER_FILE} cannot be read: {error}") from None
    return _digest(json.loads(path.read_bytes()) | {"truncation": None, "padding": None})


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _convert_weights(folder: Path, target: Path, role: Role, recipe: Recipe) -> None:
    """The weights of a BERT, RoBERTa or XLM-R model to CTranslate2 int8, without torch."""
    config, weights = read_architecture(folder), _weights(folder)
    try:
        model = specs.TransformerEncoderModelSpec(_encoder(config, weights, recipe.has_token_types))
        head: dict[str, Any] = _head(config, weights) if role == "reranker" else {}
    except KeyError as error:
        raise Unusable(f"{_WEIGHTS_FILE} lacks {error}") from None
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
        stored = load_file(folder / _WEIGHTS_FILE)
    except (SafetensorError, TypeError) as error:
        raise Unusable(f"{_WEIGHTS_FILE} cannot be read as float32 or float16: {error}") from None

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
        raise Unusable(f"{_WEIGHTS_FILE} does not fit config.json")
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
