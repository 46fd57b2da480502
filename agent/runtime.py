"""The stores and models of one Proviso home, opened together."""

from contextlib import AbstractContextManager

from agent.clock import ClockSettings
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings
from agent.stores.embeddings import VectorDatabase
from agent.stores.graph import Graph


class Runtime(AbstractContextManager["Runtime"]):
    def __init__(self, settings: Settings, model_settings: ModelSettings | None = None) -> None:
        ClockSettings.from_environment()  # A wrong time zone stops the start, and not each question.
        self.settings = settings
        self.models = shared_models(model_settings or ModelSettings.from_environment(), settings.model_cache)
        self.database = VectorDatabase(settings, self.models)
        self.graph = Graph(settings)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.graph.close()
        self.database.close()
