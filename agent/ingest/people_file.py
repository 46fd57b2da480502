"""people.csv: who the askers are."""

import re
from collections import defaultdict

from agent.documents.csv_files import Row, read_csv
from agent.documents.listing import PEOPLE_FILE
from agent.documents.report import IngestReport
from agent.domain.people import Person
from agent.language.words import LANGUAGES


def read_people(text: str, report: IngestReport) -> dict[str, Person]:
    """By email. A person whose row is bad or ambiguous is left out, and so may read nothing."""
    rows = read_csv(text, ["email"])
    for column in sorted({column for row in rows for column in row.cells} - Person.model_fields.keys()):
        report.warn(PEOPLE_FILE, f"the column `{column}` is ignored; the columns are {', '.join(Person.model_fields)}")
    versions: dict[str, dict[Person, int]] = defaultdict(dict)
    for row in rows:
        email = row.cells.get("email", "").lower()
        if row.fault or not re.fullmatch(r"[^@\s<>,;]{1,200}@[^@\s<>,;]{1,200}", email):
            report.error(PEOPLE_FILE, row.fault or f"{email!r} is not an email address", f"line {row.line}")
        else:
            versions[email].setdefault(_person(email, row, report), row.line)
    for email, lines in versions.items():
        if len(lines) > 1:
            report.error(PEOPLE_FILE, f"lines {' and '.join(map(str, lines.values()))} differ; keep one", email)
    return {email: next(iter(lines)) for email, lines in versions.items() if len(lines) == 1}


def split_list(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.strip() for item in cell.split("|") if item.strip()))


def _person(email: str, row: Row, report: IngestReport) -> Person:
    cells = defaultdict(str, row.cells)
    language = re.split("[-_]", cells["language"].lower())[0]
    if language and language not in LANGUAGES:
        report.warn(PEOPLE_FILE, f"language {language!r} is not one of {', '.join(LANGUAGES)} and is ignored", email)
    if re.search("[,;]", cells["groups"]):
        report.warn(PEOPLE_FILE, f"a group's name holds a comma or semicolon; lists use |: {cells['groups']}", email)
    return Person(
        email=email,
        name=cells["name"],
        roles=split_list(cells["roles"]),
        groups=split_list(cells["groups"].lower()),
        language=language if language in LANGUAGES else None,
        slack_id=cells["slack_id"],
        teams_id=cells["teams_id"],
    )
