"""Plain text: paragraphs, typed lists, underlined headings, and tables with tabs."""

import re
from collections.abc import Iterator
from itertools import groupby

from agent.documents.outline import Block, Outline
from agent.documents.readers.conventions import leading_title, may_be_heading, paragraph, split_marker
from agent.documents.readers.tables import Cell, read_table
from agent.language.words import clean

_UNDERLINE = re.compile(r"\s*(={3,}|-{3,})\s*")
# A shorter line was ended by its writer, not wrapped.
_WRAPPED_CHARACTERS = 50


def read_plain_text(text: str) -> Outline:
    runs = (list(lines) for is_text, lines in groupby(text.splitlines(), lambda line: bool(clean(line))) if is_text)
    blocks = tuple(block for lines in runs for block in _blocks(lines))
    return Outline(leading_title(blocks), blocks)


def _blocks(lines: list[str]) -> Iterator[Block]:
    if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]) and may_be_heading(clean(lines[0])):
        yield Block("heading", clean(lines[0]), level=1 if "=" in lines[1] else 2)
        lines = lines[2:]
    for is_table, run in groupby((line for line in lines if not _UNDERLINE.fullmatch(line)), _is_row):
        if is_table:
            rows = (enumerate(line.split("\t")) for line in run)
            yield from read_table([Cell(clean(text), n, column) for n, row in enumerate(rows) for column, text in row])
        else:
            yield from _paragraphs([clean(line) for line in run])


def _is_row(line: str) -> bool:
    return "\t" in line.strip() and not (line.strip().count("\t") == 1 and split_marker(clean(line))[0])


def _paragraphs(lines: list[str]) -> Iterator[Block]:
    found: list[tuple[str, list[str]]] = []
    previous = ""
    for line in lines:
        marker, rest = split_marker(line)
        runs_on = len(previous) >= _WRAPPED_CHARACTERS and previous[-1] not in ".:!?"
        is_date = marker[:-1].isdigit() and runs_on and not found[-1][0]  # as in "ab\n1. Mai"
        if found and (is_date or (not marker and (len(previous) >= _WRAPPED_CHARACTERS or line[0].islower()))):
            found[-1][1].append(line)
        else:
            found.append((marker, [rest]))
        previous = line
    return (paragraph(" ".join(parts), marker) for marker, parts in found)
