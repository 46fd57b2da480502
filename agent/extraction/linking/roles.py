"""Which role a subject means, and how the roles stand to each other."""

from collections.abc import Iterable
from dataclasses import replace

from agent.domain.findings import Thing
from agent.domain.role_hierarchy import ancestry
from agent.extraction.linking.proposer import LocatedFinding, Proposer
from agent.extraction.linking.vocabulary import IN_COMPOUND, EntityMatch
from agent.language.cues import cues
from agent.language.grammar import any_language, telling_words
from agent.language.morphology import roots
from agent.language.spans import TokenSpan
from agent.language.words import words
from graph_schema import service_desk as desk

_BY_MEANING, _MARGIN = 0.6, 0.03
_ROLE_WORDS = 5
# A subject that is nearer to the first than to the second is taken for people.
_WHO = ("employees", "a manager", "a specialist", "workers", "a customer", "an assistant", "a supervisor", "the team")
_WHAT = ("a document", "data", "a device", "a payment", "a process", "a place", "a rule", "time", "goods", "a request")


class Roles:
    def __init__(self, proposer: Proposer) -> None:
        self._proposer, self._vocabulary, self._meanings = proposer, proposer.vocabulary, proposer.meanings

    def by_name(self, subject: str, place: LocatedFinding, language: str) -> EntityMatch | None:
        """Without a model."""
        if not (own := _own_words(subject)):
            return self.everyone(language) if (any_language().staff | _quantifiers()) & set(words(subject)) else None
        hits = [hit for hit in self._vocabulary.hits(subject, desk.ROLE) if _own_words(hit.name)]
        if hits and min(hits[0].scores) > IN_COMPOUND:
            if not (rest := [word for word in own if not any(used.startswith(word) for used in hits[0].used)]):
                return EntityMatch(hits[0].key)
            # "Senior nurses" are not all nurses, so that is no further name of theirs.
            match = self._guess(subject, hits[0].key, 0.8 if len(rest) == 1 else 0.6, place)
            return match and replace(match, alias="")
        names = self._vocabulary.names(desk.ROLE)
        alike = [key for key in names if any(_has_roots(name, own) for name in names[key])]
        keys = alike or [hit.key for hit in hits if len(hit.used) >= len(own) or hit.is_whole]
        return self._guess(subject, keys[0], 0.85 if alike else 0.75, place) if len(keys) == 1 else None

    def by_meaning(self, subject: str, place: LocatedFinding, may_be_new: bool) -> EntityMatch | None:
        """The one role that is nearest, or else a new one."""
        near = self._nearest(subject, place)
        if len(near) == 1 and near[0]:
            return near[0]
        new = Thing(type=desk.ROLE, name=_bare(subject))
        return EntityMatch(new=new, confidence=0.8, rivals=tuple(filter(None, near))) if may_be_new else None

    def is_people(self, subject: str) -> bool:
        if any(word.endswith(tuple(any_language().staff)) for word in words(subject)):
            return True
        return self._meanings.closeness(_bare(subject), _WHO) > self._meanings.closeness(_bare(subject), _WHAT)

    def everyone(self, language: str) -> EntityMatch:
        """The role that all others build on."""
        if key := self._general():
            return EntityMatch(key)
        name = cues(language).all_staff
        return EntityMatch(new=Thing(type=desk.ROLE, name=name), confidence=0.7, doubt=f'"{name}" stands for everyone.')

    def levels(self, role: str) -> list[set[str]]:
        """The role, then its ancestors by distance. The role of all staff is above every other, stated or not."""
        levels, general = ancestry([role], self._vocabulary.parents()), self._general()
        return [*levels, {general}] if general and not any(general in level for level in levels) else levels

    def lineage(self, roles: Iterable[str]) -> set[str]:
        return {each for role in roles for level in self.levels(role) for each in level}

    def _nearest(self, subject: str, place: LocatedFinding) -> list[EntityMatch | None]:
        """The role nearest in meaning, and those that are hardly further. None for one that a reviewer refused."""
        names = {key: each for key, each in self._vocabulary.names(desk.ROLE).items() if all(map(_own_words, each))}
        if not names or not _own_words(subject) or len(telling_words(subject)) > _ROLE_WORDS:
            return []
        cosines = self._meanings.closeness_by_key(_bare(subject), names)
        best, _ = max(cosines)
        if best < _BY_MEANING or not self.is_people(subject):
            return []
        return [self._guess(subject, key, min(best, 0.75), place) for cosine, key in cosines if best - cosine < _MARGIN]

    def _general(self) -> str | None:
        names, parents, staff = self._vocabulary.names(desk.ROLE), self._vocabulary.parents(), any_language().staff
        tops = [key for key in names if key not in parents]
        named = (key for key in tops if any(not _own_words(n) and staff & set(words(n)) for n in names[key]))
        return next(named, tops[0] if len(tops) == 1 and parents else None)

    def _guess(self, subject: str, key: str, confidence: float, place: LocatedFinding) -> EntityMatch | None:
        match = self._vocabulary.guess(subject, key, confidence, "the role")
        return self._proposer.with_alias(match, _bare(subject), place)


def may_be_people(subject: str, language: str) -> bool:
    """By its form alone."""
    said, endings = telling_words(_bare(subject)), (*cues(language).agent_endings, *_group_words())
    return len(said) <= _ROLE_WORDS and any(word.endswith(endings) for word in said)


def _group_words() -> frozenset[str]:
    return any_language().staff | cues().groups


def _quantifiers() -> frozenset[str]:
    return cues().everyone | cues().others


def _has_roots(name: str, of: list[str]) -> bool:
    own = _own_words(name)
    return len(own) == len(of) and all(roots(one) & roots(other) for one, other in zip(own, of, strict=True))


def _own_words(name: str) -> list[str]:
    """What tells these people from others: of "all warehouse staff" and of "Lagerpersonal", the warehouse."""
    general, found = _group_words() | _quantifiers() | cues().pronouns | cues().reader, []
    for word in (each for each in telling_words(name) if each not in general):
        ending = max((each for each in _group_words() if word.endswith(each)), key=len, default="")
        found.append(word.removesuffix(ending) if len(word) - len(ending) >= 4 else word)
    return found


def _bare(subject: str) -> str:
    """Without the articles and quantifiers that it opens with."""
    span, opening = TokenSpan.of(subject), _quantifiers() | any_language().articles | cues().also
    while len(span) > 1 and span.words[0] in opening:
        span = span[1:]
    return span.text
