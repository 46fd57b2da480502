import datetime

import pytest

from tests.support.documents import outlined, pieces, read, shown
from tests.support.pdfs import HEIGHT, Sheet, pdf, screenshot

LEFT = """Clerks may lend the books of the main
hall to every reader who shows a valid
card at the desk, unless the reader has"""
RIGHT = """an unpaid fee of more than ten francs.
The chief may lend the maps as well, if
the reader leaves a deposit for them."""


def test_headings_steps_and_boxes_stay_units():
    sheet = Sheet().text(70, 160, "Loans", 20).text(70, 200, "1 Desk", 14).text(70, 225, "Do this for each book:")
    sheet.text(70, 245, "1.").text(90, 245, "Scan the card, and wait until the lamp is green.\nThen take it out.")
    sheet.text(70, 269, "2.").text(90, 269, "Stamp the book.")
    sheet.shade(65, 285, 500, 305).text(70, 299, "Never stamp maps.")
    sheet.text(70, 340, "1.1 Fees", font="bold").text(70, 360, "•").text(85, 360, "Cash")
    sheet.text(70, 390, "SET fee = 5 . 0\nEND", font="code")
    document = read("a.pdf", pdf(sheet, info="/ModDate(D:20310504120000Z)"))
    assert (document.title, document.date) == ("Loans", datetime.date(2031, 5, 4))
    assert outlined(document) == [
        ("1 Desk", "text", "Do this for each book:"),
        ("1 Desk", "item", "1. Scan the card, and wait until the lamp is green. Then take it out."),
        ("1 Desk", "item", "2. Stamp the book."),
        ("1 Desk", "warning", "Never stamp maps."),
        ("1 Desk › 1.1 Fees", "item", "• Cash"),
        ("1 Desk › 1.1 Fees", "text", "SET fee = 5 . 0 END"),
    ]


@pytest.mark.parametrize("offset", [0, 5])
def test_two_columns_are_read_one_after_the_other(offset):
    sheet = Sheet()
    for row, (left, right) in enumerate(zip(LEFT.split("\n"), RIGHT.split("\n"), strict=True)):
        sheet.text(70, 200 + 12 * row, left).text(265, 200 + 12 * row + offset, right)
    sheet.text(70, 170, "A line that runs across both of the columns beneath it comes before either of them.")
    assert " ".join(shown("a.pdf", pdf(sheet))[1:]) == f"{LEFT} {RIGHT}".replace("\n", " ")


def test_running_lines_go_and_a_sentence_runs_over_the_page():
    bodies = (LEFT, RIGHT, "Fees are paid in cash.")
    sheets = [
        Sheet().text(70, 40, "Library rules").text(450, 40, "Version 3").text(70, 300, body).text(70, 800, f"Page {n}")
        for n, body in enumerate(bodies, start=1)
    ]
    assert [(piece.page, piece.shown[:13], piece.shown[-7:]) for piece in pieces(read("a.pdf", pdf(*sheets)))] == [
        (1, "Clerks may le", "francs."),
        (2, "The chief may", "r them."),
        (3, "Fees are paid", "n cash."),
    ]


def test_lines_that_differ_in_their_numbers_are_no_running_header():
    sheets = (Sheet().text(70, 60, f"The limit is {n}.").text(70, 300, f"Form {n} applies.") for n in (500, 300, 900))
    assert shown("a.pdf", pdf(*sheets))[::2] == ["The limit is 500.", "The limit is 300.", "The limit is 900."]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        ("Es gilt die Verord-\nnung.", "Es gilt die Verordnung."),
        ("Es gilt am Ein-\nund Ausgang.", "Es gilt am Ein- und Ausgang."),
        ("Es gilt das IT-\nReglement.", "Es gilt das IT-Reglement."),
        ("A part-time clerk is on part-\ntime pay.", "A part-time clerk is on part-time pay."),
        ("It shows the code LIB-\n101.", "It shows the code LIB-101."),
        ("Die Regel gilt in allen Häusern ab\n1. Mai.", "Die Regel gilt in allen Häusern ab 1. Mai."),
    ],
)
def test_lines_are_joined(lines, joined):
    assert shown("a.pdf", pdf(Sheet().text(70, 300, lines))) == [joined]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_keeps_its_headings_on_the_next_page(ruled, repeats_header):
    header = [["Grade", "UK", "US"]]
    first = Sheet().table(700, [*header, ["G4", "20", "10"]], ruled)
    second = Sheet().table(60, [*header * repeats_header, ["G5", "25", "25"], ["G6", "30", "26"]], ruled)
    assert [(piece.page, piece.shown) for piece in pieces(read("a.pdf", pdf(first, second)))] == [
        (1, "Grade: G4; UK: 20; US: 10"),
        (2, "Grade: G5; UK: 25; US: 25"),
        (2, "Grade: G6; UK: 30; US: 26"),
    ]


