"""Cuts a document into passages along its structure, and passages into windows."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from agent.documents.outline import Block, BlockKind, Outline
from agent.documents.passages import Passage, Piece, PieceKind, Window
from agent.documents.readers.conventions import BULLET, INNER_BULLET
from agent.language.grammar import grammar
from agent.language.splitting import qualifies_previous, sentences
from agent.language.words import words

PASSAGE_WORDS = 300
WINDOW_WORDS = 60
# Text with no sentence end, and a run of bound pieces, are cut all the same beyond these sizes.
_PIECE_CHARACTERS = 900
_BOUND_WORDS = 3000
_HEADING_CHARACTERS = 200
_FOOTNOTE = re.compile(r"\[\d{1,3}\]")


def cut_passages(document: str, outline: Outline, language: str) -> list[Passage]:
    passages: list[Passage] = []
    title = outline.title[:_HEADING_CHARACTERS]
    for trail, blocks in _sections(outline, language):
        section = " › ".join(h.text[:_HEADING_CHARACTERS] for h in trail if h.text not in ("", outline.title))
        headings = (*trail, *(block for block in blocks if block.kind == "heading"))
        for pieces in _within_size(list(_pieces(blocks, language))):
            passages.append(Passage(document, len(passages), title, section, tuple(pieces), headings))
    return passages


def cut_windows(passage: Passage) -> list[Window]:
    """A table row stands alone. Windows over prose overlap by a sentence."""
    pieces, windows, first = passage.pieces, [], 0
    while first < len(pieces):
        last, size = first, _size(pieces[first])
        while last + 1 < len(pieces) and "row" not in (pieces[last].kind, pieces[last + 1].kind):
            size += _size(pieces[last + 1])
            if size > WINDOW_WORDS or _is_illustrated(pieces, last + 1):
                break
            last += 1
        windows.append(Window(passage, first, last))
        pair = pieces[last : last + 2]
        overlaps = last > first and [p.kind for p in pair] == ["text"] * 2 and sum(map(_size, pair)) <= WINDOW_WORDS
        first = last if overlaps and not _is_illustrated(pieces, last + 1) else last + 1
    return windows


def _is_illustrated(pieces: Sequence[Piece], at: int) -> bool:
    """Such a piece opens a window, so that an image's words are found and quoted with their step."""
    return [piece.is_from_image for piece in pieces[at : at + 2]] == [False, True]


def _sections(outline: Outline, language: str) -> Iterator[tuple[list[Block], list[Block]]]:
    trail: list[Block] = []
    blocks: list[Block] = []
    end, conditions = Block("heading", ""), grammar(language).conditions
    for block, following in pairwise((*outline.blocks, end, end)):
        is_subsection = bool(trail and blocks) and block.level > trail[-1].level
        opening = (block.text, "" if following.kind == "heading" else following.text[:_HEADING_CHARACTERS])
        opens_condition = (conditions.search(" ".join(words(text))) for text in opening)
        if block.kind != "heading" or (is_subsection and any(opens_condition)):
            blocks.append(block)
            continue
        if not blocks and trail and block.level <= trail[-1].level:
            blocks = [trail.pop()]  # A heading with nothing under it is all there is to say.
        if blocks:
            yield trail, blocks
        trail, blocks = [*(heading for heading in trail if heading.level < block.level), block], []


