"""One table reads the same in every format."""

import csv
import io
from itertools import product

import docx
import openpyxl
import pptx
import pytest

from tests.support.documents import shown
from tests.support.office_files import saved
from tests.support.pdfs import Sheet, pdf

# `<` belongs to the cell on its left, and `^` to the one above.
TABLES = {
    "equal values": (
        [["Grade", "UK", "US"], ["G5", "25", "25"], ["G6", "", "20"]],
        ["Grade: G5; UK: 25; US: 25", "Grade: G6; US: 20"],
    ),
    "years as headings": ([["Site", "2030", "2031"], ["Bern", "4", "5"]], ["Site: Bern; 2030: 4; 2031: 5"]),
    "no header": ([["Limit", "500"], ["Days", "14"], ["Fee", "none"]], ["Limit; 500", "Days; 14", "Fee; none"]),
    "two header rows, not merged": (
        [["Grade", "Leave", ""], ["", "UK", "US"], ["G5", "25", "20"]],
        ["Grade: G5; Leave › UK: 25; Leave › US: 20"],
    ),
}
MERGED = {
    "two header rows": (
        [["Grade", "Leave", "<"], ["^", "UK", "US"], ["G5", "25", "<"], ["^", "26", "27"]],
        ["Grade: G5; Leave › UK: 25; Leave › US: 25", "Grade: G5; Leave › UK: 26; Leave › US: 27"],
    ),
    "groups and a note": (
        [["Grade", "UK", "US"], ["Interns", "<", "<"], ["G1", "20", "10"], ["Not in August.", "<", "<"]],
        ["Interns", "Interns › Grade: G1; UK: 20; US: 10", "Not in August."],
    ),
}


def cells(rows):
    """Each with its text, and its first and last row and column."""
    for top, left in product(range(len(rows)), range(len(rows[0]))):
        if rows[top][left] not in ("<", "^"):
            right = next(at for at, text in enumerate([*rows[top], ""]) if at > left and text != "<") - 1
            bottom = next(at for at, row in enumerate([*rows, [""] * 9]) if at > top and row[left] != "^") - 1
            yield rows[top][left], (top, left), (bottom, right)


def filled(table, rows):
    for text, first, last in cells(rows):
        if first != last:
            table.cell(*first).merge(table.cell(*last))
        table.cell(*first).text = text


def as_docx(rows):
    filled((document := docx.Document()).add_table(len(rows), len(rows[0])), rows)
    return saved(document)


def as_pptx(rows):
    deck = pptx.Presentation()
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(len(rows), len(rows[0]), 0, 0, 999, 999).table
    table.first_row = False
    filled(table, rows)
    return saved(deck)


def as_xlsx(rows):
    sheet = (workbook := openpyxl.Workbook()).active
    for text, (top, left), (bottom, right) in cells(rows):
        sheet.cell(top + 3, left + 2, int(text) if text.isdigit() else text or None)
        sheet.merge_cells(None, top + 3, left + 2, bottom + 3, right + 2)
    return saved(workbook)


def as_html(rows):
    lines = [""] * len(rows)
    for text, (top, left), (bottom, right) in cells(rows):
        lines[top] += f"<td rowspan={bottom - top + 1} colspan={right - left + 1}>{text}</td>"
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def as_csv(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


WITH_MERGES = {
    "a.docx": as_docx,
    "a.pptx": as_pptx,
    "a.xlsx": as_xlsx,
    "a.html": as_html,
    "ruled.pdf": lambda rows: pdf(Sheet().table(200, rows)),
}
WRITERS = WITH_MERGES | {
    "unruled.pdf": lambda rows: pdf(Sheet().table(200, rows, ruled=False)),
    "a.csv": as_csv,
    "a.txt": lambda rows: "\n".join(map("\t".join, rows)),
}


@pytest.mark.parametrize(("name", "case"), [*product(WRITERS, TABLES), *product(WITH_MERGES, MERGED)])
def test_a_row_keeps_its_headings(name, case):
    rows, expected = (TABLES | MERGED)[case]
    assert shown(name, WRITERS[name](rows)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Grade;UK;US\r\nG5;25,5;25\r\n".encode("utf-8-sig"),
        'Grade, UK, US\n\n,,\nG5, "25,5", 25\n',
        "Grade\tUK\tUS\rG5\t25,5\t25\r".encode("utf-16"),
        "sep=;\nGrade;UK;US;;\nG5;25,5;25;;",
        "Leave, in days;;\n;;\nGrade;UK;US\nG5;25,5;25",
        "Grade;;UK;US\nG5;;25,5;25",
    ],
)
def test_a_csv_file_reads_the_same_however_it_was_saved(content):
    assert [text for text in shown("a.csv", content) if "days" not in text] == ["Grade: G5; UK: 25,5; US: 25"]


def test_a_sheet_with_several_tables_gives_each_its_own_headings():
    text = "Grade,Days,,Site,Floor\nG5,25,,Bern,2\nG6,26,,,\n\nFees\nItem,Price\nCard,5\n\nLocker,9\n"
    assert shown("a.csv", text) == [
        "Grade: G5; Days: 25",
        "Grade: G6; Days: 26",
        "Site: Bern; Floor: 2",
        "Fees",
        "Item: Card; Price: 5",
        "Item: Locker; Price: 9",
    ]


def test_two_columns_of_words_have_a_header_only_if_it_stands_out():
    table = "<table><tr><td>{0}Owner{1}</td><td>{0}Desk{1}</td></tr><tr><td>Ann</td><td>North</td></tr></table>"
    assert shown("a.html", table.format("", "")) == ["Owner; Desk", "Ann; North"]
    assert shown("a.html", table.format("<b>", "</b>")) == ["Owner: Ann; Desk: North"]


def test_a_header_s_first_row_may_leave_columns_to_its_second():
    assert shown("a.csv", "Staff,Leave,\nGrade,UK,US\nG5,25,20") == ["Staff › Grade: G5; Leave › UK: 25; US: 20"]


def test_words_over_an_empty_column_are_not_lost():
    assert shown("a.csv", "Grade,Days,Signature\nG5,25,") == ["Grade | Days | Signature", "Grade: G5; Days: 25"]


def test_in_a_table_that_stands_out_all_over_a_row_of_data_is_no_further_header():
    rows = "<tr><th>Role<th colspan=2>Lends" + "".join(
        f"<tr><td><b>{role}</b><td><b>books</b><td><b>{other}</b>"
        for role, other in [("Clerk", "maps"), ("Chief", "all")]
    )
    assert shown("a.html", f"<table>{rows}</table>") == [
        "Role: Clerk; Lends: books; Lends: maps",
        "Role: Chief; Lends: books; Lends: all",
    ]
