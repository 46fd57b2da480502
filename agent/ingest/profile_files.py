"""Reads which columns of a profile the facts need, and profiles.csv: which fields of a directory give them."""

import re
from collections.abc import Iterable, Mapping

from agent.documents.csv_files import Row, read_csv
from agent.documents.listing import PROFILES_FILE
from agent.documents.report import IngestReport
from agent.domain.people import ProfileField
from agent.domain.written_facts import FactRecord
from agent.language.words import fold
from graph_schema import service_desk as desk
from graph_schema.typed_properties import column_name, read_unit

_COLUMNS = ("gives", "value", "entra_field", "slack_field")
_FIELDS = {
    "entra_field": (re.compile(r"[A-Za-z]\w*(\.\w+)?", re.ASCII), "officeLocation"),
    "slack_field": (re.compile(r"Xf[A-Z0-9]+|[a-z_]+"), "Xf06054AAA or title"),
}


def profile_units(records: Iterable[FactRecord]) -> dict[str, str]:
    """The columns that a Quantity names as its `profile`, each with its unit."""
    units = {}
    for record in (each for each in records if each.is_entity and each.text("type") == desk.QUANTITY):
        fields = {name.casefold(): record.text(name) for name in record.fields}
        if fields.get("profile") and (unit := read_unit(fields.get("unit"))):
            units[column_name(fields["profile"])] = unit
    return units


def read_profile_fields(text: str, units: Mapping[str, str], report: IngestReport) -> list[ProfileField]:
    """A bad row gives nothing, so those whom it concerns are asked."""
    rows, fields = read_csv(text, ["gives"]), []
    for column in sorted({column for row in rows for column in row.cells} - set(_COLUMNS)):
        report.warn(PROFILES_FILE, f"the column `{column}` is ignored; the columns are {', '.join(_COLUMNS)}")
    for row in rows:
        try:
            fields.append(_field(row, units))
        except ValueError as error:
            report.error(PROFILES_FILE, str(error), f"line {row.line}")
    return fields


def _field(row: Row, units: Mapping[str, str]) -> ProfileField:
    gives, names = row.cells.get("gives", ""), {each: row.cells.get(each, "") for each in _FIELDS}
    if row.fault or not (gives and any(names.values())):
        raise ValueError(row.fault or "it needs `gives`, and an `entra_field` or a `slack_field`")
    for column, (shape, example) in _FIELDS.items():
        if names[column] and not shape.fullmatch(names[column]):
            raise ValueError(f"{names[column]!r} is no {column} such as {example}")
    values = tuple(filter(None, (fold(each).strip() for each in row.cells.get("value", "").split("|"))))
    if values:
        return ProfileField(gives=gives, values=values, **names)
    if (column := column_name(gives)) not in units:
        raise ValueError(f"no Quantity has `profile: {column}`; for a scope, fill in `value`")
    return ProfileField(gives=column, unit=units[column], **names)
