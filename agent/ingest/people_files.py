"""Reads people.csv, who the askers are, and groups.csv, which roles a group gives and what directories call it.

Where a slip may hide a banned role, a member gets no roles, and is asked.
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from rapidfuzz.distance import OSA

from agent.documents.csv_files import Row, read_csv
from agent.documents.listing import GROUPS_FILE, PEOPLE_FILE, Listing, decode
from agent.documents.report import BadFile, IngestReport
from agent.domain.people import Group, Person, with_groups
from agent.domain.profile_values import ProfileColumn
from agent.language.words import LANGUAGES, words

KEPT_TITLE = "The last good people.csv without its profiles\n"
_ROLES_UNKNOWN = "until then, members are asked for their role"

_OWN_COLUMNS = tuple(name for name in Person.model_fields if name not in ("profile", "has_unknown_roles"))
_COLUMNS = ("group", "roles", "slack_id", "entra_id")
_IDS = {
    "slack_id": (re.compile(r"S[A-Z0-9]*\d[A-Z0-9]*", re.IGNORECASE), "S0614TZR7"),
    "entra_id": (re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE), "a group's object id"),
}
# Shorter words that differ in a letter are different names, as in team-a and team-b.
_SLIP_FROM_LETTERS = 5


def read_people(text: str, units: Mapping[str, str], report: IngestReport) -> dict[str, Person]:
    """By email. A person whose row is bad or ambiguous is left out, and so may read nothing.

    `units` names the further columns that are kept. No message repeats a cell of theirs, or of an ignored one.
    """
    rows, columns = read_csv(text, ["email"]), dict[str, ProfileColumn]()
    for column in sorted({column for row in rows for column in row.cells} - set(_OWN_COLUMNS)):
        if column in units:
            columns[column] = ProfileColumn(units[column], (row.cells.get(column, "") for row in rows))
        else:
            known = f"{', '.join(_OWN_COLUMNS)}, and those that a Quantity names as its `profile`"
            report.warn(PEOPLE_FILE, f"the column `{column}` is ignored; the columns are {known}")
    versions: dict[str, dict[Person, int]] = defaultdict(dict)
    for row in rows:
        email = row.cells.get("email", "").lower()
        if row.fault or not re.fullmatch(r"[^@\s<>,;]{1,200}@[^@\s<>,;]{1,200}", email):
            reason = "a value has no column heading" if row.fault else f"{email!r} is not an email address"
            report.error(PEOPLE_FILE, reason, f"line {row.line}")
        else:
            versions[email].setdefault(_person(email, row, columns, report), row.line)
    for email, lines in versions.items():
        if len(lines) > 1:
            report.error(PEOPLE_FILE, f"lines {' and '.join(map(str, lines.values()))} differ; keep one", email)
    return {email: next(iter(lines)) for email, lines in versions.items() if len(lines) == 1}


def as_file(people: Mapping[str, Person]) -> str:
    """To fall back on. It holds no profile, so that each is stored in one place only."""
    columns = [name for name in _OWN_COLUMNS if name != "scopes"]
    rows = ([getattr(person, name) or "" for name in columns] for person in people.values())
    csv.writer(text := io.StringIO()).writerows([columns, *([_cell(each) for each in row] for row in rows)])
    return KEPT_TITLE + text.getvalue()


def _cell(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else "|".join(value)


def _split_list(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.strip() for item in cell.split("|") if item.strip()))


def _person(email: str, row: Row, columns: Mapping[str, ProfileColumn], report: IngestReport) -> Person:
    cells = defaultdict(str, row.cells)
    language = re.split("[-_]", cells["language"].lower())[0]
    if language and language not in LANGUAGES:
        report.warn(PEOPLE_FILE, f"language {language!r} is not one of {', '.join(LANGUAGES)} and is ignored", email)
    if re.search("[,;]", cells["groups"]):
        report.warn(PEOPLE_FILE, f"a group's name holds a comma or semicolon; lists use |: {cells['groups']}", email)
    profile = []
    for name in (name for name in columns if cells[name]):
        try:
            profile.append((name, columns[name].read(cells[name])))
        except ValueError as error:
            report.warn(PEOPLE_FILE, f"`{name}` {error} (until then it is unknown, and is asked for)", email)
    return Person(
        email=email,
        name=cells["name"],
        roles=_split_list(cells["roles"]),
        scopes=_split_list(cells["scopes"]),
        profile=tuple(profile),
        groups=_split_list(cells["groups"].lower()),
        language=language if language in LANGUAGES else None,
        slack_id=cells["slack_id"],
        teams_id=cells["teams_id"],
    )


def read_groups(text: str, report: IngestReport) -> dict[str, Group]:
    """By name. Rows of one group add up."""
    rows = read_csv(text, ["group"])
    cells: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    broken = {row.cells.get("group", "").lower() for row in rows if row.fault}
    for column in sorted({column for row in rows for column in row.cells} - set(_COLUMNS)):
        if OSA.distance(column, "roles") <= 2:
            report.error(GROUPS_FILE, f"rename the column `{column}` to `roles` ({_ROLES_UNKNOWN})")
            broken |= {row.cells.get("group", "").lower() for row in rows if row.cells.get(column)}
        else:
            report.warn(GROUPS_FILE, f"the column `{column}` is ignored; the columns are {', '.join(_COLUMNS)}")
    for row in rows:
        if row.fault or not row.cells.get("group"):
            report.error(GROUPS_FILE, row.fault or "the group has no name", f"line {row.line}")
        else:
            for column, cell in row.cells.items():
                cells[row.cells["group"].lower()][column] += f"|{cell}"
        for column, (shape, example) in _IDS.items():
            for wrong in (each for each in _split_list(row.cells.get(column, "")) if not shape.fullmatch(each)):
                report.warn(GROUPS_FILE, f"{wrong!r} is no {column} such as {example}; lists use |", f"line {row.line}")
    return {
        name: Group(
            name=name,
            roles=_split_list(cells[name]["roles"]),
            slack_ids=_split_list(cells[name]["slack_id"].upper()),
            entra_ids=_split_list(cells[name]["entra_id"].lower()),
            has_unknown_roles=name in broken,
        )
        for name in (*cells, *sorted(broken - {""}))
    }


def members(
    people: Mapping[str, Person], groups: Mapping[str, Group] | None, report: IngestReport
) -> dict[str, Person]:
    """The people with the roles of their groups. `groups` is None if their file cannot be read."""
    with_roles = {name: words(name) for name, each in (groups or {}).items() if each.roles}

    @cache
    def group(name: str) -> Group:
        if groups is None:
            return Group(name=name, has_unknown_roles=True)
        if name in groups:
            return groups[name]
        parts = [words(part) for part in re.split("[,;]", name)]
        alike = (each for each, own in with_roles.items() if any(_are_alike(part, own) for part in parts))
        if meant := next(alike, None):
            mend = f"correct it or, if it is another group, add it to {GROUPS_FILE}"
            report.error(PEOPLE_FILE, f"it resembles {meant}, which gives roles; {mend} ({_ROLES_UNKNOWN})", name)
        return Group(name=name, has_unknown_roles=bool(meant))

    return {email: with_groups(person, map(group, person.groups)) for email, person in people.items()}


def has_stray_groups(listing: Listing, report: IngestReport) -> bool:
    """Reports a table of groups and their roles under another name or in another place."""
    for path in sorted(path for path in listing.strays if ".csv" in path.lower()):
        with suppress(BadFile):
            if read_csv(decode(listing.strays[path]()), ["group", "roles"]):
                mend = f"make it the folder's {GROUPS_FILE}, or take it out of the knowledge folder"
                report.error(path, f"it gives groups their roles, but is not read; {mend} ({_ROLES_UNKNOWN})")
                return True
    return False


def _are_alike(one: list[str], other: list[str]) -> bool:
    return len(one) == len(other) and all(
        a == b or (a.isalpha() and len(a) >= _SLIP_FROM_LETTERS and OSA.distance(a, b) <= 1)
        for a, b in zip(one, other, strict=True)
    )
