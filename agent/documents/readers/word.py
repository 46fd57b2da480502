"""DOCX, as it reads with all changes accepted. Headers, footers, comments and hidden text stay out."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE

from agent.documents.outline import Block, Hyperlink, Outline, Picture
from agent.documents.readers import office
from agent.documents.readers.conventions import in_font, leading_title, may_be_heading, paragraph, raised, split_marker
from agent.documents.readers.office import DIAGRAM, A, Element, R
from agent.documents.readers.tables import Cell, read_table
from agent.documents.readers.word_styles import Numbering, Styles, W, child, is_on, is_shaded, value
from agent.language.words import clean

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_OLD_IMAGE = "{urn:schemas-microsoft-com:vml}imagedata"
_FORMULA_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_UNSHOWN = {_FALLBACK, *(W + name for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr"))}
_CHARACTERS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": " ", f"{W}cr": " ", f"{W}noBreakHyphen": "-"}
_NOTES = {f"{W}footnoteReference": RELATIONSHIP_TYPE.FOOTNOTES, f"{W}endnoteReference": RELATIONSHIP_TYPE.ENDNOTES}
_BOX_STYLE = re.compile(
    r"warn|caution|alert|callout|important|achtung|hinweis|wichtig|atten|avert|avvert|\b(note|nota|tipp?)\b"
)
# Below those of the heading styles.
_BOLD_LEVEL = 12


@dataclass
class _ParagraphContent:
    text: str = ""
    is_bold: bool = True
    hyperlinks: list[Hyperlink] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # Its footnotes, text boxes and diagrams.
    attached: list[Block] = field(default_factory=list)


def read_word(data: bytes) -> Outline:
    archive = office.open_archive(data)
    document = docx.Document(io.BytesIO(data))
    blocks = list(_WordReader(document.part, Styles(document.styles.element)).blocks(document.element.body))
    if any(1 < block.level < _BOLD_LEVEL for block in blocks):
        blocks = [replace(block, kind="text", level=0) if block.level == _BOLD_LEVEL else block for block in blocks]
    title = next((block.text for block in blocks if block.level == 1), "") or leading_title(blocks)
    return Outline(title, tuple(blocks), office.modified(archive))


class _WordReader:
    def __init__(self, part: Any, styles: Styles) -> None:
        self._part, self._styles = part, styles
        self._numbering = Numbering(self._related(RELATIONSHIP_TYPE.NUMBERING), styles)
        self._notes = {
            (reference, note.get(f"{W}id")): note
            for reference, relationship in _NOTES.items()
            if (notes := self._related(relationship)) is not None
            for note in notes
        }
        self._note_count = 0

    def blocks(self, parent: Element, is_boxed: bool = False) -> Iterator[Block]:
        content = _ParagraphContent()
        for element in _children(parent, "p", "tbl"):
            if element.tag == f"{W}tbl":
                yield from self._table(element)
                continue
            self._collect(element, element, content)
            # With its mark deleted, a paragraph runs on into the next and takes no number.
            is_joined = any(child(element, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
            is_last = next(element.itersiblings(f"{W}p", f"{W}tbl"), parent).tag != f"{W}p"
            if not is_joined or (content.text and is_last):
                yield from self._paragraph(element, content, is_boxed)
                content = _ParagraphContent()

    def _related(self, relationship: str) -> Element | None:
        parts = (each.target_part for each in self._part.rels.values() if each.reltype == relationship)
        return next((office.parse_xml(part.blob) for part in parts), None)

    def _blob(self, relationship_id: str | None) -> bytes:
        related = self._part.rels.get(relationship_id)
        return b"" if related is None or related.is_external else bytes(related.target_part.blob)

    def _paragraph(self, element: Element, content: _ParagraphContent, is_boxed: bool) -> Iterator[Block]:
        styles, text = self._styles, clean(content.text)
        names = styles.names(element)
        if any(re.match(r"toc |table of figures", name) for name in names):
            return
        is_hidden = not text and is_on(child(element, "pPr/rPr/vanish"))
        marker = "" if is_hidden else clean(self._numbering.next_marker(element))
        level = self._level(element, names)
        border = styles.of_paragraph(element, "pBdr")
        is_boxed = is_boxed or is_on(child(border, "left")) or is_shaded(styles.of_paragraph(element, "shd"))
        is_boxed = is_boxed or any(map(_BOX_STYLE.search, names))
        is_caption = "caption" in names
        if not (level or marker or is_boxed or is_caption) and content.is_bold and may_be_heading(text):
            level = _BOLD_LEVEL
        if not text:
            block = Block("text", "", shown=marker)  # A table's first column often holds only the step's number.
        elif level:
            block = Block("heading", f"{marker} {text}".strip(), level=level)
        else:
            marker, text = (marker, text) if marker else split_marker(text)
            block = paragraph(text, marker, is_boxed, bound=is_caption or "list paragraph" in names)
        links, ids, pictures = tuple(content.hyperlinks), tuple(content.ids), tuple(content.pictures)
        yield replace(block, hyperlinks=links, ids=ids, pictures=pictures)
        yield from content.attached

    def _level(self, element: Element, names: list[str]) -> int:
        """The title has 1, and Heading 1 has 2."""
        if names[:1] == ["title"]:
            return 1
        if (outline := self._styles.of_paragraph(element, "outlineLvl")) is not None:
            level = int(outline.get(f"{W}val", "9"))
            return level + 2 if level < 9 else 0
        return next((int(found[1]) + 1 for name in names if (found := re.fullmatch(r"heading (\d)", name))), 0)

    def _collect(self, elements: Iterable[Element], owner: Element, content: _ParagraphContent) -> None:
        for element in elements:
            tag = element.tag
            if tag in _UNSHOWN or _is_unshown_control(element):
                continue
            if tag == f"{W}r":
                self._run(element, owner, content)
            elif tag == f"{W}hyperlink":
                start = len(content.text)
                self._collect(element, owner, content)
                related, anchor = self._part.rels.get(element.get(f"{R}id")), element.get(f"{W}anchor")
                target = ("" if related is None else related.target_ref) + (f"#{anchor}" if anchor else "")
                if text := clean(content.text[start:]):
                    content.hyperlinks.append(Hyperlink(text, clean(target)))
            elif tag == f"{W}bookmarkStart":
                content.ids.append(element.get(f"{W}name", ""))
            elif tag == f"{W}txbxContent":
                content.attached += self.blocks(element, is_boxed=True)
            elif tag == f"{A}blip":
                content.pictures.append(Picture(self._blob(element.get(f"{R}embed")), crop=office.crop_of(element)))
            elif tag == _OLD_IMAGE and element.get(f"{R}id"):
                content.pictures.append(Picture(self._blob(element.get(f"{R}id")), crop=_old_crop(element)))
            elif tag == f"{DIAGRAM}relIds":
                content.attached += office.read_diagram(self._blob(element.get(f"{R}dm")))
            elif tag == _FORMULA_TEXT:
                content.text += f" {element.text or ''} "
            else:
                self._collect(element, owner, content)

    def _run(self, run: Element, owner: Element, content: _ParagraphContent) -> None:
        properties = self._styles.of_run(run, owner)
        if any(is_on(properties.get(name)) for name in ("vanish", "strike", "dstrike")):
            return
        font = properties["rFonts"].get(f"{W}ascii", "") if "rFonts" in properties else ""
        is_raised = "vertAlign" in properties and properties["vertAlign"].get(f"{W}val") == "superscript"
        for element in run:
            if element.tag == f"{W}t":
                text = in_font(element.text or "", font)
                content.text += raised(text, content.text) if is_raised else text
                content.is_bold &= is_on(properties.get("b")) or not text.strip()
            elif element.tag == f"{W}sym":
                content.text += in_font(chr(int(element.get(f"{W}char", "20"), 16)), element.get(f"{W}font", ""))
            elif element.tag in _CHARACTERS:
                content.text += _CHARACTERS[str(element.tag)]
            elif (note := self._notes.pop((str(element.tag), element.get(f"{W}id")), None)) is not None:
                self._note_count += 1
                mark = f"[{self._note_count}]"
                content.text += mark
                content.attached.append(Block("text", f"{mark} {_flattened(self.blocks(note))}", bound=True))
            else:
                self._collect([element], owner, content)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [row for row in _children(table, "tr") if child(row, "trPr/del") is None]
        if all(len(list(_children(row, "tc"))) == 1 for row in rows):
            yield from (block for row in rows for each in _children(row, "tc") for block in self.blocks(each, True))
            return
        cells: list[Cell] = []
        above: dict[int, int] = {}
        for number, row in enumerate(rows):
            column, is_heading = int(value(row, "trPr/gridBefore", "0")), is_on(child(row, "trPr/tblHeader"))
            for element in _children(row, "tc"):
                width, merge = max(1, int(value(element, "tcPr/gridSpan", "1"))), child(element, "tcPr/vMerge")
                if merge is not None and merge.get(f"{W}val") != "restart" and column in above:
                    cells[above[column]] = replace(cells[above[column]], rows=number - cells[above[column]].row + 1)
                else:
                    above[column], blocks = len(cells), list(self.blocks(element))
                    stands_out = self._styles.is_bold(element) or is_shaded(child(element, "tcPr/shd"))
                    cells.append(Cell(_flattened(blocks), number, column, 1, width, is_heading, stands_out, blocks))
                column += width
        in_order = [block for cell in cells for block in cell.blocks]
        if len(rows) == 1 and sum(bool(cell.text) for cell in cells) == 1:  # A sign, and the warning beside it.
            yield from (replace(b, kind="warning", level=0) if b.kind in ("text", "heading") else b for b in in_order)
        elif any(0 < block.level < _BOLD_LEVEL and cells[-1].row == 0 for block in in_order):  # It lays out a page.
            yield from in_order
        else:
            yield from read_table(cells, self._styles.marks_first_row(table))


def _children(parent: Element, *names: str) -> Iterator[Element]:
    """Also those inside content controls and tracked insertions."""
    for element in parent:
        if str(element.tag).removeprefix(W) in names:
            yield element
        elif element.tag not in _UNSHOWN and not _is_unshown_control(element):
            yield from _children(element, *names)


def _is_unshown_control(element: Element) -> bool:
    """A table of contents, or the prompt of a field that nobody filled in."""
    if element.tag != f"{W}sdt":
        return False
    is_contents = value(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
    return is_contents or is_on(child(element, "sdtPr/showingPlcHdr"))


def _flattened(blocks: Iterable[Block]) -> str:
    return clean(" ".join(block.shown or block.text for block in blocks if block.kind != "header"))


def _old_crop(image: Element) -> tuple[float, ...]:
    written = (image.get(f"crop{side}", "0") for side in ("left", "top", "right", "bottom"))
    return tuple(float(share[:-1]) / 65536 if share.endswith("f") else float(share) for share in written)
