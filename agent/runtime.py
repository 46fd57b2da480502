"""The stores and models of one Proviso home, opened together."""

from types import TracebackType
from typing import Self

from agent.models.local import shared_models
from agent.settings import Settings
from agent.stores.database import Database
from agent.stores.graph import Graph


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.graph = Graph(settings)
        self.models = shared_models(settings.model_cache)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self.graph.close()
        self.database.close()
