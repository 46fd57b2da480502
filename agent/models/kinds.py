"""What an embedder and a reranker are, wherever they run."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from agent.telemetry.tracing import Attributes

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class VectorSpace:
    """All that decides a text's vector. Vectors of two spaces cannot be compared."""

    embedder: str
    revision: str
    dimensions: int
    query_prefix: str = ""
    passage_prefix: str = ""

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(json.dumps(astuple(self)).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        has_prefix = self.query_prefix or self.passage_prefix
        prefixes = f", prefixes {self.query_prefix!r} and {self.passage_prefix!r}" if has_prefix else ""
        return f"{self.embedder} (revision {self.revision}, {self.dimensions} dimensions{prefixes})"


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def revision(self) -> str: ...

    @property
    def provider(self) -> Attributes:
        """Who runs it, as a span says it."""


class Embedder(Model, Protocol):
    @property
    def space(self) -> VectorSpace:
        """With the prefixes that the model itself asks for."""

    def embed(self, texts: Sequence[str], may_wait: bool) -> Vectors:
        """Of any length. `may_wait` says that no asker is waiting."""


class Reranker(Model, Protocol):
    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        """Logits."""
