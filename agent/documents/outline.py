"""What every format is read into: a flat run of headings, paragraphs, list items, table rows and warnings."""

import datetime
from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["heading", "text", "item", "header", "row", "warning"]


@dataclass(frozen=True)
class Hyperlink:
    text: str
    target: str


@dataclass(frozen=True)
class Picture:
    """An image's bytes or its address. With neither, it could not be had."""

    data: bytes = b""
    reference: str = ""
    # The shares that the document cuts off: left, top, right, bottom.
    crop: tuple[float, ...] = (0, 0, 0, 0)

    @property
    def is_linked(self) -> bool:
        return bool(self.reference) and not self.reference.startswith("data:")


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    text: str
    level: int = 0  # of a heading
    shown: str = ""  # an item with its number, a row with its column headings
    hyperlinks: tuple[Hyperlink, ...] = ()
    ids: tuple[str, ...] = ()  # by which a hyperlink can point here
    pictures: tuple[Picture, ...] = ()  # that stand in it or right after it
    bound: bool = False  # to the block before, as a footnote is
    label: str = ""  # shown before each of its sentences
    read_by: Literal["ocr", "model"] | None = None  # if its words are an image's
    page: int | None = None
    page_turns: tuple[int, ...] = ()  # where in the text the next page begins
    slide: int | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Outline:
    title: str
    blocks: tuple[Block, ...]
    date: datetime.date | None = None
    # What could not be read, for the document's owner.
    warnings: tuple[str, ...] = ()
    # The fields that may say whether the document holds, such as `status`, one a line.
    front_matter: str = ""

    @property
    def pictures(self) -> list[Picture]:
        return [picture for block in self.blocks for picture in block.pictures]

    @property
    def text(self) -> str:
        """The document's own words. No fact may quote a model's."""
        return " ".join(block.text for block in self.blocks if block.text and block.read_by != "model")
