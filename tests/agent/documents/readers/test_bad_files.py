import io
import random
import struct
import zlib
from contextlib import suppress

import docx
import openpyxl
import pptx
import pytest

from agent.documents.readers import limits
from agent.documents.report import BadFile
from tests.support.documents import read
from tests.support.folders import Folder
from tests.support.office_files import paragraph, part, saved, with_parts, word
from tests.support.pdfs import Sheet, pdf, screenshot

pytestmark = [pytest.mark.usefixtures("no_ocr"), pytest.mark.filterwarnings("ignore:Image size")]

DOCX, XLSX = saved(word(paragraph("The limit is 500."))), saved(openpyxl.Workbook())
PDF = pdf(Sheet().text(70, 100, "The limit is 500.").table(200, [["Grade", "UK"], ["G5", "25"]]))
PNG = screenshot("Text")
COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
ENCRYPTION = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
SHEET = "xl/worksheets/sheet1.xml"


def png_of(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def declaring(size, name):
    """An archive whose directory gives this size for a part."""
    data = bytearray(with_parts(DOCX, {name: b"0"}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(data)


def merged(area):
    markup = part(XLSX, SHEET).replace(
        "<pageMargins", f'<mergeCells><mergeCell ref="{area}"/></mergeCells><pageMargins'
    )
    return with_parts(XLSX, {SHEET: markup})


def with_body(body):
    markup = part(DOCX, "word/document.xml").replace("<w:body>", f"<w:body>{body}")
    return with_parts(DOCX, {"word/document.xml": markup})


def inflating():
    packer = zlib.compressobj()
    start = packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)
    more = packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return PDF.replace(b"xref\n0", b"99 0 obj <<>> stream\n" + start + more * 500 + b"\nendstream endobj\nxref\n0")


WIDE_CELL = '<w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr><w:p/></w:tc>'
CASES = {
    "empty.pdf": (lambda: b"", "it is empty"),
    "blank.txt": (lambda: b" \r\n", "it is empty"),
    "cut.docx": (lambda: DOCX[:2000], "damaged, or not DOCX"),
    "cut.pdf": (lambda: PDF[:40], "damaged, or not PDF"),
    "cut.png": (lambda: PNG[:200], "damaged, or not a PNG"),
    "misnamed.pptx": (lambda: DOCX, "damaged, or not PPTX"),
    "misnamed.txt": (lambda: PNG, "not a text file"),
    "open quote.csv": (lambda: b'a,b\n"1,2\n3,4', "not valid CSV at line 3"),
    "locked.pdf": (lambda: pdf(Sheet(), trailer=ENCRYPTION), "encrypted"),
    "locked.xlsx": (lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), "it is encrypted"),
    "old.docx": (lambda: COMPOUND, "Office 97"),
    "long.md": (lambda: b"a" * (limits.MAX_TEXT_BYTES + 1), "limit of 10 MB"),
    "media.docx": (lambda: declaring(2**30, "word/media/a.bin"), "unpacked, it is larger"),
    "markup.docx": (lambda: declaring(2**27, "word/a.xml"), "unpacked, its text is larger"),
    "inflating.pdf": (inflating, "unpacked, it is larger"),
    "long.pdf": (lambda: pdf(*[Sheet()] * (limits.MAX_PAGES + 1)), "limit of 2,000 pages"),
    "large.png": (lambda: png_of(10_000, 10_000), "limit of 50,000,000 pixels"),
    "huge.png": (lambda: png_of(100_000, 100_000), "limit of 50,000,000 pixels"),
    "merged.xlsx": (lambda: merged("A1:XFD1048576"), "merged cells"),
    "wide.docx": (lambda: with_body(f"<w:tbl><w:tr>{WIDE_CELL * 2}</w:tr></w:tbl>"), "250,000 cells"),
    "spans.html": (lambda: "<table>" + "<tr><td colspan=100 rowspan=100>x" * 200, "250,000 cells"),
    "nested.docx": (lambda: with_body("<w:sdt>" * 3000 + "</w:sdt>" * 3000), "nested too deeply"),
    "wide.csv": (lambda: "x,," * 5000 + "\n" + "1,," * 5000, "1,000 columns"),
    "a.exe": (lambda: b"MZ", "not supported"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_bad_file_is_refused_with_its_cause(name):
    content, cause = CASES[name]
    with pytest.raises(BadFile, match=cause):
        read(name, content())


def test_a_word_file_cannot_pull_in_another_file(tmp_path):
    (tmp_path / "other").write_text("Salaries")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]><w:document'
    markup = part(DOCX, "word/document.xml").replace("<w:document", entity).replace("500.", "500.&e;")
    assert read("a.docx", with_parts(DOCX, {"word/document.xml": markup})).folded_text == "The limit is 500."


def test_damage_anywhere_is_read_or_refused():
    outcomes, generator = set(), random.Random(1)
    for name, whole in {"a.pdf": PDF, "a.png": PNG, "a.xlsx": XLSX, "a.pptx": saved(pptx.Presentation())}.items():
        for _ in range(15):
            data, outcome = bytearray(whole), "refused"
            data[(at := generator.randrange(len(data))) : at + 8] = generator.randbytes(8)
            with suppress(BadFile):
                outcome = read(name, bytes(data)) and "read"
            outcomes.add(outcome)
    assert outcomes == {"read", "refused"}


def test_ingest_reports_bad_files_and_unread_images_and_goes_on(new_site, tmp_path):
    docs = Folder({"docs/a.txt": "The desk opens at nine."}).write(tmp_path / "folder") / "docs"
    (illustrated := docx.Document()).add_picture(io.BytesIO(PNG))
    files = {"b.pdf": PDF[:40], "c.docx": DOCX, "~$c.docx": b"Ann", ".~lock.c.docx#": b"Ann", "._c.docx": b"\0"}
    for name, data in (files | {"d.docx": saved(illustrated), "e.png": PNG + bytes(30 * 2**20)}).items():
        (docs / name).write_bytes(data)
    site = new_site()
    report = site.ingest(docs.parent)
    assert ([error.file for error in report.errors], report.added, report.unread_images) == (["docs/b.pdf"], 4, 2)

    (docs / "c.docx").write_bytes(saved(word(paragraph("The limit is 300."))))
    site.ingest(docs.parent)
    stored = site.sql("SELECT folded_text, pieces::text FROM documents JOIN passages ON document = id")
    assert "300" in str(stored) and "500" not in str(stored)
