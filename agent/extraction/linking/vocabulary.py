"""The entities that a document's words can mean: reviewed ones, and those proposed so far."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from agent.extraction.linking.audiences import Audiences
from agent.language.grammar import grammar, telling_words
from agent.language.morphology import is_inflection, members, roots
from agent.language.words import LANGUAGES, words
from graph_schema.facts import Entity

# How surely a word of the text is a word of a name.
SAME, SAME_ROOT, IN_COMPOUND, MEMBER = 1.0, 0.95, 0.8, 0.55


@dataclass(frozen=True)
class NameHit:
    key: str
    name: str
    # For each of the name's words.
    scores: tuple[float, ...]
    # The text's words that it accounts for.
    used: frozenset[str]

    @property
    def share(self) -> float:
        return sum(self.scores) / len(self.scores)

    @property
    def is_whole(self) -> bool:
        return min(self.scores) >= IN_COMPOUND

    @property
    def is_literal(self) -> bool:
        return min(self.scores) == SAME

    @property
    def rank(self) -> tuple[bool, float, float]:
        return self.is_whole, sum(self.scores) if self.is_whole else self.share, len("".join(self.used))


class _Index:
    """Of one class. It holds no statistics, so a hidden name cannot change another's score."""

    def __init__(self) -> None:
        self.size = 0
        self.names: dict[str, list[tuple[Entity, str]]] = defaultdict(list)
        # Each name under just one of its words, the rarest so far. That is enough to find those that stand whole.
        self.names_once: dict[str, list[tuple[Entity, str]]] = defaultdict(list)
        self._by_root: dict[str, set[str]] = defaultdict(set)
        self._by_member: dict[str, set[str]] = defaultdict(set)

    def add(self, entity: Entity) -> None:
        self.size += 1
        for name in entity.names:
            for word in telling_words(name):
                if word not in self.names:
                    for root in roots(word):
                        self._by_root[root].add(word)
                    for member in members(word):
                        self._by_member[member].add(word)
                self.names[word].append((entity, name))
            if own := telling_words(name):
                self.names_once[min(own, key=lambda word: len(self.names[word]))].append((entity, name))

    def alike(self, word: str) -> dict[str, float]:
        found = {each: MEMBER for root in roots(word) for each in self._by_member.get(root, ())}
        found |= {each: IN_COMPOUND for member in members(word) for each in self._by_root.get(member, ())}
        related = (each for root in roots(word) for each in self._by_root.get(root, ()))
        return found | {each: SAME if is_inflection(word, each) else SAME_ROOT for each in related}


class EntityNames:
    """Every look-up is for one document, and sees only what may be lent to it."""

    def __init__(self, entities: Iterable[Entity], audiences: Audiences) -> None:
        self.audiences = audiences
        self.types: dict[str, str] = {}
        self._by_type: dict[str, list[Entity]] = defaultdict(list)
        self._by_key: dict[str, list[Entity]] = defaultdict(list)
        self._keys_in: dict[str | None, set[str]] = defaultdict(set)
        self._indexes: dict[str, _Index] = defaultdict(_Index)
        for entity in entities:
            self.add(entity)

    def add(self, entity: Entity) -> None:
        self.types[entity.key] = entity.type
        self._by_type[entity.type].append(entity)
        self._by_key[entity.key].append(entity)
        self._keys_in[entity.source].add(entity.key)

    def has_shared(self, kind: str) -> bool:
        return any(entity.source is None for entity in self._by_type[kind])

    def versions(self, key: str, document: str) -> list[Entity]:
        return [each for each in self._by_key.get(key, ()) if self.audiences.lends(each.source, document)]

    def names(self, kind: str, document: str, from_elsewhere: bool = False) -> dict[str, list[str]]:
        """`from_elsewhere` leaves out the entities that the document names itself."""
        names: dict[str, list[str]] = {}
        own = self._keys_in[document] if from_elsewhere else ()
        for entity in self._by_type[kind]:
            if entity.key not in own and self.audiences.lends(entity.source, document):
                names.setdefault(entity.key, []).extend(entity.names)
        return dict(sorted(names.items()))

    def name(self, key: str, document: str) -> str:
        return self.versions(key, document)[0].name

    def hits(self, text: str, kind: str, document: str, whole_only: bool = False) -> list[NameHit]:
        """Each entity with a word in the text, by its best name, the best first.

        `whole_only` may leave out names that stand there only in part, of which a common word has thousands.
        """
        index = self._indexes[kind]
        for entity in self._by_type[kind][index.size :]:
            index.add(entity)
        found: dict[str, tuple[float, str]] = {}
        for word in telling_words(text):
            for known, score in index.alike(word).items():
                found[known] = max(found.get(known, (0.0, "")), (score, word))
        named = {
            (entity.key, name)
            for known in found
            for entity, name in (index.names_once if whole_only else index.names)[known]
            if self.audiences.lends(entity.source, document)
        }
        best: dict[str, NameHit] = {}
        for key, name in sorted(named):
            matched = [found.get(word, (0.0, "")) for word in telling_words(name)]
            hit = NameHit(key, name, tuple(score for score, _ in matched), frozenset(w for _, w in matched if w))
            best[key] = max(best.get(key, hit), hit, key=lambda each: (each.rank, each.is_literal))
        return sorted(best.values(), key=lambda hit: hit.rank, reverse=True)

    def named(self, text: str, kind: str, document: str, literally: bool = False) -> list[NameHit]:
        """Those whose whole name stands in the text, but not within a longer one."""
        hits = self.hits(text, kind, document, whole_only=True)
        whole = [hit for hit in hits if (hit.is_literal if literally else hit.is_whole)]
        return [hit for at, hit in enumerate(whole) if not any(hit.used <= other.used for other in whole[:at])]

    def same(self, name: str, kind: str, document: str) -> str | None:
        """The entity of this very name, but for endings and function words."""
        own, whole = set(telling_words(name)), self.hits(name, kind, document, whole_only=True)
        hits = (hit for hit in whole if min(hit.scores) >= SAME_ROOT and hit.used == own)
        return next((hit.key for hit in hits if is_negated(hit.name) == is_negated(name)), None)


@lru_cache(maxsize=100_000)
def is_negated(text: str) -> bool:
    return not _negations().isdisjoint(words(text))


@cache
def _negations() -> frozenset[str]:
    """Without those that are other words in another language."""
    each = [grammar(language).negations for language in LANGUAGES]
    return frozenset[str]().union(*each) - {"personne", "t", "mai", "ni"}
