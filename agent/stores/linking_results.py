"""Keeps the vectors by which extraction finds related terms and rules, so that a run embeds only what is new."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors
from agent.stores.database import Connection
from agent.stores.embeddings import text_digest


class StoredVectors:
    """Stands in for the embedder."""

    def __init__(self, connection: Connection, models: Models) -> None:
        self._connection, self._models = connection, models
        self._versions, self._used = cache(models.versions), set[str]()

    def drop_unused(self) -> None:
        """Deletes what this run has not asked for, since a vector tells much about its text."""
        self._connection.execute("DELETE FROM linking_results WHERE digest <> ALL(%s)", [list(self._used)])

    def embed(self, texts: Sequence[str]) -> Vectors:
        digests = {text: text_digest(f"{self._versions()}\0{text}") for text in texts}
        self._used.update(digests.values())
        stored = "SELECT digest, result FROM linking_results WHERE digest = ANY(%s)"
        found = {r["digest"]: r["result"].to_numpy() for r in self._connection.execute(stored, [[*digests.values()]])}
        if new := [text for text, digest in digests.items() if digest not in found]:
            computed = {digests[text]: result for text, result in zip(new, self._models.embed(new), strict=True)}
            self._connection.cursor().executemany("INSERT INTO linking_results VALUES (%s, %s)", computed.items())
            found |= computed
        return np.array([found[digests[text]] for text in texts], np.float32)
