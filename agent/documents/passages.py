"""Passages, the unit of citation, and the pieces that they are made of."""

import hashlib
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal

from agent.documents.outline import Block, Hyperlink
from agent.documents.quotes import fold_markup
from agent.language.words import words

PieceKind = Literal["text", "item", "row", "warning"]


@dataclass(frozen=True)
class Piece:
    """A sentence, a list item or a table row."""

    kind: PieceKind
    text: str
    shown: str
    bound: bool  # The piece before must not be read without this one.
    # Where it stands in a PDF, a presentation or a workbook. Pages and slides count from 1.
    page: int | None = None
    slide: int | None = None
    sheet: str | None = None
    opens_paragraph: bool = field(default=False, compare=False)
    # Known only while a document is ingested.
    hyperlinks: tuple[Hyperlink, ...] = field(default=(), compare=False)
    ids: tuple[str, ...] = field(default=(), compare=False)
    is_from_image: bool = field(default=False, compare=False)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words(self.shown))

    def stored(self) -> dict[str, object]:
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        values["opens_paragraph"] = self.opens_paragraph or None
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True)
class Passage:
    document: str
    ordinal: int
    title: str
    section: str
    pieces: tuple[Piece, ...]
    # Those above it and within it. Known only while a document is ingested.
    headings: tuple[Block, ...] = field(default=(), compare=False)

    def __hash__(self) -> int:
        # Rankings hash a passage hundreds of times, and its pieces are slow to hash.
        return hash((self.document, self.ordinal))

    @property
    def heading(self) -> str:
        return " › ".join(filter(None, (self.title, self.section)))

    @cached_property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @cached_property
    def digest(self) -> str:
        """The same wherever in its document it stands."""
        text = "\0".join((self.document, self.heading, *(f"{piece.kind} {piece.shown}" for piece in self.pieces)))
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    @cached_property
    def folded(self) -> str:
        return fold_markup(self.text)


@dataclass(frozen=True)
class Window:
    """A few neighbouring pieces: short enough for the embedder, and the unit of search."""

    passage: Passage
    first: int
    last: int

    @property
    def place(self) -> tuple[str, int, int]:
        """Also the order among equals, which must not depend on what else is stored."""
        return self.passage.document, self.passage.ordinal, self.first

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.passage.pieces[self.first : self.last + 1]

    @property
    def searchable(self) -> str:
        heading = self.passage.heading
        return (f"{heading}: " if heading else "") + " ".join(piece.shown for piece in self.pieces)

    @property
    def characters(self) -> int:
        return sum(len(piece.shown) for piece in self.pieces)

    @property
    def list_opening(self) -> int:
        """The piece that opens the list in which the window starts. Outside a list, its own first."""
        return max((n for n in range(self.first + 1) if self.passage.pieces[n].kind != "item"), default=self.first)

    def widened(self) -> "Window":
        """With all that its pieces are bound to, before and after."""
        pieces, first, last = self.passage.pieces, self.first, self.last
        while first > 0 and pieces[first].bound:
            first -= 1
        while last + 1 < len(pieces) and pieces[last + 1].bound:
            last += 1
        return Window(self.passage, first, last)
