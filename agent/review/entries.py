"""An entity of the vocabulary with all its names, as one reviewer may read it."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.domain.assertions import EntityAssertion
from agent.domain.candidates import stable_key
from agent.domain.vocabulary_changes import ALL_PEOPLE, WIDER
from agent.errors import NotFound
from agent.grouping import grouped
from agent.language.words import fold
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Value


@dataclass(frozen=True)
class VocabularyEntry:
    # Those that everyone may read come first.
    versions: tuple[EntityAssertion, ...]
    open_to_all: int

    @property
    def key(self) -> str:
        return self.versions[0].fact.key

    @property
    def type(self) -> str:
        return self.versions[0].fact.type

    @property
    def name(self) -> str:
        return self.versions[0].fact.name

    @property
    def labels(self) -> dict[str, str]:
        return {language: text for each in reversed(self.versions) for language, text in each.fact.labels.items()}

    @property
    def aliases(self) -> list[str]:
        shown = {self.name, *self.labels.values()}
        said = (name for each in self.versions for name in (each.fact.name, *each.fact.aliases))
        return [name for name in dict.fromkeys(said) if name not in shown]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.versions for name in each.fact.names))

    @property
    def properties(self) -> dict[str, Value]:
        return {name: value for each in reversed(self.versions) for name, value in each.fact.properties.items()}

    @property
    def sources(self) -> list[str]:
        return [each.fact.source for each in self.versions if each.fact.source]

    @property
    def documents(self) -> list[str]:
        """What it takes to see a decision on it."""
        return [] if self.open_to_all else self.sources

    def is_restricted(self, name: str) -> bool:
        """Whether some who know of the entity may not know this name of it."""
        stating = [n for n, each in enumerate(self.versions) if fold(name) in map(fold, each.fact.names)]
        audiences = [each.audience for each in self.versions]
        return bool(stating) and stating[0] >= self.open_to_all and {audiences[n] for n in stating} != set(audiences)


def entries(snapshot: Snapshot, keys: Sequence[str]) -> dict[str, VocabularyEntry]:
    """Rules are no vocabulary."""
    rules = desk.RULE_CLASSES if desk.has_rules(snapshot.ontology) else ()
    sound = (each for each in snapshot.entities(keys) if each.flaw != "marker" and each.fact.type not in rules)
    return {
        key: VocabularyEntry(
            tuple(sorted(own, key=lambda each: not snapshot.is_for_everyone(each))),
            open_to_all=sum(map(snapshot.is_for_everyone, own)),
        )
        for key, own in grouped((each.fact.key, each) for each in sound).items()
    }


def entry_of(snapshot: Snapshot, key: str) -> VocabularyEntry:
    """For the key of a merged entity, the survivor."""
    key = snapshot.holdings.merged.get(key, key)
    if found := entries(snapshot, [key]).get(key):
        return found
    raise NotFound("There is no such entry in the vocabulary, or it is only proposed.")


def wider_ones(snapshot: Snapshot, entity_class: str) -> dict[str, set[str]]:
    """By role the more general ones, or by scope those that it lies in."""
    kind = WIDER.get(entity_class) if desk.has_rules(snapshot.ontology) else None
    steps = (each.fact for each in snapshot.relations_of_type([kind]).values() if each.flaw != "marker") if kind else ()
    return {key: set(own) for key, own in grouped((each.origin, each.target) for each in steps).items()}


def holders_of(snapshot: Snapshot, key: str) -> list[str] | None:
    """Its links. None if it is no role and no scope."""
    own = snapshot.holdings.roles.get(key) or snapshot.holdings.scopes.get(key)
    return list(dict.fromkeys([*[ALL_PEOPLE] * own.is_all_staff, *own.holders])) if own else None


def state_of(snapshot: Snapshot, entry: VocabularyEntry) -> str:
    """It changes with the entry, so that a form cannot take back what someone else has changed meanwhile."""
    parents = sorted(wider_ones(snapshot, entry.type).get(entry.key, ()))
    return stable_key(
        *(each.fact.model_dump_json() for each in entry.versions), *parents, *holders_of(snapshot, entry.key) or ()
    )
