import datetime

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls

from tests.support.documents import outlined, pieces, read, shown
from tests.support.office_files import paragraph, run, saved, word

LEVEL = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
NUMBERING = f"""
<w:abstractNum w:abstractNumId="90">{LEVEL.format(0, "decimal", "%1.")}{LEVEL.format(1, "lowerLetter", "%2)")}
  </w:abstractNum>
<w:abstractNum w:abstractNumId="91">{LEVEL.format(0, "upperRoman", "Art. %1")}{LEVEL.format(1, "decimal", "(%2)")}
  </w:abstractNum>
<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>
<w:num w:numId="91"><w:abstractNumId w:val="91"/></w:num>
<w:num w:numId="92"><w:abstractNumId w:val="90"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>"""


def numbered(content, number=90, level=0, more=""):
    return paragraph(content, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>{more}')


def test_headings_steps_and_boxes_stay_units():
    document = docx.Document()
    document.core_properties.modified = datetime.datetime(2031, 5, 4)
    document.sections[0].header.paragraphs[0].text = "Internal"
    document.add_heading("Loans", 0)
    document.add_heading("Desk", 1)
    document.add_paragraph("Scan the card. Wait for the beep.", "List Number")
    document.add_paragraph("Stamp the book.", "List Number")
    document.add_table(1, 1).cell(0, 0).text = "Never stamp maps."
    document.add_heading("Fees", 2)
    document.add_paragraph("Cash", "List Bullet")
    document.add_paragraph("Achtung: no coins.")
    result = read("a.docx", saved(document))
    assert (result.title, result.date) == ("Loans", datetime.date(2031, 5, 4))
    assert outlined(result) == [
        ("Desk", "item", "1. Scan the card. Wait for the beep."),
        ("Desk", "item", "2. Stamp the book."),
        ("Desk", "warning", "Never stamp maps."),
        ("Desk › Fees", "item", "• Cash"),
        ("Desk › Fees", "warning", "Achtung: no coins."),
    ]


def test_automatic_numbers_are_counted_as_word_does():
    body = [numbered("A"), numbered("B", level=1), numbered("C", level=1), paragraph("Then."), numbered("D")]
    body += [numbered(f"<w:del>{run('gone')}</w:del>", more="<w:rPr><w:del/></w:rPr>"), numbered("E")]
    body += [numbered("F", level=1), numbered("G", 92), numbered("H", 92), numbered("I", 91, 1), numbered("J", 91)]
    assert shown("a.docx", saved(word("".join(body), NUMBERING))) == (
        ["1. A", "a) B", "b) C", "Then.", "2. D", "3. E", "a) F", "1. G", "2. H", "(1) I", "Art. II J"]
    )


def test_only_what_the_accepted_document_shows_is_content():
    changes = f"<w:del><w:r><w:delText>500</w:delText></w:r></w:del><w:ins>{run('300')}</w:ins>"
    unseen = f"<w:moveFrom>{run('moved')}</w:moveFrom>{run('hidden', '<w:vanish/>')}{run('old', '<w:strike/>')}"
    code = "<w:r><w:instrText>MERGEFIELD secret</w:instrText></w:r>"
    row = "<w:tr><w:trPr>{}</w:trPr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>"
    rows = row.format("<w:del/>", paragraph("Old"), paragraph("9")) + row.format("", paragraph("New"), paragraph("7"))
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{paragraph('Click')}</w:sdtContent></w:sdt>"
    control = f"<w:sdt><w:sdtContent>{paragraph('Filled in.')}</w:sdtContent></w:sdt>"
    document = word(paragraph(run("The limit is ") + changes + unseen + code + run(".")) + prompt + control)
    document.element.body.insert(3, word(f"<w:tbl>{rows}</w:tbl>").element.body[0])
    document.add_comment(document.paragraphs[0].runs[0], "Should be 900.")
    assert shown("a.docx", saved(document)) == ["The limit is 300.", "Filled in.", "New; 7"]


def test_a_footnote_and_a_text_box_stay_with_their_paragraph():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('Ask first.')}</w:txbxContent></w:pict></w:r>"
    note = '<w:r><w:footnoteReference w:id="5"/></w:r>'
    document = word(paragraph(run("Clerks may spend 500") + note + run(". They keep the receipt.") + box))
    notes = f'<w:footnotes {nsdecls("w")}><w:footnote w:id="5">{paragraph("Not on maps.")}</w:footnote></w:footnotes>'
    stored = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode())
    document.part.relate_to(stored, RELATIONSHIP_TYPE.FOOTNOTES)
    assert [(piece.shown, piece.bound) for piece in pieces(read("a.docx", saved(document)))] == [
        ("Clerks may spend 500[1].", False),
        ("They keep the receipt.", True),
        ("[1] Not on maps.", True),
        ("Ask first.", True),
    ]


def test_ticks_and_raised_digits_keep_their_meaning():
    up = '<w:vertAlign w:val="superscript"/>'
    ticks = '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>' + run("û", '<w:rFonts w:ascii="Wingdings"/>')
    body = paragraph(ticks + run(" 20 m") + run("2", up) + run(" cost 500") + run("3", up))
    assert shown("a.docx", saved(word(body))) == ["✓✗ 20 m² cost 500[3]"]


def test_bold_lines_are_the_headings_where_no_style_is_used():
    body = "".join(paragraph(run(head, "<w:b/>")) + paragraph("Some text.") for head in ("Loans", "Fees"))
    result = read("docs/desk_rules.docx", saved(word(body)))
    assert [passage.heading for passage in result.passages] == ["desk rules › Loans", "desk rules › Fees"]
