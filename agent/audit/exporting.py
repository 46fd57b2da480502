"""Records as the lines of a file."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Literal

from agent.audit.records import AuditRecord
from agent.stores.audit.filing import QUESTIONS

Format = Literal["jsonl", "csv"]

_COLUMNS = ("sequence", "recorded_at", "trace_id", "person", "outcome", "documents", "question", "answer", "verdict")
_COLUMNS_ON_THE_RECORD = ("reason", "summary", "withheld", "erased", "intact", "hash")
# Also after a semicolon, a tab or a line break: where a spreadsheet splits at those, quotes do not hold a cell.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def json_lines(records: Iterable[AuditRecord]) -> Iterator[str]:
    return (json.dumps(record.as_json(), ensure_ascii=False) + "\n" for record in records)


def csv_lines(records: Iterable[AuditRecord]) -> Iterator[str]:
    """With a byte order mark, without which Excel does not read UTF-8."""
    columns = (*_COLUMNS, *_COLUMNS_ON_THE_RECORD)
    yield "\ufeff" + ",".join(columns) + "\r\n"
    for record in records:
        cells, line = _cells(record), io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(_as_text(cells.get(name)) for name in columns)
        yield line.getvalue()


def _cells(record: AuditRecord) -> dict[str, object]:
    entry, cells = record.entry, record.as_json()
    is_question = entry.outcome in QUESTIONS
    return cells | {
        "documents": "|".join(entry.documents),
        "answer": cells.get("answer", {}).get("text") if is_question else None,
        "verdict": entry.verdict,
        "reason": entry.reason or cells.get("reason"),
        "summary": None if is_question else entry.summary,
        "withheld": "|".join(record.withheld),
    }


def _as_text(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
