"""CSV as spreadsheets save it: any usual separator, a title above the header, empty rows, any header case."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from agent.documents.report import BadFile
from agent.language.words import clean

_HEADER_WITHIN_LINES = 20


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    fault: str | None


def read_csv(text: str, required: Sequence[str]) -> list[Row]:
    separator, start, header = _find_header(text, required)
    if repeated := {name for name in header if name and header.count(name) > 1}:
        raise BadFile(f"the column `{min(repeated)}` stands twice")
    rows = []
    for line, cells in csv_rows(text, separator, start):
        if any(cells) and _as_header(cells) != header:
            unnamed = [cell for i, cell in enumerate(cells) if cell and (i >= len(header) or not header[i])]
            fault = f"the value {unnamed[0]!r} has no column heading" if unnamed else None
            rows.append(Row(line, {name: cell for name, cell in zip(header, cells, strict=False) if name}, fault))
    return rows


def _find_header(text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    for number, line in enumerate(islice(io.StringIO(text, newline=None), _HEADER_WITHIN_LINES), start=1):
        for separator in ",;\t":
            header = _as_header(next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), []))
            if set(required) <= set(header):
                return separator, number, header
    raise BadFile(f"no header row with the column{'s' * (len(required) > 1)} {', '.join(required)}")


def _as_header(cells: Sequence[str]) -> list[str]:
    return [clean(cell).casefold().replace("e-mail", "email").replace(" ", "_").replace("-", "_") for cell in cells]


def csv_rows(text: str, separator: str, start: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The rows after line `start`, each with the number of its last line."""
    lines = islice(io.StringIO(text, newline=None), start, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield start + reader.line_num, [clean(cell) for cell in cells]
    except csv.Error as error:
        raise BadFile(f"not valid CSV at line {start + reader.line_num}: {error}; check the quotation marks") from None
