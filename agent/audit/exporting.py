"""Records as the lines of a file."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from agent.audit.records import AuditRecord
from agent.stores.audit.filing import QUESTIONS

Format = Literal["jsonl", "csv"]

_COLUMNS = ["sequence", "recorded_at", "trace_id", "person", "outcome", "documents", "question", "answer", "verdict"]
_COLUMNS += ["reason", "summary", "withheld", "erased", "intact", "hash"]
# Also after a semicolon, a tab or a line break: where a spreadsheet splits at those, quotes do not hold a cell.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def lines(records: Iterable[AuditRecord], format: Format) -> Iterator[str]:
    if format == "jsonl":
        return (json.dumps(record.as_json(), ensure_ascii=False) + "\n" for record in records)
    # With a byte order mark, without which Excel does not read UTF-8.
    return chain(["\ufeff" + ",".join(_COLUMNS) + "\r\n"], map(_csv_line, records))


def _csv_line(record: AuditRecord) -> str:
    entry, cells, line = record.entry, record.as_json(), io.StringIO()
    is_question = entry.outcome in QUESTIONS
    cells |= {
        "documents": "|".join(entry.documents),
        "answer": cells.get("answer", {}).get("text") if is_question else None,
        "verdict": entry.verdict,
        "reason": entry.reason or cells.get("reason"),
        "summary": None if is_question else entry.summary,
        "withheld": "|".join(record.withheld),
    }
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(_as_text(cells.get(name)) for name in _COLUMNS)
    return line.getvalue()


def _as_text(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
