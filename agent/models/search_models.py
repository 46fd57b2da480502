"""The models that search uses, local or at an endpoint, as the settings name them."""

import copy
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Self

import numpy as np

from agent.deadline import in_background
from agent.errors import Unavailable
from agent.models.encoders import LocalEmbedder, LocalReranker
from agent.models.endpoints import EndpointEmbedder, EndpointReranker
from agent.models.settings import ModelSettings
from agent.models.vectors import Vectors, VectorSpace
from agent.models.weights import Scorer
from agent.telemetry.tracing import model_span

# What pgvector stores.
_MAX_DIMENSIONS = 16_000


class Models:
    """The embedder and the reranker. Loads each when it is first needed. Safe to share between threads."""

    def __init__(self, settings: ModelSettings, folder: Path) -> None:
        self.settings = settings
        self._schema: dict[str, Vectors] = {}
        self._asked: dict[str, Vectors] | None = None
        self._ahead: dict[str, Future[Vectors]] = {}
        self._has_embedded = threading.Event()
        self._scorer: Scorer | None = None
        self._embedder = EndpointEmbedder(settings) if settings.embedder_url else LocalEmbedder(settings, folder)
        self._reranker = EndpointReranker(settings) if settings.reranker_url else LocalReranker(settings, folder)

    @property
    def scorer(self) -> Scorer:
        """Outside a question, one with the shipped weights that keeps nothing."""
        return self._scorer or Scorer()

    def for_one_question(self, scorer: Scorer | None = None) -> Self:
        """The same models, which embed no text twice. Nothing is remembered from one asker to the next."""
        _ = self.space
        own = copy.copy(self)
        own._asked, own._ahead, own._scorer = {}, {}, scorer
        return own

    @cached_property
    def space(self) -> VectorSpace:
        own = self._embedder.space
        if own.dimensions > _MAX_DIMENSIONS:
            raise Unavailable(f"The embedder {own} cannot be used: Postgres stores {_MAX_DIMENSIONS} dimensions.")
        query, passage = self.settings.embedder_query_prefix, self.settings.embedder_passage_prefix
        return replace(own, query_prefix=query or own.query_prefix, passage_prefix=passage or own.passage_prefix)

    def versions(self) -> dict[str, str]:
        return {model.name: model.revision for model in (self._embedder, self._reranker)}

    def load(self) -> None:
        self.embed(["ready"])
        self.rerank("ready", ["ready"])

    def embed(self, texts: Sequence[str]) -> Vectors:
        """For what is asked: one unit vector for each text, at the precision that Postgres keeps."""
        return self._embed_once(texts, {} if self._asked is None else self._asked)

    def embed_ahead(self, text: str) -> None:
        """Starts on a text that this question will need, so that the embedder works while the stores are read."""
        # The first call loads the model, and must stop the question's clock for that.
        if self._has_embedded.is_set() and self._asked is not None and not (text in self._asked or text in self._ahead):
            self._ahead[text] = in_background(partial(self._embed, [self.space.query_prefix + text], may_wait=False))

    def embed_schema(self, phrases: Sequence[str]) -> Vectors:
        """The same for the ontology's phrases. Everyone may read those, so they are remembered for all."""
        return self._embed_once(phrases, self._schema)

    def embed_passages(self, texts: Sequence[str]) -> Vectors:
        """The same for what is stored. Waits out an endpoint's rate limit, so it is not for use in a question."""
        return self._embed([self.space.passage_prefix + text for text in texts], may_wait=True)

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the question, as a logit."""
        if not passages:
            return []
        with model_span("rerank", self._reranker.name, len(passages), self._reranker.provider):
            return self._reranker.rerank(question, passages)

    def _embed_once(self, texts: Sequence[str], known: dict[str, Vectors]) -> Vectors:
        new = [text for text in dict.fromkeys(texts) if text not in known and text not in self._ahead]
        vectors = self._embed([self.space.query_prefix + text for text in new], may_wait=False)
        known.update(zip(new, vectors, strict=True))
        known.update((text, self._ahead[text].result()[0]) for text in texts if text in self._ahead)
        return np.array([known[text] for text in texts], np.float32).reshape(-1, self.space.dimensions)

    def _embed(self, texts: Sequence[str], may_wait: bool) -> Vectors:
        """`may_wait` says that no asker is waiting."""
        embedder, dimensions = self._embedder, self.space.dimensions
        if not texts:
            return np.zeros((0, dimensions), np.float32)
        attributes = {**embedder.provider, "gen_ai.embeddings.dimension.count": dimensions}
        with model_span("embeddings", embedder.name, len(texts), attributes):
            vectors = embedder.embed(texts, may_wait)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            if not (np.isfinite(lengths).all() and lengths.all()):
                raise Unavailable(f"The embedder {embedder.name} gave a vector that is zero or not finite.")
            self._has_embedded.set()
            units: Vectors = vectors / lengths
            return units.astype(np.float16).astype(np.float32)


# One copy for the process, however many homes it opens.
shared_models = cache(Models)
