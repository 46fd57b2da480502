"""From an account or an email address to a person with roles and groups. Whatever is in doubt is nobody."""

import logging
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from agent.access.profiles import with_fields
from agent.domain.holdings import Holdings
from agent.domain.people import Group, Person, ProfileField, with_groups
from agent.errors import DeliveryFailed, UnknownPerson
from agent.language.words import clean
from agent.stores.credentials import listed_groups, listed_people
from agent.stores.database import Database
from agent.stores.profiles import dimensions, mapped_fields, published_holdings

_LOOKUPS_AT_ONCE = 8

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Profile:
    """What a chat product, or a directory, says about an account."""

    # outsider: a guest, or someone from another organisation.
    status: Literal["member", "outsider", "deactivated", "bot"] = "member"
    email: str = ""
    name: str = ""
    language: str | None = None
    slack_id: str = ""
    # The object id in Entra ID.
    teams_id: str = ""


class Directory(Protocol):
    """Each method raises DeliveryFailed if the directory does not answer, and keeps answers for the cache time."""

    def find(self, profile: Profile) -> Profile | None:
        """The directory's own entry, by its id in the profile if that is there, else by the email address."""

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        """Those that the entry belongs to. They are matched by id, since anyone may be able to name a group."""

    def fields(self, entry: Profile, among: Collection[ProfileField]) -> dict[ProfileField, str]:
        """What the entry has in those that name a field of this directory."""


class Identities:
    def __init__(self, database: Database, directory: Directory | None = None) -> None:
        self._database, self.directory = database, directory

    def by_email(self, email: str) -> Person:
        return self.resolve(Profile(email=clean(email)))

    def resolve(self, profile: Profile) -> Person:
        """Raises UnknownPerson, or DeliveryFailed if the directory fails."""
        entry, person = self._find(profile)
        if person is None:
            where = "the directory" if self.directory else "people.csv"
            raise UnknownPerson(f"Unknown person {profile.email[:200]!r}: only active members in {where} may ask.")
        with self._database.connection() as connection:
            holdings = published_holdings(connection)
        if self.directory and entry:
            return self._with_directory(person, entry, self.directory, holdings)
        return holdings.with_linked_scopes(person)

    def _with_directory(self, person: Person, entry: Profile, directory: Directory, holdings: Holdings) -> Person:
        with self._database.connection() as connection:
            mapped, fields = list(listed_groups(connection).values()), mapped_fields(connection)
            named = [*person.scopes, *(each.gives for each in fields if each.values)]
            scopes = holdings.dimensions(named) | dimensions(connection, named) if fields else {}
        person = with_groups(person, directory.groups(entry, mapped))
        try:
            person = with_fields(person, directory.fields(entry, fields), scopes) if fields else person
        except DeliveryFailed as failure:
            # Unlike a group, these open no document, and an answer can ask for them.
            _log.warning("The fields that profiles.csv names count as unknown: %s", failure)
            return holdings.with_linked_scopes(person, is_complete=False)
        return holdings.with_linked_scopes(person)

    def are_known(self, profiles: Sequence[Profile]) -> bool:
        with ThreadPoolExecutor(_LOOKUPS_AT_ONCE) as pool:
            return all(person is not None for _, person in pool.map(self._find, profiles))

    def _find(self, profile: Profile) -> tuple[Profile | None, Person | None]:
        pinned = listed_people(self._database, **_ids(profile))
        if profile.status != "member" or len(pinned) > 1:
            return None, None
        if pinned:
            # The row says who the account is, so the account's own address must not lead to someone else's entry.
            (row,) = pinned
            slack_id, teams_id = profile.slack_id or row.slack_id.upper(), profile.teams_id or row.teams_id
            profile = replace(profile, email=row.email or "", slack_id=slack_id, teams_id=teams_id)
        entry = self.directory.find(profile) if self.directory else profile
        if entry is None or entry.status != "member":
            return None, None
        email, language = (entry.email or profile.email).lower(), profile.language or entry.language
        ids = _ids(profile) | _ids(entry)
        listed = pinned or listed_people(self._database, **ids) or listed_people(self._database, email=email)
        if not listed:
            is_vouched_for = self.directory is not None and bool(email)
            return entry, Person(email=email, name=clean(entry.name), language=language) if is_vouched_for else None
        person, *others = listed
        # A row that names another account is not this one's, whatever the email address says.
        if others or any(ids.get(name, own) != own for name, own in _ids(person).items()):
            return None, None
        return entry, person.model_copy(update={"language": person.language or language})


def _ids(holder: Profile | Person) -> dict[str, str]:
    return {name: value.lower() for name in ("slack_id", "teams_id") if (value := getattr(holder, name))}
