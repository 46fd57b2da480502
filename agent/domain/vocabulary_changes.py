"""A reviewer's change to an entity. It is laid over the facts at each publication, whoever has stated them."""

from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from graph_schema import service_desk as desk

# By class, the relation that leads to a more general entity.
WIDER = {desk.ROLE: desk.INHERITS, desk.SCOPE: desk.PART_OF}
# The field that lets such a relation do without a source.
SHARED = "shared"
# The extractor of the names that askers have confirmed.
ASKERS = "askers"
# That of the other words which a chat model has proposed for an action or a condition.
PHRASINGS = "phrasings"
# Beside `user:EMAIL` and `group:NAME`: all known people, and those with a certain value in people.csv.
ALL_PEOPLE, WRITTEN = "everyone", "written:"


class VocabularyChange(BaseModel, frozen=True):
    """It holds differences, so that each can be undone by itself."""

    key: str
    type: str
    name: str = ""
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    # By language. An empty one is taken away.
    labels: dict[str, str] = {}
    parents: tuple[str, ...] = ()
    former_parents: tuple[str, ...] = ()
    # Who holds a role or a scope.
    linked: tuple[str, ...] = ()
    unlinked: tuple[str, ...] = ()
    # The key of the entity that takes this one's place.
    into: str = ""

    @property
    def keys(self) -> set[str]:
        return {self.key, self.into, *self.parents, *self.former_parents} - {""}


def survivors(changes: Iterable[VocabularyChange]) -> dict[str, str]:
    """By the key of each merged entity, the one that stands for it now."""
    found: dict[str, str] = {}
    for change in changes:
        old, new = (found.get(key, key) for key in (change.key, change.into))
        if new and new != old:
            found = {key: new if each == old else each for key, each in found.items()} | {old: new}
    return found


def links(changes: Sequence[VocabularyChange]) -> dict[str, dict[str, bool]]:
    """By key and holder, the reviewers' last word."""
    found: dict[str, dict[str, bool]] = {}
    for number, change in enumerate(changes):
        merged = survivors(changes[:number]) if change.linked or change.unlinked or change.into else {}
        key, into = (merged.get(each, each) for each in (change.key, change.into))
        own = found.get(key, {}) | dict.fromkeys(change.unlinked, False) | dict.fromkeys(change.linked, True)
        found[key] = own
        if into:
            found[into] = found.get(into, {}) | {holder: True for holder, holds in own.items() if holds}
    return found
