"""How a model is to be run, from the files that transformers and sentence-transformers save."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

Role = Literal["embedder", "reranker"]
Pooling = Literal["mean", "cls", "max"]

CONFIG_FILES = (
    "config.json",
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
_POOLINGS: dict[str, Pooling] = {
    "mean": "mean",
    "mean_tokens": "mean",
    # It differs from the mean in length only.
    "mean_sqrt_len_tokens": "mean",
    "cls": "cls",
    "cls_token": "cls",
    "max": "max",
    "max_tokens": "max",
}


class Unusable(Exception):
    """What is wrong with a model's files."""


class Architecture(BaseModel):
    model_type: Literal["bert", "roberta", "xlm-roberta"]
    architectures: list[str] = []
    num_hidden_layers: int
    num_attention_heads: int
    hidden_size: int
    max_position_embeddings: int
    hidden_act: Literal["gelu", "gelu_new", "relu"] = "gelu"
    position_embedding_type: Literal["absolute"] = "absolute"
    layer_norm_eps: float = 1e-12
    pad_token_id: int = 1
    type_vocab_size: int = 2

    @property
    def first_position(self) -> int:
        return 0 if self.model_type == "bert" else self.pad_token_id + 1


class Recipe(BaseModel):
    dimensions: int
    max_tokens: int
    has_token_types: bool = False
    lowers_case: bool = False
    pooling: Pooling = "mean"
    query_prefix: str = ""
    passage_prefix: str = ""


def read_architecture(folder: Path) -> Architecture:
    require(folder, "config.json")
    config = _read(folder, "config.json", {})
    if config.get("model_type") not in ("bert", "roberta", "xlm-roberta"):
        raise Unusable(
            f"its architecture is {config.get('model_type')!r}, and Proviso runs bert, roberta and xlm-roberta. "
            "Serve it at an endpoint instead"
        )
    try:
        return Architecture.model_validate(config)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unusable(f"config.json: {first['loc'][0]}: {first['msg']}") from None


def read_recipe(folder: Path, role: Role) -> Recipe:
    architecture = read_architecture(folder)
    is_cross_encoder = any(name.endswith("ForSequenceClassification") for name in architecture.architectures)
    if is_cross_encoder != (role == "reranker"):
        raise Unusable(
            "it is a cross-encoder, which makes no vectors" if is_cross_encoder else "it is no cross-encoder"
        )
    sentences = _read(folder, "sentence_bert_config.json", {})
    positions = architecture.max_position_embeddings - architecture.first_position
    stated = sentences.get("max_seq_length") or _read(folder, "tokenizer_config.json", {}).get("model_max_length")
    recipe = Recipe(dimensions=architecture.hidden_size, max_tokens=min(stated or positions, positions))
    if role == "reranker":
        recipe.has_token_types = architecture.type_vocab_size > 1
        return recipe
    recipe.lowers_case, recipe.pooling = bool(sentences.get("do_lower_case")), _pooling(folder)
    usage = _read(folder, "config_sentence_transformers.json", {})
    prompts = usage.get("prompts") or {}

    def prompt(*names: str) -> str:
        return next((prompts[name] for name in (*names, usage.get("default_prompt_name")) if prompts.get(name)), "")

    recipe.query_prefix, recipe.passage_prefix = prompt("query"), prompt("document", "passage", "corpus")
    return recipe


def require(folder: Path, *names: str) -> None:
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise Unusable(f"it has no {' and no '.join(missing)}")


def _pooling(folder: Path) -> Pooling:
    modules = [module["type"].rpartition(".")[2] for module in _read(folder, "modules.json", [])]
    if others := set(modules) - {"Transformer", "Pooling", "Normalize"}:
        raise Unusable(f"Proviso cannot run its module {min(others)}. Serve it at an endpoint instead")
    if "Pooling" in modules:
        require(folder, "1_Pooling/config.json")
    config = _read(folder, "1_Pooling/config.json", {"pooling_mode": "mean"})
    flagged = [key.removeprefix("pooling_mode_") for key, on in config.items() if "pooling_mode_" in key and on]
    modes = config.get("pooling_mode") or flagged
    mode = modes if isinstance(modes, str) else " and ".join(modes)
    if mode not in _POOLINGS:
        raise Unusable(f"it pools by {mode!r}, and Proviso by one of mean, cls and max")
    if _POOLINGS[mode] != "cls" and not config.get("include_prompt", True):
        raise Unusable("it pools without its prompt, which Proviso cannot")
    return _POOLINGS[mode]


def _read(folder: Path, name: str, absent: dict[str, Any] | list[Any]) -> Any:
    if not (folder / name).exists():
        return absent
    try:
        found = json.loads((folder / name).read_bytes())
    except ValueError as error:
        raise Unusable(f"{name} is not JSON: {error}") from None
    if not isinstance(found, type(absent)):
        raise Unusable(f"{name} does not hold a {'list' if isinstance(absent, list) else 'mapping'}")
    return found
