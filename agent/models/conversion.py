"""Fetches a BERT or XLM-R model from the Hugging Face hub and converts it to CTranslate2 int8, without torch."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from agent.errors import Unavailable

HEAD_FILE = "head.npz"
REVISION_FILE = "revision"
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class ModelFolder:
    name: str
    cache: Path

    @property
    def path(self) -> Path:
        return self.cache / f"{self.name.replace('/', '--')}-int8"

    def ensure(self) -> Path:
        if not self.path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache / "lock"):
                if not self.path.exists():
                    draft = self.cache / "incomplete"
                    shutil.rmtree(draft, ignore_errors=True)
                    draft.mkdir()
                    _convert(self._download(), draft)
                    draft.rename(self.path)
        return self.path

    def _download(self) -> Path:
        from huggingface_hub import snapshot_download

        try:
            files = ["config.json", "model.safetensors", TOKENIZER_FILE]
            return Path(snapshot_download(self.name, allow_patterns=files))
        except Exception as error:  # The hub's client has no common error class.
            raise Unavailable(
                f"Cannot fetch the model {self.name} from huggingface.co: {error}\n"
                "Without network access, copy PROVISO_MODEL_CACHE from a machine that has it."
            ) from error


def _convert(snapshot: Path, target: Path) -> None:
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    config = json.loads((snapshot / "config.json").read_text(encoding="utf-8"))
    weights = {name.removeprefix("roberta."): w for name, w in load_file(snapshot / "model.safetensors").items()}

    def dense(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    # Every token is of type 0, so that embedding can be folded into the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first_position:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{index}"
        dense(layer.self_attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        dense(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        dense(layer.ffn.linear_0, f"{at}.intermediate.dense")
        dense(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # Proviso passes token ids, so the vocabulary only has to be of the right size.
    model.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    model.config.unk_token = model.config.bos_token = model.config.eos_token = "0"
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    head: dict[str, Any] = {name: weight for name, weight in weights.items() if name.startswith("classifier.")}
    np.savez(target / HEAD_FILE, **head)
    shutil.copyfile(snapshot / TOKENIZER_FILE, target / TOKENIZER_FILE)
    (target / REVISION_FILE).write_text(snapshot.name)