def _pieces(blocks: Sequence[Block], language: str) -> Iterator[Piece]:
    previous: Piece | None = None
    for block, following in pairwise((*blocks, Block("text", ""))):
        if block.kind == "header" or not block.text:
            continue
        if block.kind == "heading":
            text = block.text[:_PIECE_CHARACTERS]
            yield (previous := _piece(block, 0, text, f"{text}:", previous is not None))
            continue
        parts = [(block.text, block.shown)] if block.shown else [(s, s) for s in sentences(block.text, language)]
        # A footnote stands after the paragraph, and must be reached from the sentence that refers to it.
        note = _FOOTNOTE.match(following.text) if following.bound else None
        referred_at = block.text.find(note[0]) if note else -1
        pieces, start = [], 0
        for position, (text, shown) in enumerate(parts):
            start = block.text.find(text, start)
            is_attached = (block.bound and (position == 0 or not block.read_by)) or 0 <= referred_at < start
            bound = previous is not None and (is_attached or _binds(previous, block.kind, text, position, language))
            lines = [text] if len(text) <= _PIECE_CHARACTERS else _in_parts(shown, language)
            for number, line in enumerate(lines):
                own = re.sub(f"[{BULLET}{INNER_BULLET}] ", "", line) if len(lines) > 1 else line
                pieces.append(previous := _piece(block, start, own, line if lines[1:] else shown, bound or number > 0))
            start += len(text)
        yield from _with_marks(pieces, block)


def _in_parts(text: str, language: str) -> list[str]:
    """A long step or row is cut at sentence ends and before its inner items, and only failing those between words."""
    parts = [""]
    for sentence in (each for item in re.split(f" (?={INNER_BULLET} )", text) for each in sentences(item, language)):
        # A step's number alone can look like a sentence.
        if " " in parts[-1] and len(parts[-1]) + len(sentence) >= _PIECE_CHARACTERS:
            parts.append("")
        parts[-1] = f"{parts[-1]} {sentence}".lstrip()
    return [line for part in parts for line in textwrap.wrap(part, _PIECE_CHARACTERS, break_on_hyphens=False)]


def _piece(block: Block, start: int, text: str, shown: str, bound: bool) -> Piece:
    """`start` is where the piece begins in the block's text."""
    kind: PieceKind = "text" if block.kind == "heading" or block.kind == "header" else block.kind
    shown = f"{block.label} {shown}" if block.label else shown
    page = block.page and block.page + sum(turn <= start for turn in block.page_turns)
    return Piece(kind, text, shown, bound, page, block.slide, block.sheet, is_from_image=block.read_by is not None)


def _with_marks(pieces: list[Piece], block: Block) -> list[Piece]:
    """Gives each of the block's hyperlinks to the piece that holds its text."""
    at = 0
    for link in block.hyperlinks:
        at = next((i for i in range(at, len(pieces)) if link.text in pieces[i].text), at)
        pieces[at] = replace(pieces[at], hyperlinks=(*pieces[at].hyperlinks, link))
    return [replace(piece, ids=block.ids, opens_paragraph=True) for piece in pieces[:1]] + pieces[1:]


def _binds(previous: Piece, kind: BlockKind, text: str, position: int, language: str) -> bool:
    if kind == "row":
        return previous.kind != "row" and previous.shown.endswith(":")
    if kind in ("item", "warning"):
        return True
    is_unfinished = re.search(r"[:,;]$", previous.shown) is not None or (position == 0 and text[0].islower())
    return is_unfinished or qualifies_previous(text, language)


def _within_size(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Cuts between paragraphs where it can. Inside one, the next passage repeats a sentence that stands on its own."""
    current: list[Piece] = []
    size = 0
    for piece in pieces:
        if current and size + _size(piece) > (_BOUND_WORDS if piece.bound else PASSAGE_WORDS):
            cut = len(current) if piece.bound or piece.opens_paragraph else _last_opening(current)
            yield current[:cut]
            last, current = current[-1], current[cut:]
            if not (current or piece.bound or piece.opens_paragraph or last.bound):
                current = [replace(last, hyperlinks=(), ids=())]
            size = sum(map(_size, current))
        current.append(piece)
        size += _size(piece)
    if current:
        yield current


def _last_opening(pieces: Sequence[Piece]) -> int:
    """Where the last paragraph begins, if it can move to the next passage and leave room there. Else the end."""
    at = next((at for at in range(len(pieces) - 1, 0, -1) if pieces[at].opens_paragraph), 0)
    can_move = at and not pieces[at].bound and sum(map(_size, pieces[at:])) <= PASSAGE_WORDS // 2
    return at if can_move else len(pieces)


def _size(piece: Piece) -> int:
    return len(piece.shown.split())
