"""Gives people the roles of their groups. Where a slip may hide a banned role, they get none, and are asked."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from rapidfuzz.distance import OSA

from agent.documents.csv_files import read_csv
from agent.documents.listing import GROUPS_FILE, PEOPLE_FILE, Listing, decode
from agent.documents.report import BadFile, IngestReport
from agent.domain.people import Group, Person, with_groups
from agent.ingest.groups_file import ROLES_UNKNOWN
from agent.language.words import words

# Shorter words that differ in a letter are different names, as in team-a and team-b.
_SLIP_FROM_LETTERS = 5


def members(
    people: Mapping[str, Person], groups: Mapping[str, Group] | None, report: IngestReport
) -> dict[str, Person]:
    """`groups` is None if their file cannot be read."""
    with_roles = {name: words(name) for name, each in (groups or {}).items() if each.roles}

    @cache
    def group(name: str) -> Group:
        if groups is None:
            return Group(name=name, has_unknown_roles=True)
        if name in groups:
            return groups[name]
        if meant := _meant(name, with_roles):
            mend = f"correct it or, if it is another group, add it to {GROUPS_FILE}"
            report.error(PEOPLE_FILE, f"it resembles {meant}, which gives roles; {mend} ({ROLES_UNKNOWN})", name)
        return Group(name=name, has_unknown_roles=bool(meant))

    return {email: with_groups(person, map(group, person.groups)) for email, person in people.items()}


def stray_groups_file(listing: Listing) -> str | None:
    """A table of groups and their roles, under another name or in another place."""
    for path in sorted(path for path in listing.strays if ".csv" in path.lower()):
        with suppress(BadFile):
            if read_csv(decode(listing.strays[path]()), ["group", "roles"]):
                return path
    return None


def _meant(written: str, names: Mapping[str, list[str]]) -> str | None:
    parts = [words(part) for part in re.split("[,;]", written)]
    return next((name for name in names if any(_are_alike(part, names[name]) for part in parts)), None)


def _are_alike(one: list[str], other: list[str]) -> bool:
    return len(one) == len(other) and all(
        a == b or (a.isalpha() and len(a) >= _SLIP_FROM_LETTERS and OSA.distance(a, b) <= 1)
        for a, b in zip(one, other, strict=True)
    )
