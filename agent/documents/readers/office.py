"""What Word, PowerPoint and Excel files share: a ZIP archive of XML, with DrawingML for pictures and diagrams."""

import datetime
import io
import zipfile
from collections.abc import Iterator

from lxml import etree

from agent.documents.outline import Block
from agent.documents.readers.conventions import BULLET, in_font, paragraph, raised, read_date
from agent.documents.readers.limits import MAX_PARTS, MAX_UNPACKED_BYTES, MAX_XML_BYTES, within, within_size
from agent.documents.report import BadFile
from agent.language.words import clean

Element = etree._Element

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_CORE_PROPERTIES = "docProps/core.xml"


def open_archive(data: bytes) -> zipfile.ZipFile:
    """Refuses by the declared sizes, beyond which `zipfile` unpacks nothing."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise BadFile("it is encrypted; save it without a password or a protecting label")
        raise BadFile("it is in the format of Office 97–2003, or encrypted; save it in the current format")
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    within(len(parts), MAX_PARTS, "parts")
    within_size(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "unpacked, it")
    markup = (part for part in parts if part.filename.lower().endswith((".xml", ".rels")))
    within_size(sum(part.file_size for part in markup), MAX_XML_BYTES, "unpacked, its text")
    if "_rels/.rels" in archive.namelist() and b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
        raise BadFile("it is saved as Strict Open XML; save it in the ordinary format")
    return archive


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def modified(archive: zipfile.ZipFile) -> datetime.date | None:
    """Not from the libraries, which make up a date where the file has none."""
    if _CORE_PROPERTIES not in archive.namelist():
        return None
    properties = parse_xml(archive.read(_CORE_PROPERTIES))
    return read_date(properties.findtext("{*}modified") or properties.findtext("{*}created") or "")


def crop_of(blip: Element) -> tuple[float, ...]:
    """The file keeps what was cropped away, which its readers are not meant to see."""
    cut = next(blip.itersiblings(f"{A}srcRect"), None)
    written = ["0" if cut is None else cut.get(side, "0") for side in "ltrb"]
    return tuple(float(share[:-1]) / 100 if share.endswith("%") else int(share) / 100_000 for share in written)


def line_text(element: Element) -> str:
    text = ""
    for run in element.iterchildren(f"{A}r", f"{A}fld", f"{A}br"):
        properties = run.find(f"{A}rPr")
        written = " " if run.tag == f"{A}br" else run.findtext(f"{A}t") or ""
        if properties is None:
            text += written
        elif properties.get("strike", "noStrike") == "noStrike":
            is_symbol = "\uf000" <= written[:1] <= "\uf0ff"
            font = properties.find(f"{A}sym" if is_symbol else f"{A}latin")
            written = written if font is None else in_font(written, font.get("typeface", ""))
            text += raised(written, text) if float(properties.get("baseline", "0").rstrip("%")) > 0 else written
    return clean(text)


def plain_text(holder: Element) -> str:
    return clean(" ".join(map(line_text, holder.iter(f"{A}p"))))


def read_diagram(data: bytes) -> Iterator[Block]:
    """SmartArt, as a list of its boxes."""
    for point in parse_xml(data).iter(f"{DIAGRAM}pt"):
        if text := plain_text(point):
            yield paragraph(text, BULLET)
