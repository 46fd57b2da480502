"""Which role a subject means, and how the roles stand to each other."""

from collections.abc import Iterable

from agent.domain.findings import Thing
from agent.domain.role_hierarchy import ancestry
from agent.extraction.linking.collection import Collection, EntityMatch, LocatedFinding
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.vocabulary import IN_COMPOUND
from agent.language.cues import cues
from agent.language.grammar import any_language, grammar, telling_words
from agent.language.morphology import roots
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES, words
from graph_schema import service_desk as desk

_BY_MEANING, _MARGIN = 0.6, 0.03
_ROLE_WORDS = 5
# A subject that is nearer to the first than to the second is taken for people.
_PEOPLE = (
    "employees",
    "a manager",
    "a specialist",
    "workers",
    "a customer",
    "an assistant",
    "a supervisor",
    "the team",
)
_THINGS = (
    "a document",
    "data",
    "a device",
    "a payment",
    "a process",
    "a place",
    "a rule",
    "time",
    "goods",
    "a request",
)


class Roles:
    def __init__(self, collection: Collection, meanings: Meanings) -> None:
        self._collection, self._vocabulary, self._meanings = collection, collection.vocabulary, meanings

    def by_name(self, subject: str, place: LocatedFinding, language: str) -> EntityMatch | None:
        """Without a model."""
        own = _own_words(subject)
        if not own:
            is_general = any_language().staff | cues().everyone | cues().others
            return self.everyone(place.document, language) if is_general & set(words(subject)) else None
        hits = [hit for hit in self._vocabulary.hits(subject, desk.ROLE, place.document) if _own_words(hit.name)]
        if hits and hits[0].is_whole and min(hits[0].scores) > IN_COMPOUND:
            # "Senior nurses" are not all nurses.
            if rest := [word for word in own if not any(used.startswith(word) for used in hits[0].used)]:
                return self._doubted(hits[0].key, subject, place, 0.8 if len(rest) == 1 else 0.6, is_alias=False)
            return EntityMatch(hits[0].key)
        names = self._vocabulary.names(desk.ROLE, place.document)
        wanted = [roots(word) for word in own]
        alike = [
            key
            for key in names
            for name in map(_own_words, names[key])
            if len(name) == len(own) and all(map(frozenset.intersection, wanted, map(roots, name)))
        ]
        partly = [hit.key for hit in hits if len(hit.used) >= len(own) or hit.is_whole]
        keys = list(dict.fromkeys(alike or partly))
        return self._doubted(keys[0], subject, place, 0.85 if alike else 0.75) if len(keys) == 1 else None

    def by_meaning(self, subject: str, place: LocatedFinding) -> EntityMatch | None:
        near = self._nearest(subject, place)
        return near[0] if len(near) == 1 else None

    def new(self, subject: str, place: LocatedFinding) -> EntityMatch:
        rivals = tuple(filter(None, self._nearest(subject, place)))
        return EntityMatch(new=Thing(type=desk.ROLE, name=_bare(subject)), confidence=0.8, rivals=rivals)

    def may_be_people(self, subject: str, language: str) -> bool:
        """By its form alone."""
        said = telling_words(_bare(subject))
        endings = (*cues(language).agent_endings, *_group_words())
        return 0 < len(said) <= _ROLE_WORDS and any(word.endswith(endings) for word in said)

    def is_people(self, subject: str) -> bool:
        if any(word.endswith(tuple(any_language().staff)) for word in words(subject)):
            return True
        people, things = self._meanings.closeness(_bare(subject), [_PEOPLE, _THINGS])
        return people > things

    def everyone(self, document: str, language: str) -> EntityMatch:
        """The role that all others build on."""
        if key := self._general(document):
            return EntityMatch(key)
        name = cues(language).all_staff
        return EntityMatch(new=Thing(type=desk.ROLE, name=name), confidence=0.7, doubt=f'"{name}" stands for everyone.')

    def levels(self, role: str, document: str) -> list[set[str]]:
        """The role, then its ancestors by distance. The role of all staff is above every other, stated or not."""
        levels, general = ancestry([role], self.parents(document)), self._general(document)
        return [*levels, {general}] if general and not any(general in level for level in levels) else levels

    def lineage(self, roles: Iterable[str], document: str) -> set[str]:
        return {each for role in roles for level in self.levels(role, document) for each in level}

    def parents(self, document: str) -> dict[str, set[str]]:
        parents: dict[str, set[str]] = {}
        for each in self._collection.relations[desk.INHERITS]:
            if self._vocabulary.audiences.lends(each.source, document):
                parents.setdefault(each.origin, set()).add(each.target)
        return parents

    def _nearest(self, subject: str, place: LocatedFinding) -> list[EntityMatch | None]:
        """The role nearest in meaning, and those that are hardly further. None for one that a reviewer refused."""
        names = self._vocabulary.names(desk.ROLE, place.document)
        names = {key: each for key, each in names.items() if all(map(_own_words, each))}
        if not names or not _own_words(subject) or len(telling_words(subject)) > _ROLE_WORDS:
            return []
        cosines = self._meanings.closeness(_bare(subject), list(names.values()))
        if (best := max(cosines)) < _BY_MEANING or not self.is_people(subject):
            return []
        near = [key for key, cosine in zip(names, cosines, strict=True) if best - cosine < _MARGIN]
        return [self._doubted(key, subject, place, min(best, 0.75)) for key in near]

    def _general(self, document: str) -> str | None:
        names, parents = self._vocabulary.names(desk.ROLE, document), self.parents(document)
        staff = any_language().staff
        named = [key for key in names if any(not _own_words(n) and staff & set(words(n)) for n in names[key])]
        tops = [key for key in names if key not in parents]
        return next((key for key in named if key in tops), tops[0] if len(tops) == 1 and parents else None)

    def _doubted(
        self, key: str, subject: str, place: LocatedFinding, confidence: float, is_alias: bool = True
    ) -> EntityMatch | None:
        doubt = f'"{subject}" is taken for the role "{self._vocabulary.name(key, place.document)}".'
        match = EntityMatch(key, confidence=confidence, doubt=doubt, alias=_bare(subject))
        if self._collection.alias_key(match, place) in self._collection.refused:
            return None
        return match if is_alias else EntityMatch(key, confidence=confidence, doubt=doubt)


def _group_words() -> frozenset[str]:
    return any_language().staff | cues().groups


def _own_words(name: str) -> list[str]:
    """What tells these people from others: of "all warehouse staff" and of "Lagerpersonal", the warehouse."""
    general = _group_words() | cues().everyone | cues().others
    general |= cues().pronouns | cues().reader
    found = []
    for word in telling_words(name):
        ending = max((each for each in _group_words() if word.endswith(each)), key=len, default="")
        if word not in general:
            found.append(word.removesuffix(ending) if len(word) - len(ending) >= 4 else word)
    return found


def _bare(subject: str) -> str:
    """Without the articles and quantifiers that it opens with."""
    span = TokenSpan.of(subject)
    opening = cues().everyone | cues().others | {"auch"}
    while len(span) > 1 and (
        span.words[0] in opening or any(span.words[0] in grammar(each).articles for each in LANGUAGES)
    ):
        span = span[1:]
    return span.text
