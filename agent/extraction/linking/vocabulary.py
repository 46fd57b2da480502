"""The entities that a document's words can mean: reviewed ones, and those proposed so far."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from agent.domain.candidates import Known
from agent.domain.findings import Thing
from agent.domain.role_hierarchy import lineage
from agent.domain.written_facts import entities_in
from agent.extraction.readership import Readership
from agent.language.grammar import any_language, telling_words
from agent.language.morphology import is_inflection, members, roots
from agent.language.staff import names_all_staff
from agent.language.words import fold, words
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation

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
        self.readership, self._sources_of = Readership(known.readers), known.sources_of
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
        self._reviewed = {(fact.key, fact.source) for fact in entities_in(known.facts)}

    def open_for(self, document: str) -> None:
        self.sees = cache(partial(self.readership.may_draw_on, document))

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
        at_hand = (each.source for each in self._relations.get(relation.title, ()))
        return any(map(self.sees, at_hand)) or any(map(self.sees, self._sources_of(relation)))

    def parents(self, kind: str = desk.INHERITS) -> dict[str, set[str]]:
        parents = defaultdict(set)
        for relation in (each for each in self._hierarchies[kind] if self.sees(each.source)):
            parents[relation.origin].add(relation.target)
        return parents

    def closes_circle(self, relation: Relation) -> bool:
        is_hierarchy = relation.type in self._hierarchies
        return is_hierarchy and relation.origin in lineage([relation.target], self.parents(relation.type))

    def is_reviewed(self, key: str) -> bool:
        return any((key, each.source) in self._reviewed for each in self.versions(key))

    @property
    def general(self) -> str | None:
        """The role of all staff."""
        roles = (each for each in self._by_type[desk.ROLE] if self.sees(each.source))
        return next((each.key for each in roles if names_all_staff(each.name)), None)

    def key_for(self, thing: Thing) -> str | None:
        """The entity that the thing is. One with a key is another only if that is reviewed and has its name."""
        if self.versions(thing.key):
            return thing.key
        if thing.type == desk.ROLE and names_all_staff(thing.name) and (general := self.general):
            return general
        if thing.key:
            named = (hit.key for hit in self.hits(thing.name, thing.type, whole_only=True))
            keys = [
                key for key in named if self.is_reviewed(key) and fold(thing.name) in map(fold, self.names_of([key]))
            ]
        else:
            keys = [key for name in (thing.name, *thing.aliases) if (key := self.same(name, thing.type))]
        return next((key for key in keys if _measures_alike(thing, self.versions(key)[0])), None)

    def versions(self, key: str) -> list[Entity]:
        return [each for each in self._by_key.get(key, ()) if self.sees(each.source)]

    def names_of(self, keys: Iterable[str]) -> list[str]:
        return [name for key in keys for each in self.versions(key) for name in each.names]

    def names(self, kind: str, but: Container[str] = ()) -> dict[str, list[str]]:
        names = defaultdict[str, list[str]](list)
        for entity in (each for each in self._by_type[kind] if each.key not in but and self.sees(each.source)):
            names[entity.key] += entity.names
        return dict(sorted(names.items()))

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

    def same(self, name: str, kind: str) -> str | None:
        """The entity of this very name, but for endings and function words."""
        own, whole = set(telling_words(name)), self.hits(name, kind, whole_only=True)
        hits = (hit for hit in whole if min(hit.scores) >= SAME_ROOT and hit.used == own)
        return next((hit.key for hit in hits if is_negated(hit.name) == is_negated(name)), None)


def _measures_alike(thing: Thing, entity: Entity) -> bool:
    if str(thing.properties.get("unit")).casefold() != str(entity.properties.get("unit")).casefold():
        return False
    return all(thing.properties.get(name) == entity.properties.get(name) for name in desk.BOUNDS)


@lru_cache(maxsize=100_000)
def is_negated(text: str) -> bool:
    # Those left out are other words in another language.
    return not (any_language().negations - {"personne", "t", "mai", "ni"}).isdisjoint(words(text))
