"""The names that a rule of one document can use."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from agent.domain.readers import within, without_checks
from agent.language.words import fold
from agent.review.known_facts import KnownFacts
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Relation

# Of 100: from here on, a new name is pointed out as near an existing one.
_NEAR = 80
_MOST_NEAR = 3


class Choices:
    """A rule is visible only to those who can see all that it names. So it may name only what all its readers can."""

    def __init__(self, snapshot: Snapshot, known: KnownFacts, document: str) -> None:
        self.known, self.document = known, document
        versions = [each for own in (*known.reviewed.values(), *known.proposed.values()) for each in own]
        terms = (each for key in known.keys([desk.CONDITION]) for each in self._meaning(key))
        audiences = snapshot.audiences_of(filter(None, (each.source for each in (*versions, *terms))))
        own = snapshot.readers_of(document)
        wide = {each for each in set(audiences.values()) if within(own, without_checks(snapshot.readers[each]))}
        self._shared = {None, document, *(source for source, audience in audiences.items() if audience in wide)}

    def is_shared(self, key: str) -> bool:
        """Whether all readers of the document can see it."""
        sources = {each.source for each in self.known.versions(key)}
        if key in self.known.reviewed:
            return not sources.isdisjoint(self._shared)
        # Any one of its proposals may be the one that is approved along.
        return self.document in sources or (bool(sources) and sources <= self._shared)

    def has_shared_meaning(self, condition: str) -> bool:
        """Whether they also see what it measures, or who approves."""
        meaning = self._meaning(condition)
        is_seen = all(each.source in self._shared and self.is_shared(each.target) for each in meaning)
        return is_seen and self.is_shared(condition)

    def shared_version(self, key: str) -> Entity | None:
        """In words that all readers of the document may see."""
        return next((each for each in self.known.versions(key) if each.source in self._shared), None)

    def keys(self, classes: Iterable[str]) -> list[str]:
        return list(filter(self.is_shared, self.known.keys(classes)))

    def offered(self, *classes: str) -> dict[str, bool]:
        """The names in order, each with whether it is reviewed."""
        names = {self.known.name(key): key in self.known.reviewed for key in reversed(self.keys(classes))}
        return dict(sorted(names.items(), key=lambda each: fold(each[0])))

    def dimensions(self) -> list[str]:
        return sorted(set(map(self.known.dimension, self.keys(desk.SCOPE_CLASSES))))

    def called(self, name: str, classes: Iterable[str]) -> list[str]:
        """Those of this name or alias, the best first. Not all may be shared."""
        known, wanted = self.known, spelling(name)

        def rank(key: str) -> tuple[bool, ...]:
            is_own = any(each.source == self.document for each in known.versions(key))
            return self.is_shared(key), key in known.reviewed, spelling(known.name(key)) == wanted, is_own

        found = (key for key in known.keys(classes) if wanted in map(spelling, known.names(key)))
        return sorted(found, key=rank, reverse=True)

    def near(self, name: str, classes: Iterable[str]) -> list[str]:
        def nearness(key: str) -> float:
            scorers = (fuzz.ratio, fuzz.token_set_ratio)
            return max(scorer(fold(name), fold(each)) for each in self.known.names(key) for scorer in scorers)

        scores = {self.known.name(key): score for key in self.keys(classes) if (score := nearness(key)) >= _NEAR}
        return sorted(scores, key=lambda each: -scores[each])[:_MOST_NEAR]

    def _meaning(self, condition: str) -> list[Relation]:
        return [each for kind in (desk.MEASURES, desk.APPROVED_BY) for each in self.known.relations(condition, kind)]


def spelling(name: str) -> str:
    """Two names are one if they differ only in case and spacing."""
    return "".join(name.casefold().split())
