"""A stored document in the order of reading: its headings, sentences, list items and table rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from agent.documents.passages import Passage, Piece, PieceKind

_BETWEEN_HEADINGS = " › "


@dataclass(frozen=True)
class DocumentLine:
    kind: PieceKind | Literal["heading"]
    # The document's own words, which a fact may quote.
    text: str
    # An item with its number, a row with its column headings.
    shown: str
    section: str
    # A heading's is that of the piece below it.
    piece: Piece
    # Of a heading, from 1.
    level: int = 0


def document_lines(passages: Iterable[Passage]) -> list[DocumentLine]:
    lines: list[DocumentLine] = []
    above: list[str] = []
    for passage in passages:
        pieces, section = passage.pieces, passage.section
        trail = section.split(_BETWEEN_HEADINGS) if section else []
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(above, trail, strict=False))))
        # Text that comes back to a wider section needs its heading again.
        shared -= 0 < shared == len(trail) < len(above)
        if lines and trail == above and pieces[0].kind == "text" and pieces[0] == lines[-1].piece:
            # A passage that begins inside a paragraph repeats the sentence before.
            pieces = pieces[1:]
        for level, heading in enumerate(trail[shared:], shared + 1):
            lines.append(DocumentLine("heading", heading, heading, section, passage.pieces[0], level))
        for piece in pieces:
            if piece.kind == "text" and piece.shown == f"{piece.text}:":
                lines.append(DocumentLine("heading", piece.text, piece.text, section, piece, len(trail) + 1))
            else:
                lines.append(DocumentLine(piece.kind, piece.text, piece.shown, section, piece))
        above = trail
    return lines
