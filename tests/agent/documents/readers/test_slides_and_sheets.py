import datetime

import openpyxl
import pptx
import pytest
from lxml import etree
from openpyxl.comments import Comment
from openpyxl.styles import Font
from pptx.oxml.ns import qn

from agent.documents.readers.cell_formats import displayed
from tests.support.documents import pieces, read, shown
from tests.support.office_files import saved


def slide(deck, title, body):
    added = deck.slides.add_slide(deck.slide_layouts[1])
    added.shapes.title.text, added.placeholders[1].text = title, body
    return added


def text_box(shapes, left, top, text):
    box = shapes.add_textbox(left * 10**5, top * 10**5, 10**6, 4 * 10**5)
    box.text = text
    return box


def test_a_slide_is_a_section_with_its_notes():
    deck = pptx.Presentation()
    first = slide(deck, "Loans", "Scan\nStamp")
    for each in first.placeholders[1].text_frame.paragraphs:
        etree.SubElement(each._p.get_or_add_pPr(), qn("a:buAutoNum"), type="arabicPeriod")
    first.notes_slide.notes_text_frame.text = "Maps are never stamped."
    slide(deck, "Draft", "Unapproved").element.set("show", "0")
    last = slide(deck, "Fees", "Cash")
    text_box(last.shapes, 200, 10, "Parked beside the slide")
    text_box(last.shapes, 10, 10, "Hidden").element[0][0].set("hidden", "1")
    document = read("a.pptx", saved(deck))
    assert [(p.section, each.slide, each.shown, each.bound) for p in document.passages for each in p.pieces] == [
        ("Loans", 1, "1. Scan", False),
        ("Loans", 1, "2. Stamp", True),
        ("Loans", 1, "Maps are never stamped.", True),
        ("Fees", 3, "• Cash", False),
    ]


def test_a_column_of_a_slide_is_read_under_its_own_caption():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_group_shape().shapes
    for left, top, text in ((40, 20, "Knives"), (10, 10, "Allowed"), (40, 10, "Forbidden"), (10, 20, "Pencils")):
        text_box(shapes, left, top, text)
    assert shown("a.pptx", saved(deck)) == ["Allowed", "Pencils", "Forbidden", "Knives"]


def test_a_workbook_reads_as_it_is_shown():
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.title = "Rates"
    for row in (
        ["Grade", "Secret", "Share", "From"],
        ["G4", "x", 0.5, None],
        ["G5", "x", 0.125, datetime.date(2031, 3, 1)],
        ["G6", "x", 0.9, "=D3"],
    ):
        sheet.append(row)
    sheet["C3"].number_format, sheet["C3"].comment, sheet["C4"].font = "0.0%", Comment("Low", "Ann"), Font(strike=True)
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[2].hidden = True
    for state in ("hidden", "veryHidden"):
        workbook.create_sheet(state).sheet_state = state
        workbook[state]["A1"] = "Salaries"
    document = read("a.xlsx", saved(workbook))
    assert [(each.sheet, each.shown) for each in pieces(document)] == [
        ("Rates", "Grade: G5; Share: 12.5%; From: 2031-03-01"),
        ("Rates", "Grade: G6"),
    ]
    assert document.passages[0].section == "Rates"
    assert document.warnings[0].startswith("1 of its formulas have no value")


def test_a_row_that_a_filter_hides_is_content_and_a_far_cell_costs_nothing():
    sheet = (workbook := openpyxl.Workbook()).active
    for row in (["Grade", "Days"], ["G4", 20], ["G5", 25]):
        sheet.append(row)
    sheet.auto_filter.ref, sheet.row_dimensions[2].hidden, sheet["XFD1048576"] = "A1:B3", True, "End"
    sheet.auto_filter.add_filter_column(0, ["G5"])
    assert shown("a.xlsx", saved(workbook)) == ["Grade: G4; Days: 20", "Grade: G5; Days: 25", "End"]


MOMENT = datetime.datetime(2031, 3, 4, 15, 7)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (25.0, "General", "25"),
        (0.075, "0%", "8%"),
        (2.675, "0.00", "2.68"),
        (1234.5, '"CHF" #,##0.00', "CHF 1,234.50"),
        (-1234.5, "#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", "-1,234.50 €"),
        (-3, '0 "days"', "-3 days"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "-"),
        (1500000, '0.0,, "m"', "1.5 m"),
        (42, "00000", "00042"),
        (311234567, "000 000 00 00", "031 123 45 67"),
        (1.5, "# ?/?", "1.5"),
        (12000.0, "0.00E+00", "12000"),
        (7, ";;;", ""),
        (True, "General", "TRUE"),
        (MOMENT, "mm-dd-yy", "2031-03-04"),
        (MOMENT, "dd/mm/yyyy\\ hh:mm;@", "04/03/2031 15:07"),
        (MOMENT, "[$-409]dddd, d mmm yy h:mm AM/PM", "Tuesday, 4 Mar 31 3:07 PM"),
        (datetime.time(8, 5), "h:mm", "8:05"),
        (datetime.timedelta(hours=42, minutes=30), "[h]:mm", "42:30"),
    ],
)
def test_a_value_reads_as_its_format_displays_it(value, number_format, text):
    assert displayed(value, number_format, "en").strip() == text


def test_a_german_workbook_gets_no_comma_between_thousands():
    assert (displayed(1500, "#,##0", "de"), displayed(MOMENT, "d. mmmm", "de")) == ("1'500", "4. März")
