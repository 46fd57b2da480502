"""Vectors, and the space that they belong to."""

import hashlib
import json
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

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
