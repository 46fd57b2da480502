"""The other words that a chat model has proposed for an action or a condition."""

from pydantic import BaseModel

from agent.domain.candidates import stable_key
from graph_schema.facts import Entity


class Phrasings(BaseModel, frozen=True):
    key: str
    # All that the model was told of it. So whoever may know these names may know the phrasings.
    names: tuple[str, ...]
    # The documents whose names stood in the same prompt.
    beside: tuple[str, ...]
    model: str
    # By language.
    translations: dict[str, str]
    everyday: tuple[str, ...]

    @property
    def digest(self) -> str:
        return stable_key(self.key, *self.names)

    @property
    def id(self) -> str:
        """The same names are asked for once for each circle of readers."""
        return stable_key(self.digest, *self.beside)

    def is_of(self, entity: Entity) -> bool:
        return entity.key == self.key and set(self.names) <= set(entity.names)
