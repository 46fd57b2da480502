"""Keeps what linking asks of the models, so that linking again costs only what is new."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.stores.database import Connection
from agent.stores.embeddings import text_digest


class StoredModelResults:
    """Stands in for the models. `before_computing` precedes each call of theirs, and may raise to end the run."""

    def __init__(self, connection: Connection, models: Models, before_computing: Callable[[], None]) -> None:
        self._connection, self._models, self._before_computing = connection, models, before_computing
        self._versions, self._used = cache(models.versions), set[str]()

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self._results("embed", texts, self._models.embed)

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        def logits(new: Sequence[str]) -> Vectors:
            return np.array(self._models.rerank(question, new), np.float32).reshape(-1, 1)

        return [float(each[0]) for each in self._results(f"rerank {question}", passages, logits)]

    def drop_unused(self) -> None:
        """Deletes what this run has not asked for, since a vector tells much about its text."""
        self._connection.execute("DELETE FROM linking_results WHERE digest <> ALL(%s)", [list(self._used)])

    def _results(self, call: str, texts: Sequence[str], compute: Callable[[Sequence[str]], Vectors]) -> Vectors:
        digests = {text: text_digest(f"{self._versions()}\0{call}\0{text}") for text in texts}
        self._used.update(digests.values())
        stored = "SELECT digest, result FROM linking_results WHERE digest = ANY(%s)"
        found = {r["digest"]: r["result"].to_numpy() for r in self._connection.execute(stored, [[*digests.values()]])}
        if new := [text for text, digest in digests.items() if digest not in found]:
            self._before_computing()
            computed = {digests[text]: result for text, result in zip(new, compute(new), strict=True)}
            self._connection.cursor().executemany("INSERT INTO linking_results VALUES (%s, %s)", computed.items())
            found |= computed
        return np.array([found[digests[text]] for text in texts], np.float32)
