"""Which roles and scopes a person holds: by people.csv's keys and names, and by reviewers' links.

They decide which rules apply. What may be read is decided by groups, which nothing here changes.
"""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from pydantic import BaseModel

from agent.domain.people import Person
from agent.domain.vocabulary_changes import ALL_PEOPLE, WRITTEN
from agent.language.morphology import share_paradigm
from agent.language.words import LANGUAGES, words

_KEY_PREFIX = re.compile(r"^[a-z]{3,}\.(?=\S)")


class Holdable(BaseModel, frozen=True):
    """A role or a scope."""

    # By audience. A rejected fact has no names.
    names: dict[int, tuple[str, ...]] = {}
    holders: tuple[str, ...] = ()
    dimension: str = ""
    # A role that is held without a link.
    is_all_staff: bool = False

    def is_seen_by(self, audiences: Container[int] | None) -> bool:
        return audiences is None or any(each in audiences for each in self.names)

    def is_linked_to(self, person: Person) -> bool:
        """Beside a role that is kept apart from all staff, theirs would lift its bans."""
        return not set(person.principals).isdisjoint(set(self.holders) - {ALL_PEOPLE if self.is_all_staff else ""})

    def is_called(self, value: str, audiences: Container[int] | None) -> bool:
        seen = (own for audience, own in self.names.items() if audiences is None or audience in audiences)
        return any(_is_form_of(value, name) for own in seen for name in own)


class Holdings(BaseModel, frozen=True):
    """Of one generation. Where `audiences` is None, all names count."""

    roles: dict[str, Holdable] = {}
    scopes: dict[str, Holdable] = {}
    # By the key of each merged entity of any class, the survivor's.
    merged: dict[str, str] = {}
    # The digest of the vocabulary's changes that the generation has.
    changes: str = ""
    # Where there is a role for all staff: the roles that have rules and no people, each with those rules' audiences.
    unheld: dict[str, tuple[int, ...]] = {}

    def resolved(self, person: Person, audiences: Container[int] | None) -> Person:
        """With keys in the place of names, and with the linked roles. A value that means nothing stays."""
        roles = self._resolved(person.roles, self.roles, audiences)
        if person.email and not person.has_unknown_roles:
            linked = [key for key, each in self.roles.items() if each.is_linked_to(person)]
            # A value that means nothing yet may be a role with rules of its own, so its holder is asked.
            is_plain = not roles and not any(self.roles[key].is_seen_by(audiences) for key in linked)
            roles += [*linked, *(self._of_plain_staff(audiences) if is_plain else ())]
        scopes = self._resolved(person.scopes, self.scopes, audiences)
        return person.model_copy(update={"roles": tuple(dict.fromkeys(roles)), "scopes": tuple(dict.fromkeys(scopes))})

    def with_linked_scopes(self, person: Person, is_complete: bool = True) -> Person:
        """In each dimension, a link to the person goes first, then what they have, then a group's, then everyone's.

        The last two never stand in for what a slip or, unless `is_complete`, a directory's failure has left unknown.
        """

        def linked(*holders: str) -> list[str]:
            return [key for key, each in self.scopes.items() if not set(holders).isdisjoint(each.holders)]

        if not person.email:
            return person
        ranks = [linked(f"user:{person.email}"), list(person.scopes)]
        if is_complete and self.dimensions(person.scopes).keys() == set(person.scopes):
            ranks += [linked(*(f"group:{each}" for each in person.groups)), linked(ALL_PEOPLE)]
        kept, taken = list[str](), set[str]()
        for rank in ranks:
            dimensions = self.dimensions(rank)
            kept += (each for each in rank if dimensions.get(each) not in taken)
            taken.update(dimensions.values())
        return person.model_copy(update={"scopes": tuple(dict.fromkeys(kept))})

    def dimensions(self, values: Iterable[str]) -> dict[str, str]:
        """Of those that mean a valid scope."""
        meant = ((value, key) for value in values for key in self.meaning(value, self.scopes))
        return {value: dimension for value, key in meant if (dimension := self.scopes[key].dimension)}

    def meaning(self, value: str, among: Mapping[str, Holdable], audiences: Container[int] | None = None) -> list[str]:
        """The key that it is, or the only one that has it as a name, and those that it is linked to."""
        linked = [key for key, each in among.items() if f"{WRITTEN}{value}" in each.holders]
        if (key := self.merged.get(value, value)) in among:
            return [key, *linked]
        named = [key for key, each in among.items() if each.is_called(value, audiences)]
        # A hidden role's bans bind its holders too.
        named = named or [
            k for k, each in among.items() if not each.is_seen_by(audiences) and each.is_called(value, None)
        ]
        return [*named, *linked] if len(named) == 1 else linked

    def _of_plain_staff(self, audiences: Container[int] | None) -> list[str]:
        """None while a role has rules and no people, since anyone may be its holder."""
        for key, ruled_for in self.unheld.items():
            if self.roles[key].is_seen_by(audiences) and any(audiences is None or a in audiences for a in ruled_for):
                return []
        staff = [key for key, each in self.roles.items() if each.is_all_staff and each.is_seen_by(audiences)]
        # Of several, the permitted one would decide.
        return staff if len(staff) == 1 else []

    def _resolved(
        self, values: Iterable[str], among: Mapping[str, Holdable], audiences: Container[int] | None
    ) -> list[str]:
        found: list[str] = []
        for value in values:
            keys = self.meaning(value, among, audiences)
            found += keys if any(among[key].is_seen_by(audiences) for key in keys) else [value, *keys]
        return found


@lru_cache(maxsize=100_000)
def _is_form_of(value: str, name: str) -> bool:
    """But for letter case, gender, number, and a key's prefix such as `role.`."""
    own = words(name)
    for said in (words(value), words(_KEY_PREFIX.sub("", value))):
        if own and len(said) == len(own):
            pairs = [pair for pair in zip(said, own, strict=True) if pair[0] != pair[1]]
            if any(all(share_paradigm(*pair, language) for pair in pairs) for language in LANGUAGES):
                return True
    return False
