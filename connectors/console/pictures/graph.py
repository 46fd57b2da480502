"""Entities and relations in columns, from left to right.

A relation's label takes a place of its own in the column between two columns of entities, and a long relation takes one
in each column that it crosses. So nothing is drawn over anything else.
"""

import itertools
import textwrap
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from graph_schema.facts import Entity, Relation

MOST_RELATIONS = 40

_BOX_WIDTH, _LABEL_WIDTH, _COLUMN_GAP, _ROW_GAP, _MARGIN = 176, 64, 20, 12, 8
_LINE_CHARACTERS, _LINES, _LINE_HEIGHT, _LABEL_CHARACTER_WIDTH = 24, 3, 15, 6.4
_SWEEPS = 6


@dataclass(eq=False)
class Position:
    """For an entity, a label, or a line that passes through. `y` is its middle."""

    column: int
    height: float
    width: float = 0
    x: float = 0
    y: float = 0
    neighbours: list["Position"] = field(default_factory=list)


class EntityBox(NamedTuple):
    entity: Entity
    lines: list[str]
    place: Position
    is_marked: bool


class Arrow(NamedTuple):
    origin: Entity
    target: Entity
    label: str
    label_place: Position
    path: str
    # Its head is at the path's start: it closes a circle, and so runs against the direction of the others.
    is_reversed: bool


class GraphPicture(NamedTuple):
    width: float
    height: float
    boxes: list[EntityBox]
    arrows: list[Arrow]
    left_out: int


def draw_graph(
    entities: Iterable[Entity], relations: Iterable[Relation], marked: Collection[str] = ()
) -> GraphPicture | None:
    """None without a relation between two of the entities."""
    known = {entity.key: entity for entity in entities}
    distinct = dict.fromkeys((each.origin, each.type, each.target) for each in relations)
    between = [edge for edge in distinct if edge[0] in known and edge[2] in known and edge[0] != edge[2]]
    if not (edges := between[:MOST_RELATIONS]):
        return None
    ranks = _ranks([(origin, target) for origin, _, target in edges])
    lines = {key: textwrap.wrap(known[key].name, _LINE_CHARACTERS, max_lines=_LINES, placeholder=" …") for key in ranks}
    places = {key: Position(2 * rank, 28 + _LINE_HEIGHT * len(lines[key]), _BOX_WIDTH) for key, rank in ranks.items()}
    boxes = [EntityBox(known[key], lines[key], places[key], key in marked) for key in ranks]
    labels = [kind.replace("_", " ").lower() for _, kind, _ in edges]
    chains = [_chain(places[a], places[b], label) for (a, _, b), label in zip(edges, labels, strict=True)]
    width, height = _arrange(dict.fromkeys(place for chain in chains for place in chain))
    arrows = [
        Arrow(known[origin], known[target], label, chain[1], _path(chain), ranks[origin] > ranks[target])
        for (origin, _, target), label, chain in zip(edges, labels, chains, strict=True)
    ]
    return GraphPicture(width, height, boxes, arrows, len(between) - len(edges))


def _ranks(edges: Sequence[tuple[str, str]]) -> dict[str, int]:
    """Each entity stands to the left of those that it points to, unless that closes a circle."""
    # All that stand to the right of each, directly or not.
    after = {key: set[str]() for edge in edges for key in edge}
    for origin, target in edges:
        left, right = (target, origin) if origin in after[target] else (origin, target)
        for key in (key for key in after if key == left or left in after[key]):
            after[key] |= {right, *after[right]}
    ranks = dict.fromkeys(after, 0)
    for left in sorted(after, key=lambda key: -len(after[key])):
        ranks |= {right: max(ranks[right], ranks[left] + 1) for right in after[left]}
    # Where a chain begins, it moves up to what it points to, which keeps the lines short.
    for key in after.keys() - set[str]().union(*after.values()):
        ranks[key] = min(ranks[right] for right in after[key]) - 1
    return ranks


def _chain(one: Position, other: Position, label: str) -> list[Position]:
    left, right = sorted((one, other), key=lambda place: place.column)
    passing = [Position(column, 2) for column in range(left.column + 2, right.column)]
    chain = [left, Position(left.column + 1, 14, len(label) * _LABEL_CHARACTER_WIDTH), *passing, right]
    for before, behind in itertools.pairwise(chain):
        before.neighbours.append(behind)
        behind.neighbours.append(before)
    return chain


def _arrange(places: Collection[Position]) -> tuple[float, float]:
    """Gives each its coordinates, and returns the picture's size."""
    columns = [[each for each in places if each.column == n] for n in range(1 + max(each.column for each in places))]
    x = float(_MARGIN)
    for column in columns:
        width = max([_LABEL_WIDTH, *(each.width for each in column)])
        for each in column:
            each.x, each.width = x, width
        x += width + _COLUMN_GAP
        _stack(column, dict.fromkeys(column, 0))
    for sweep in range(_SWEEPS):
        step = -1 if sweep % 2 else 1
        for column in columns[::step]:
            pulls = {each: [n.y for n in each.neighbours if n.column == each.column - step] for each in column}
            _stack(column, {each: fmean(ys or [each.y]) for each, ys in pulls.items()})
    for column in columns[1::2]:
        _stack(column, {each: fmean(n.y for n in each.neighbours) for each in column})
    top = min(each.y - each.height / 2 for each in places) - _MARGIN
    for each in places:
        each.y = round(each.y - top)
    return x - _COLUMN_GAP + _MARGIN, max(each.y + each.height / 2 for each in places) + _MARGIN


def _stack(column: list[Position], wanted: dict[Position, float]) -> None:
    """As near to the wanted heights as can be without overlap: places that would collide move as one block."""
    column.sort(key=lambda each: (wanted[each], each.y))
    blocks: list[list[float]] = []
    offsets, offset = [], 0.0
    for each in column:
        offsets.append(offset + each.height / 2)
        offset += each.height + _ROW_GAP
        blocks.append([wanted[each] - offsets[-1]])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [fmean(block) for block in blocks for _ in block]
    for each, offset, shift in zip(column, offsets, shifts, strict=True):
        each.y = offset + shift


def _path(chain: Sequence[Position]) -> str:
    parts = [f"M{chain[0].x + chain[0].width:.0f} {chain[0].y}"]
    for before, place in itertools.pairwise(chain):
        middle = place.x - _COLUMN_GAP / 2
        parts.append(f"C{middle:.0f} {before.y} {middle:.0f} {place.y} {place.x:.0f} {place.y}")
        if place is not chain[-1]:
            parts.append(f"h{place.width:.0f}")
    return "".join(parts)
