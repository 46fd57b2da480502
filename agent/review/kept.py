"""Keeps what linking asks of the models, so that linking again costs only what is new."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.stores.database import Connection
from agent.stores.embeddings import text_digest


class KeptResults:
    def __init__(self, connection: Connection, models: Models, pulse: Callable[[], None]) -> None:
        self._connection, self._models, self._pulse = connection, models, pulse
        self._used: set[str] = set()

    def embed(self, texts: Sequence[str]) -> Vectors:
        found = self._results("embed", texts, self._models.embed)
        return np.array(found, np.float32).reshape(-1, self._models.space.dimensions)

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        def scores(new: Sequence[str]) -> Vectors:
            return np.array(self._models.rerank(question, new), np.float32).reshape(-1, 1)

        return [float(each[0]) for each in self._results(f"rerank {question}", passages, scores)]

    def drop_unused(self) -> None:
        """A vector tells much about its text."""
        self._connection.execute("DELETE FROM linking_results WHERE digest <> ALL(%s)", [list(self._used)])

    @cached_property
    def _versions(self) -> str:
        return str(self._models.versions())

    def _results(self, call: str, texts: Sequence[str], compute: Callable[[Sequence[str]], Vectors]) -> list[Vectors]:
        digests = {text: text_digest(f"{self._versions}\0{call}\0{text}") for text in texts}
        self._used.update(digests.values())
        stored = "SELECT digest, result FROM linking_results WHERE digest = ANY(%s)"
        found = {r["digest"]: r["result"].to_numpy() for r in self._connection.execute(stored, [[*digests.values()]])}
        if new := [text for text, digest in digests.items() if digest not in found]:
            self._pulse()
            computed = {digests[text]: result for text, result in zip(new, compute(new), strict=True)}
            self._connection.cursor().executemany("INSERT INTO linking_results VALUES (%s, %s)", computed.items())
            found |= computed
        return [found[digests[text]] for text in texts]
