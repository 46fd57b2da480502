"""Which embedder and reranker to use."""

from typing import Literal, Self

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator

from agent.settings import EnvironmentSettings

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

Arithmetic = Literal["int8", "float32"]


class ModelSettings(EnvironmentSettings):
    embedder: str = EMBEDDER
    embedder_revision: str | None = None
    embedder_url: HttpUrl | None = None
    embedder_key: SecretStr | None = None
    embedder_query_prefix: str | None = None
    embedder_passage_prefix: str | None = None
    reranker: str = RERANKER
    reranker_revision: str | None = None
    reranker_url: HttpUrl | None = None
    reranker_key: SecretStr | None = None
    reranker_scores: Literal["logits", "probabilities"] | None = None
    # Of the local models. int8 rounds after each layer, which blows the last bit in which CPUs differ up to 0.03 of a
    # cosine. float32 has the same weights and stays within 0.00001.
    model_arithmetic: Arithmetic = "int8"
    model_timeout_seconds: float = Field(default=20, gt=0, le=600)
    # Many servers refuse a text that is too long for the model instead of cutting it. This fits 512 tokens of prose.
    model_input_characters: int = Field(default=1000, ge=100)

    @field_validator("embedder", "reranker")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if "://" in name or not name.strip():
            raise ValueError("must be a model's name or folder. An endpoint goes in the setting that ends in _URL")
        return name.strip()

    @field_validator("embedder_query_prefix", "embedder_passage_prefix")
    @classmethod
    def _ends_in_a_space(cls, prefix: str | None) -> str | None:
        """Files of environment variables tend to lose it."""
        return f"{prefix} " if prefix and not prefix[-1].isspace() else prefix

    @field_validator("embedder_key", "reranker_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key is None:
            return None
        text = key.get_secret_value().strip()
        if not (text and text.isascii() and text.isprintable()):
            raise ValueError("must be one line of ASCII")
        return SecretStr(text)

    @model_validator(mode="after")
    def _endpoints_are_complete(self) -> Self:
        needs = {
            "embedder_key": ["embedder_url"],
            "embedder_url": ["embedder"],
            "reranker_key": ["reranker_url"],
            "reranker_scores": ["reranker_url"],
            # A logit of 0.9 looks like a probability, so the kind cannot be told from a reply.
            "reranker_url": ["reranker", "reranker_scores"],
        }
        for field, needed in needs.items():
            for other in needed:
                if getattr(self, field) and other not in self.model_fields_set:
                    raise ValueError(f"{self.variable(field)} needs {self.variable(other)}. See docs/models.md")
        return self
