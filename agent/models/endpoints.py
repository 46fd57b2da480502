"""An embedder at an OpenAI-compatible endpoint, and a reranker at one of the shape that Cohere set."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

import httpx
import numpy as np
import tenacity
from pydantic import BaseModel, FiniteFloat, HttpUrl, SecretStr, ValidationError

from agent.errors import Unavailable
from agent.models.kinds import Vectors, VectorSpace
from agent.models.settings import ModelSettings
from agent.telemetry.tracing import Attributes

_TEXTS_AT_ONCE = 32
# How often to ask, and for how many seconds in all to go on asking.
_WHILE_ASKED, _UNATTENDED = (3, 5), (8, 180)
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_PROVIDERS = {"api.openai.com": "openai", "api.cohere.com": "cohere", "api.jina.ai": "jina"}
# A probability of 0 or 1 has been rounded. This makes it a logit of about 14 either way.
_LEAST_PROBABILITY = 1e-6
_BACK_OFF = tenacity.wait_exponential(multiplier=0.5, max=30)

_Reply = TypeVar("_Reply", bound=BaseModel)


class _Indexed(BaseModel):
    index: int


class _Embedding(_Indexed):
    embedding: list[FiniteFloat]


class _Embeddings(BaseModel):
    data: list[_Embedding]


class _Score(_Indexed):
    relevance_score: FiniteFloat


class _Scores(BaseModel):
    results: list[_Score]


_Item = TypeVar("_Item", bound=_Indexed)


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

    def _post(self, request: dict[str, object], shape: type[_Reply], may_wait: bool) -> _Reply:
        attempts, seconds = _UNATTENDED if may_wait else _WHILE_ASKED
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(attempts) | tenacity.stop_before_delay(seconds),
            wait=_pause,
            reraise=True,
        )
        try:
            response = retrying(lambda: self._client.post(self._url, json=request).raise_for_status())
            return shape.model_validate_json(response.content)
        except httpx.HTTPStatusError as error:
            raise self._failure(self._refusal(error.response.status_code)) from None
        except httpx.TimeoutException:
            raise self._failure(f"did not answer within {self._timeout:g} s") from None
        except httpx.HTTPError as error:
            raise self._failure(f"cannot be reached: {error}") from None
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "body"
            raise self._failure(f"gave a reply that cannot be read: {place}: {first['msg']}") from None

    def _in_order(self, items: list[_Item], wanted: int) -> list[_Item]:
        if len(items) != wanted:
            raise self._failure(f"gave {len(items)} results for {wanted} texts")
        items = sorted(items, key=lambda item: item.index)
        if [item.index for item in items] != list(range(wanted)):
            raise self._failure("did not give one result for each text")
        return items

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
        reply = self._post({"model": self.name, "input": inputs}, _Embeddings, may_wait)
        return [each.embedding for each in self._in_order(reply.data, len(texts))]


class EndpointReranker(_Endpoint):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__("reranker", settings.reranker_url, "/rerank", settings.reranker_key, settings)
        self.name, self.revision = settings.reranker, settings.reranker_revision or "endpoint"
        self._gives_logits = settings.reranker_scores == "logits"

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        request: dict[str, object] = {
            "model": self.name,
            "query": question[: self._characters // 2] or " ",
            "documents": [passage[: self._characters] or " " for passage in passages],
            "top_n": len(passages),
        }
        reply = self._post(request, _Scores, may_wait=False)
        scores = [each.relevance_score for each in self._in_order(reply.results, len(passages))]
        if self._gives_logits:
            return scores
        if not all(0 <= score <= 1 for score in scores):
            raise self._failure("gave a score outside 0 to 1. Set PROVISO_RERANKER_SCORES=logits")
        return [math.log(max(p, _LEAST_PROBABILITY) / max(1 - p, _LEAST_PROBABILITY)) for p in scores]


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in _PASSING_STATUSES
    return isinstance(error, httpx.TransportError)


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.response.headers.get("retry-after", "") if isinstance(error, httpx.HTTPStatusError) else ""
    return float(asked) if asked.isdecimal() else _BACK_OFF(state)
