"""Writes Word, PowerPoint and Excel files."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def word_xml(markup):
    return list(parse_xml(f"<w:body {nsdecls('w')}>{markup}</w:body>"))


def word(body, numbering=""):
    """A document from the markup of its body, and of more list definitions."""
    document = docx.Document()
    document.element.body[:0] = word_xml(body)
    document.part.numbering_part.element.extend(word_xml(numbering))
    return document


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def with_parts(data, parts):
    """The archive with these parts added or replaced."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {name: old.read(name) for name in old.namelist()} | parts
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, content in parts.items():
            new.writestr(name, content)
    return out.getvalue()


def part(data, name):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name).decode()
