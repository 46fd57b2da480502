"""An embedder at an OpenAI-compatible endpoint, and a reranker at one of the shape that Cohere set."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import httpx
import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, HttpUrl, SecretStr, ValidationError

from agent.errors import DeliveryFailed, Unavailable
from agent.models.settings import ModelSettings
from agent.models.vectors import Vectors, VectorSpace
from agent.retries import TRANSIENT, RetryPolicy, failure_of
from agent.telemetry.tracing import Attributes

_TEXTS_AT_ONCE = 32
_WHILE_ASKED = RetryPolicy(attempts=3, pauses=(0.5, 1), seconds=5)
_UNATTENDED = RetryPolicy(attempts=8, pauses=(0.5, 1, 2, 4, 8, 16, 30), seconds=180)
# With 501 and from 505 on, a model server says what it cannot do, such as embed. Waiting will not change that.
_MODEL_TRANSIENT = TRANSIENT - {501, *range(505, 600)}
_PROVIDERS = {"api.openai.com": "openai", "api.cohere.com": "cohere", "api.jina.ai": "jina"}
# A probability of 0 or 1 has been rounded. This makes it a logit of about 14 either way.
_LEAST_PROBABILITY = 1e-6


class _Embedding(BaseModel):
    index: int
    value: list[FiniteFloat] = Field(alias="embedding")


class _Embeddings(BaseModel):
    outputs: list[_Embedding] = Field(alias="data")


class _Score(BaseModel):
    index: int
    value: FiniteFloat = Field(alias="relevance_score")


class _Scores(BaseModel):
    outputs: list[_Score] = Field(alias="results")


class _Endpoint:
    """Its errors never repeat a reply's body, which can quote a question or a document."""

    def __init__(
        self, role: str, url: HttpUrl | None, path: str, key: SecretStr | None, settings: ModelSettings
    ) -> None:
        base = httpx.URL(str(url))
        self._role, self._timeout = role, settings.model_timeout_seconds
        self._characters = settings.model_input_characters
        self._url = base.copy_with(path=base.path.rstrip("/").removesuffix(path) + path)
        headers = {"authorization": f"Bearer {key.get_secret_value()}"} if key else {}
        self._client = httpx.Client(headers=headers, timeout=self._timeout)
        provider = "azure.ai.openai" if base.host.endswith(".openai.azure.com") else _PROVIDERS.get(base.host)
        self.provider: Attributes = {
            "gen_ai.provider.name": provider or "openai_compatible",
            "server.address": base.host,
            "server.port": base.port or (443 if base.scheme == "https" else 80),
        }

    def _ask(self, request: object, shape: type[_Embeddings | _Scores], texts: int, may_wait: bool) -> list[Any]:
        """One output for each of so many texts, in their order."""
        try:
            reply = (_UNATTENDED if may_wait else _WHILE_ASKED).run(lambda: self._post(request))
            outputs = shape.model_validate_json(reply).outputs
        except DeliveryFailed as failure:
            raise self._failure(str(failure)) from None
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "body"
            raise self._failure(f"gave a reply that cannot be read: {place}: {first['msg']}") from None
        if len(outputs) != texts:
            raise self._failure(f"gave {len(outputs)} results for {texts} texts")
        if (by_index := {each.index: each.value for each in outputs}).keys() != set(range(texts)):
            raise self._failure("did not give one result for each text")
        return [by_index[index] for index in range(texts)]

    def _post(self, request: object) -> bytes:
        try:
            response = self._client.post(self._url, json=request)
        except httpx.TimeoutException:
            raise DeliveryFailed(f"did not answer within {self._timeout:g} s") from None
        except httpx.HTTPError as error:
            is_garbled = isinstance(error, httpx.DecodingError)
            raise DeliveryFailed(f"cannot be reached: {error}", is_final=is_garbled) from None
        if not response.is_success:
            raise failure_of(response, self._refusal(response.status_code), _MODEL_TRANSIENT)
        return response.content

    def _refusal(self, status: int) -> str:
        setting = f"PROVISO_{self._role.upper()}"
        if status in (401, 403):
            return f"answered {status}. Check {setting}_KEY"
        if status in (404, 405) or status < 400:
            return f"answered {status}. Check {setting}_URL, which usually ends in /v1, and {setting}"
        if status in (400, 413, 422, 500):
            return f"answered {status}. If its log says that a text is too long, lower PROVISO_MODEL_INPUT_CHARACTERS"
        return "is over its rate limit (429)" if status == 429 else f"answered {status}"

    def _failure(self, what: str) -> Unavailable:
        shown = f"{self._url.scheme}://{self._url.netloc.decode()}{self._url.path}"
        return Unavailable(f"The {self._role} at {shown} {what}.")


class EndpointEmbedder(_Endpoint):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__("embedder", settings.embedder_url, "/embeddings", settings.embedder_key, settings)
        self.name, self.revision = settings.embedder, settings.embedder_revision or "endpoint"

    @cached_property
    def space(self) -> VectorSpace:
        (vector,) = self._vectors(["ready"], may_wait=False)
        if not vector:
            raise self._failure("gave an empty vector")
        return VectorSpace(self.name, self.revision, len(vector))

    def embed(self, texts: Sequence[str], may_wait: bool) -> Vectors:
        dimensions, starts = self.space.dimensions, range(0, len(texts), _TEXTS_AT_ONCE)
        vectors = [each for n in starts for each in self._vectors(texts[n : n + _TEXTS_AT_ONCE], may_wait)]
        if sizes := {len(vector) for vector in vectors} - {dimensions}:
            raise self._failure(f"gave a vector of {min(sizes)} dimensions after one of {dimensions}")
        return np.array(vectors, np.float32)

    def _vectors(self, texts: Sequence[str], may_wait: bool) -> list[list[float]]:
        # OpenAI refuses an empty text.
        inputs = [text[: self._characters] or " " for text in texts]
        return self._ask({"model": self.name, "input": inputs}, _Embeddings, len(texts), may_wait)


class EndpointReranker(_Endpoint):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__("reranker", settings.reranker_url, "/rerank", settings.reranker_key, settings)
        self.name, self.revision = settings.reranker, settings.reranker_revision or "endpoint"
        self._gives_logits = settings.reranker_scores == "logits"

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        request = {
            "model": self.name,
            "query": question[: self._characters // 2] or " ",
            "documents": [passage[: self._characters] or " " for passage in passages],
            "top_n": len(passages),
        }
        scores = self._ask(request, _Scores, len(passages), may_wait=False)
        if self._gives_logits:
            return scores
        if not all(0 <= score <= 1 for score in scores):
            raise self._failure("gave a score outside 0 to 1. Set PROVISO_RERANKER_SCORES=logits")
        return [math.log(max(p, _LEAST_PROBABILITY) / max(1 - p, _LEAST_PROBABILITY)) for p in scores]
