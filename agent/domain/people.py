"""The askers and their groups."""

from collections.abc import Iterable

from pydantic import BaseModel, Field, TypeAdapter


class Person(BaseModel, frozen=True):
    email: str | None = None
    name: str = ""
    roles: tuple[str, ...] = ()
    scopes: tuple[str, ...] = ()
    # The further columns of people.csv, by their names in lower case. A value is a number, or a date as in 2030-01-31.
    profile: tuple[tuple[str, str], ...] = ()
    groups: tuple[str, ...] = ()
    language: str | None = None
    slack_id: str = ""
    teams_id: str = ""
    # After a slip in a group's roles. Then no link gives any either.
    has_unknown_roles: bool = Field(default=False, exclude_if=lambda is_so: not is_so)

    @property
    def principals(self) -> list[str]:
        own = [f"user:{self.email}"] if self.email else []
        return ["everyone", *own, *(f"group:{group}" for group in self.groups)]

    def without_profile(self) -> "Person":
        """For an answer that someone else will read."""
        return self.model_copy(update={"scopes": (), "profile": ()})


class ProfileField(BaseModel, frozen=True):
    """A field of a directory, and what it says of a person."""

    # A scope's key, or a column of the profile.
    gives: str
    # For a scope: those by which the field gives it, folded.
    values: tuple[str, ...] = ()
    # For a column: that of its quantity.
    unit: str = ""
    entra_field: str = ""
    slack_field: str = ""


PROFILE_FIELDS = TypeAdapter(list[ProfileField])


class Group(BaseModel, frozen=True):
    name: str
    roles: tuple[str, ...] = ()
    # A member of any of these is a member. Slack's are in upper case, Entra's in lower.
    slack_ids: tuple[str, ...] = ()
    entra_ids: tuple[str, ...] = ()
    # After a slip. A rule may forbid one of them what a member's other roles allow.
    has_unknown_roles: bool = False


def with_groups(person: Person, groups: Iterable[Group]) -> Person:
    """The person as a member of these groups too, with the roles that they give."""
    joined = sorted(groups, key=lambda group: group.name)
    names = dict.fromkeys([*person.groups, *(group.name for group in joined)])
    roles = dict.fromkeys([*person.roles, *(role for group in joined for role in group.roles)])
    is_known = not any(group.has_unknown_roles for group in joined)
    own: dict[str, object] = {"roles": tuple(roles)} if is_known else {"roles": (), "has_unknown_roles": True}
    return person.model_copy(update={"groups": tuple(names), **own})
