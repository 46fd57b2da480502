"""groups.csv: the roles that a group gives, and which group of a directory it is."""

import re

from rapidfuzz.distance import OSA

from agent.documents.csv_files import read_csv
from agent.documents.listing import GROUPS_FILE
from agent.documents.report import IngestReport
from agent.domain.people import Group
from agent.ingest.people_file import split_list

ROLES_UNKNOWN = "until then, members are asked for their role"

_COLUMNS = ("group", "roles", "slack_id", "entra_id")
_IDS = {
    "slack_id": (re.compile(r"S[A-Z0-9]*\d[A-Z0-9]*", re.IGNORECASE), "S0614TZR7"),
    "entra_id": (re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE), "a group's object id"),
}


def read_groups(text: str, report: IngestReport) -> dict[str, Group]:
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
