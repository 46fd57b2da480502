"""How a model is to be run, from the files that transformers and sentence-transformers save."""

import codecs
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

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
_POOLINGS: dict[str, Pooling] = {"cls": "cls", "cls_token": "cls", "max": "max", "max_tokens": "max"}
# The last differs from the mean in length only.
_POOLINGS |= dict.fromkeys(["mean", "mean_tokens", "mean_sqrt_len_tokens"], "mean")

_Shape = TypeVar("_Shape")
# A tokenizer without a limit states 1e30.
_Length = Annotated[float, Field(ge=5)] | None


class Unusable(Exception):
    """What is wrong with a model's files."""


class _Family(BaseModel):
    model_type: str


class Architecture(_Family):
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


class _InputConfig(BaseModel):
    max_seq_length: _Length = None
    do_lower_case: bool = False


class _TokenizerConfig(BaseModel):
    model_max_length: _Length = None


class _Prompts(BaseModel):
    prompts: dict[str, str] = {}
    default_prompt_name: str | None = None

    def first(self, *names: str) -> str:
        stated = (self.prompts.get(name) for name in (*names, self.default_prompt_name or ""))
        return next(filter(None, stated), "")


class _Module(BaseModel):
    type: str


class _PoolingModule(BaseModel):
    """Names its mode, or has a flag for each."""

    model_config = ConfigDict(extra="allow")
    pooling_mode: str | list[str] = []
    include_prompt: bool = True

    @property
    def mode(self) -> str:
        flags = (key for key, is_on in (self.model_extra or {}).items() if key.startswith("pooling_mode_") and is_on)
        modes = self.pooling_mode or [flag.removeprefix("pooling_mode_") for flag in flags]
        return modes if isinstance(modes, str) else " and ".join(modes) or "mean"


def read_architecture(folder: Path) -> Architecture:
    require(folder, "config.json")
    if (family := _read(folder, "config.json", _Family).model_type) not in ("bert", "roberta", "xlm-roberta"):
        raise Unusable(
            f"its architecture is {family!r}, and Proviso runs bert, roberta and xlm-roberta. "
            "Serve it at an endpoint instead"
        )
    return _read(folder, "config.json", Architecture)


def read_recipe(folder: Path, role: Role) -> Recipe:
    architecture = read_architecture(folder)
    is_cross_encoder = any(name.endswith("ForSequenceClassification") for name in architecture.architectures)
    if is_cross_encoder and role == "embedder":
        raise Unusable("it is a cross-encoder, which makes no vectors")
    if role == "reranker" and not is_cross_encoder:
        raise Unusable("it is no cross-encoder")
    given = _read(folder, "sentence_bert_config.json", _InputConfig)
    positions = architecture.max_position_embeddings - architecture.first_position
    stated = given.max_seq_length or _read(folder, "tokenizer_config.json", _TokenizerConfig).model_max_length
    recipe = Recipe(dimensions=architecture.hidden_size, max_tokens=int(min(stated or positions, positions)))
    if role == "reranker":
        recipe.has_token_types = architecture.type_vocab_size > 1
        return recipe
    prompts = _read(folder, "config_sentence_transformers.json", _Prompts)
    recipe.lowers_case, recipe.pooling = given.do_lower_case, _pooling(folder)
    recipe.query_prefix, recipe.passage_prefix = prompts.first("query"), prompts.first("document", "passage", "corpus")
    return recipe


def require(folder: Path, *names: str) -> None:
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise Unusable(f"it has no {' and no '.join(missing)}")


def _pooling(folder: Path) -> Pooling:
    modules = {module.type.rpartition(".")[2] for module in _read(folder, "modules.json", list[_Module])}
    if others := modules - {"Transformer", "Pooling", "Normalize"}:
        raise Unusable(f"Proviso cannot run its module {min(others)}. Serve it at an endpoint instead")
    if "Pooling" in modules:
        require(folder, "1_Pooling/config.json")
    config = _read(folder, "1_Pooling/config.json", _PoolingModule)
    if not (pooling := _POOLINGS.get(config.mode)):
        raise Unusable(f"it pools by {config.mode!r}, and Proviso by one of mean, cls and max")
    if pooling != "cls" and not config.include_prompt:
        raise Unusable("it pools without its prompt, which Proviso cannot")
    return pooling


def _read(folder: Path, name: str, shape: type[_Shape]) -> _Shape:
    """The defaults, if there is no such file."""
    if not (folder / name).exists():
        return shape()
    try:
        return TypeAdapter(shape).validate_json((folder / name).read_bytes().removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        first = error.errors()[0]
        raise Unusable(": ".join(filter(None, (name, ".".join(map(str, first["loc"])), first["msg"])))) from None