def test_a_row_that_the_page_cuts_in_two_is_one_row():
    first = Sheet().table(700, [["Grade", "Days", "Note"], ["G4", "20", "Only with a"]])
    second = Sheet().table(60, [["", "", "signed form"], ["G5", "25", ""]])
    assert shown("a.pdf", pdf(first, second)) == [
        "Grade: G4; Days: 20; Note: Only with a signed form",
        "Grade: G5; Days: 25",
    ]


def test_a_striped_row_is_no_header():
    sheet = Sheet().shade(70, 200, 430, 220).shade(70, 240, 430, 260)
    rows = [["G4", "20", "10"], ["G5", "25", "25"], ["G6", "30", "26"], ["G7", "35", "27"]]
    assert shown("a.pdf", pdf(sheet.table(200, rows))) == list(map("; ".join, rows))


def test_a_form_s_frame_around_the_page_is_no_table():
    sheet = (
        Sheet().table(30, [["Library", "Form 7"]], left=50, width=250).text(70, 300, LEFT + "\nfees.\n\nThat is all.")
    )
    sheet.line(50, 50, 50, 800).line(550, 50, 550, 800).line(50, 800, 550, 800)
    assert [piece.kind for piece in pieces(read("a.pdf", pdf(sheet)))] == ["text"] * 3


def test_a_footnote_follows_the_sentence_that_refers_to_it():
    sheet = (
        Sheet().text(70, 300, "The limit is 500").text(137, 296, "1", 6).text(70, 330, "Fees are paid in cash here.")
    )
    sheet.text(70, 650, "1 Not for maps.", 8)
    assert [(piece.shown, piece.bound) for piece in pieces(read("a.pdf", pdf(sheet)))] == [
        ("The limit is 500[1]", False),
        ("[1] Not for maps.", True),
        ("Fees are paid in cash here.", False),
    ]


def test_what_the_page_does_not_show_is_no_content():
    sheet = Sheet("/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents(A comment)>>]").text(70, 200, "Shown.")
    sheet.text(70, 230, "Struck").line(70, 227, 99, 227).text(70, 260, "White", grey=1).text(700, 290, "Beside")
    sheet.text(70, 320, "Blacked out").shade(68, 310, 130, 324, grey=0).text(150, 600, "DRAFT", 60, turn=".7 .7 -.7 .7")
    sheet.text(70, 380, "Underlined.").line(70, 382, 121, 382)
    sheet.shade(68, 400, 130, 414, grey=0).text(70, 410, "Inverted.", grey=1)
    sheet.shade(60, 425, 140, 450, grey=0).shade(68, 430, 130, 444, grey=1).text(70, 440, "On a label.")
    assert shown("a.pdf", pdf(sheet)) == ["Shown.", "Underlined.", "Inverted.", "On a label."]


def test_the_invisible_text_of_a_scan_is_not_read_under_a_black_bar():
    scan = Sheet().image(60, 180, 380, 380, screenshot(" "))
    for y, text in ((200, "Shown."), (260, "Blacked out.")):
        scan.raw(f"BT 3 Tr /plain 10 Tf 70 {HEIGHT - y} Td ({text}) Tj ET")
    assert shown("a.pdf", pdf(scan.shade(68, 250, 130, 264, grey=0))) == ["Shown."]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_page_reads_the_same(rotation):
    sheet = Sheet(f"/Rotate {rotation}").table(200, [["Grade", "UK", "US"], ["G5", "25", "20"]])
    assert shown("a.pdf", pdf(sheet)) == ["Grade: G5; UK: 25; US: 20"]


def test_a_table_of_contents_goes_and_a_price_list_with_the_same_dots_stays():
    dots = " ." * 30
    contents = Sheet().text(70, 200, "Contents", 14).text(70, 230, f"1 Loans{dots} 2\n2 Fees{dots} 2")
    body = Sheet().text(70, 200, "1 Loans", 14).text(70, 230, "Clerks lend books.").text(70, 270, "2 Fees", 14)
    body.text(70, 300, f"Late return{dots} 5\nLost card{dots} 20")
    assert outlined(read("a.pdf", pdf(contents, body))) == [
        ("1 Loans", "text", "Clerks lend books."),
        ("2 Fees", "text", "Late return … 5"),
        ("2 Fees", "text", "Lost card … 20"),
    ]
