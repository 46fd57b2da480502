"""Words an answer of several rows: what they were chosen by, then each row, then the table's notes."""

from agent.drafting.draft import Draft, Writer
from agent.drafting.wording import inert
from agent.retrieval.row_selection import Criterion, RowSelection

_SIGNS = {">=": "≥", "<=": "≤"}


def describe_rows(writer: Writer, selection: RowSelection) -> Draft:
    table, criteria = selection.table, [_criterion(writer, each) for each in selection.criteria]
    counts = {"count": len(selection.rows), "total": len(table.rows)}
    writer.given += [*map(str, counts.values()), *criteria]
    name = writer.quoted(table.passage.heading or table.passage.document)
    if criteria:
        lead = writer.say("matching_rows", table=name, criteria=writer.join(criteria), **counts)
    else:
        lead = writer.say("all_rows", table=name, **counts)
    quoted = [*(row.window for row in selection.rows), *table.notes]
    quotes = [writer.quote(each, place="") for each in sorted(quoted, key=lambda w: w.place)]
    blanks = {each.column: each.blanks for each in selection.criteria if each.blanks}
    writer.given += map(str, blanks.values())
    gaps = (writer.say("blank_rows", column=writer.quoted(column), count=count) for column, count in blanks.items())
    return writer.finish([lead, *quotes, *gaps])


def _criterion(writer: Writer, criterion: Criterion) -> str:
    column, test, value = criterion.column, criterion.test, criterion.value
    if not value:
        return writer.say(f"rows_{test}", column=writer.quoted(column))
    return f"{writer.quoted(column)} {_SIGNS.get(test, test)} {inert(value)}" if column else writer.quoted(value)
