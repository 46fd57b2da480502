"""Keeps the vectors that linking asks for, so that linking again embeds only what is new."""

from collections.abc import Callable, Sequence

import numpy as np

from agent.models.local import Models, Vectors
from agent.stores.database import Connection
from agent.stores.embeddings import text_digest

_BATCH = 32


class KeptVectors:
    def __init__(self, connection: Connection, models: Models, pulse: Callable[[], None]) -> None:
        self._connection, self._models, self._pulse = connection, models, pulse
        self._used: dict[str, Vectors] = {}

    def __call__(self, texts: Sequence[str]) -> Vectors:
        space = self._models.space
        wanted = {digest: text for text in texts if (digest := text_digest(text)) not in self._used}
        if wanted:
            stored = "SELECT digest, embedding FROM linking_vectors WHERE space = %s AND digest = ANY(%s)"
            rows = self._connection.execute(stored, [space.id, list(wanted)])
            self._used |= {row["digest"]: row["embedding"].to_numpy() for row in rows}
        missing = [digest for digest in wanted if digest not in self._used]
        for start in range(0, len(missing), _BATCH):
            self._pulse()
            batch = missing[start : start + _BATCH]
            self._used |= zip(batch, self._models.embed([wanted[digest] for digest in batch]), strict=True)
            self._connection.cursor().executemany(
                "INSERT INTO linking_vectors (digest, space, embedding) VALUES (%s, %s, %s)",
                [(digest, space.id, self._used[digest]) for digest in batch],
            )
        return np.array([self._used[text_digest(text)] for text in texts], np.float32).reshape(-1, space.dimensions)

    def drop_unused(self) -> None:
        """A vector tells much about its text."""
        unused = "DELETE FROM linking_vectors WHERE space <> %s OR digest <> ALL(%s)"
        self._connection.execute(unused, [self._models.space.id, list(self._used)])
