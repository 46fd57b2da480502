"""What is to be settled, and what is known of the question around a clause."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from agent.language.notions import Notion, Person, Unit, name_units

PERSONS: frozenset[Notion] = frozenset(get_args(Person))
QUALIFICATIONS: frozenset[Notion] = frozenset({"licence", "course", "adult"})
BEING_THERE: frozenset[Notion] = frozenset({"presence", "supervision", "company"})


@dataclass(frozen=True)
class Point:
    """A condition or a system's state."""

    key: str
    names: tuple[str, ...]
    # Whether its holding, its not holding or both could be to the asker's advantage.
    favoured: frozenset[bool] = frozenset({True, False})
    is_state: bool = False

    @cached_property
    def units(self) -> list[Unit]:
        return [part for name in self.names for unit in name_units(name) for part in (unit, *unit.members)]

    @cached_property
    def notions(self) -> frozenset[Notion]:
        return frozenset(notion for each in self.units for notion in each.notions)


@dataclass(frozen=True)
class Backdrop:
    """What the reader of one clause knows of the rest of the question."""

    # The positions of the words that name the action, and of those that change no statement.
    of_action: frozenset[int] = frozenset()
    harmless: frozenset[int] = frozenset()
    # Whether the request names one thing only, which a later "it" must then mean.
    has_one_object: bool = True
    # In "do I need a permit?", what the request names is what it asks about.
    asks_for_a_duty: bool = False
