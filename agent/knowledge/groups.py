"""groups.csv: the roles that a group gives, and which group of a directory it is."""

import re
from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict
from rapidfuzz.distance import OSA

from agent.knowledge.csv_files import read_csv
from agent.knowledge.listing import GROUPS_FILE
from agent.knowledge.people import Person, split_list
from agent.knowledge.report import Report

ROLES_UNKNOWN = "until then, members are asked for their role"

_COLUMNS = ("group", "roles", "slack_id", "entra_id")
_IDS = {
    "slack_id": (re.compile(r"S[A-Z0-9]*\d[A-Z0-9]*", re.IGNORECASE), "S0614TZR7"),
    "entra_id": (re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE), "a group's object id"),
}


class Group(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    roles: tuple[str, ...] = ()
    # A member of any of these is a member. Slack's are in upper case, Entra's in lower.
    slack_ids: tuple[str, ...] = ()
    entra_ids: tuple[str, ...] = ()
    # After a slip. A rule may forbid one of them what a member's other roles allow.
    has_unknown_roles: bool = False


def read_groups(text: str, report: Report) -> dict[str, Group]:
    """By name. Rows of one group add up."""
    rows = read_csv(text, ["group"])
    cells: dict[str, list[dict[str, str]]] = {}
    broken = {row.cells.get("group", "").lower() for row in rows if row.fault}
    for column in sorted({column for row in rows for column in row.cells} - set(_COLUMNS)):
        if OSA.distance(column, "roles") <= 2:
            report.error(GROUPS_FILE, f"rename the column `{column}` to `roles` ({ROLES_UNKNOWN})")
            broken |= {row.cells.get("group", "").lower() for row in rows if row.cells.get(column)}
        else:
            report.warn(GROUPS_FILE, f"the column `{column}` is ignored; the columns are {', '.join(_COLUMNS)}")
    for row in rows:
        if row.fault or not row.cells.get("group"):
            report.error(GROUPS_FILE, row.fault or "the group has no name", f"line {row.line}")
        else:
            cells.setdefault(row.cells["group"].lower(), []).append(row.cells)
        for column, (shape, example) in _IDS.items():
            for wrong in (each for each in split_list(row.cells.get(column, "")) if not shape.fullmatch(each)):
                report.warn(GROUPS_FILE, f"{wrong!r} is no {column} such as {example}; lists use |", f"line {row.line}")

    def joined(name: str, heading: str) -> str:
        return "|".join(row.get(heading, "") for row in cells.get(name, ()))

    return {
        name: Group(
            name=name,
            roles=split_list(joined(name, "roles")),
            slack_ids=split_list(joined(name, "slack_id").upper()),
            entra_ids=split_list(joined(name, "entra_id").lower()),
            has_unknown_roles=name in broken,
        )
        for name in (*cells, *sorted(broken - {""}))
    }


def with_groups(person: Person, groups: Iterable[Group]) -> Person:
    """The person as a member of these groups too, with the roles that they give."""
    joined = sorted(groups, key=lambda group: group.name)
    names = dict.fromkeys([*person.groups, *(group.name for group in joined)])
    roles = dict.fromkeys([*person.roles, *(role for group in joined for role in group.roles)])
    is_known = not any(group.has_unknown_roles for group in joined)
    return person.model_copy(update={"groups": tuple(names), "roles": tuple(roles) if is_known else ()})
