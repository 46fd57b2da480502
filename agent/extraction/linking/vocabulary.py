"""The entities that a document's words can mean: reviewed ones, and those proposed so far.

A document may draw only on documents that all its readers may read.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from agent.domain.candidates import Known
from agent.domain.findings import Thing
from agent.domain.readers import CHECKED, Readers, within
from agent.domain.role_hierarchy import lineage
from agent.grouping import grouped
from agent.language.grammar import any_language, telling_words
from agent.language.morphology import is_inflection, members, roots
from agent.language.words import words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation

# How surely a word of the text is a word of a name.
SAME, SAME_ROOT, IN_COMPOUND, MEMBER = 1.0, 0.95, 0.8, 0.55
_SUREST_GUESS = 0.9


@dataclass(frozen=True)
class EntityMatch:
    """What some words are taken to mean: an entity that there is, or a new one."""

    key: str = ""
    new: Thing | None = None
    confidence: float = 1.0
    doubt: str = ""
    # Words to propose as a further name of the entity.
    alias: str = ""
    # For a new one: the known entities that the words are equally near to.
    rivals: tuple["EntityMatch", ...] = ()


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


class _WordIndex:
    """The names of one class, by word. It holds no statistics, so a hidden name cannot change the score of another."""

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


class Vocabulary:
    """Look-ups see only what the document last given to `open_for` may draw on."""

    def __init__(self, known: Known) -> None:
        self._readers = {document: _without_checks(each) for document, each in known.readers.items()}
        self.types: dict[str, str] = {}
        self._by_type: dict[str, list[Entity]] = defaultdict(list)
        self._by_key: dict[str, list[Entity]] = defaultdict(list)
        self._relations: dict[str, list[Relation]] = defaultdict(list)
        self._hierarchies: dict[str, list[Relation]] = {desk.INHERITS: [], desk.PART_OF: []}
        self.keys_in: dict[str | None, set[str]] = defaultdict(set)
        self._indexes: dict[str, _WordIndex] = defaultdict(_WordIndex)
        self.open_for("")
        for fact in known.facts:
            self.add(fact)

    def open_for(self, document: str) -> None:
        self.sees = cache(partial(self._may_draw_on, document))

    def by_readers(self, documents: Iterable[str]) -> list[list[str]]:
        """Groups that may draw on the same. Each stands after all those that it may draw on."""
        groups: dict[Readers | str, list[str]] = defaultdict(list)
        for document in sorted(documents):
            groups[self._readers.get(document, document)].append(document)
        firsts = [group[0] for group in groups.values()]
        return sorted(groups.values(), key=lambda group: sum(self._may_draw_on(group[0], each) for each in firsts))

    def add(self, fact: Fact) -> None:
        if isinstance(fact, Entity):
            self.types[fact.key] = fact.type
            self._by_type[fact.type].append(fact)
            self._by_key[fact.key].append(fact)
            self.keys_in[fact.source].add(fact.key)
        else:
            self._relations[fact.title].append(fact)
            self._hierarchies.get(fact.type, []).append(fact)

    def states(self, relation: Relation) -> bool:
        return any(self.sees(each.source) for each in self._relations.get(relation.title, ()))

    def parents(self, kind: str = desk.INHERITS) -> dict[str, set[str]]:
        parents = defaultdict(set)
        for relation in (each for each in self._hierarchies[kind] if self.sees(each.source)):
            parents[relation.origin].add(relation.target)
        return parents

    def has_shared(self, kind: str) -> bool:
        """Whether people keep a list of this class, apart from any document."""
        return any(entity.source is None for entity in self._by_type[kind])

    def versions(self, key: str) -> list[Entity]:
        return [each for each in self._by_key.get(key, ()) if self.sees(each.source)]

    def names_of(self, keys: Iterable[str]) -> list[str]:
        return [name for key in keys for each in self.versions(key) for name in each.names]

    def names(self, kind: str, but: Container[str] = ()) -> dict[str, list[str]]:
        names = defaultdict[str, list[str]](list)
        for entity in (each for each in self._by_type[kind] if each.key not in but and self.sees(each.source)):
            names[entity.key] += entity.names
        return dict(sorted(names.items()))

    def guess(self, text: str, key: str, confidence: float, noun: str = "") -> EntityMatch:
        """A match that a reviewer should look at."""
        taken_for = f'{noun} "{self.versions(key)[0].name}"'.lstrip()
        return EntityMatch(key, confidence=min(confidence, _SUREST_GUESS), doubt=f'"{text}" is taken for {taken_for}.')

    def hits(self, text: str, kind: str, whole_only: bool = False) -> list[NameHit]:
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
        filed = index.names_once if whole_only else index.names
        named = {(entity.key, name) for known in found for entity, name in filed[known] if self.sees(entity.source)}
        best: dict[str, NameHit] = {}
        for key, name in sorted(named):
            matched = [found.get(word, (0.0, "")) for word in telling_words(name)]
            hit = NameHit(key, name, tuple(score for score, _ in matched), frozenset(w for _, w in matched if w))
            best[key] = max(best.get(key, hit), hit, key=lambda each: (each.rank, each.is_literal))
        return sorted(best.values(), key=lambda hit: hit.rank, reverse=True)

    def named(self, text: str, kind: str, literally: bool = False) -> list[NameHit]:
        """Those whose whole name stands in the text, but not within a longer one."""
        hits = self.hits(text, kind, whole_only=True)
        whole = [hit for hit in hits if (hit.is_literal if literally else hit.is_whole)]
        return [hit for at, hit in enumerate(whole) if not any(hit.used <= other.used for other in whole[:at])]

    def scopes(self, text: str) -> list[NameHit]:
        return [hit for kind in desk.SCOPE_CLASSES for hit in self.named(text, kind, literally=True)]

    def exclude_each_other(self, ours: Iterable[str], theirs: Iterable[str]) -> bool:
        """Whether both name scopes of one dimension, of which none is or lies in one of the other's."""
        parents = self.parents(desk.PART_OF)
        one, other = (grouped((self._dimension(key), key) for key in keys) for keys in (ours, theirs))
        return any(
            lineage(one[name], parents).isdisjoint(other[name]) and lineage(other[name], parents).isdisjoint(one[name])
            for name in one.keys() & other.keys()
        )

    def _dimension(self, key: str) -> str:
        return next(map(desk.dimension_of, self._by_key.get(key, ())), "")

    def same(self, name: str, kind: str) -> str | None:
        """The entity of this very name, but for endings and function words."""
        own, whole = set(telling_words(name)), self.hits(name, kind, whole_only=True)
        hits = (hit for hit in whole if min(hit.scores) >= SAME_ROOT and hit.used == own)
        return next((hit.key for hit in hits if is_negated(hit.name) == is_negated(name)), None)

    def _may_draw_on(self, document: str, source: str | None) -> bool:
        if source is None or source == document:
            return True
        # Of a document without known readers, nothing can be assumed.
        return source in self._readers and within(self._readers.get(document, ()), self._readers[source])


def _without_checks(readers: Readers) -> Readers:
    """All readers of a source meet or fail together the demand that it was checked lately."""
    checks = [names for names in readers if len(names) == 1 and names[0].startswith(CHECKED) and names[0] != CHECKED]
    return tuple(names for names in readers if "everyone" not in names and names not in checks)


@lru_cache(maxsize=100_000)
def is_negated(text: str) -> bool:
    # Those left out are other words in another language.
    return not (any_language().negations - {"personne", "t", "mai", "ni"}).isdisjoint(words(text))
