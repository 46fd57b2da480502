"""Bar charts: counts by day as stacked columns, and a trace's spans on one time axis."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

Span = Mapping[str, Any]

_MOST_DAYS_APART = 90
_STEPS, _DATES_NAMED = 4, 6
# The plot within the picture: percent across, so that it fills any width, and pixels down.
_LEFT, _WIDTH, _TOP, _HEIGHT = 5.0, 93.0, 10, 170
_THINNEST_PERCENT = 0.3
# The first of these attributes that a span has gives its bar's kind.
_KINDS = {"error.type": "failed", "db.system.name": "store", "gen_ai.request.model": "model"}


class ChartColumn(NamedTuple):
    first_day: date
    counts: dict[str, int]
    left: float
    width: float
    # By kind, its top and height.
    parts: dict[str, tuple[float, float]]
    is_named: bool


class Chart(NamedTuple):
    columns: list[ChartColumn]
    # By count, the height of its line.
    levels: dict[int, float]
    is_weekly: bool


def draw_chart(days: Mapping[date, Mapping[str, int]], kinds: Sequence[str], first: date, last: date) -> Chart:
    length = (last - first).days + 1
    stride = 7 if length > _MOST_DAYS_APART else 1
    sums = [Counter[str]() for _ in range(0, length, stride)]
    for day, counts in days.items():
        if first <= day <= last:
            sums[(day - first).days // stride].update({kind: counts.get(kind, 0) for kind in kinds})
    highest = max(1, *(each.total() for each in sums))
    round_numbers = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(each for each in round_numbers if each * _STEPS >= highest)
    top: int = step * math.ceil(highest / step)

    def level(count: int) -> float:
        return round(_TOP + _HEIGHT * (1 - count / top), 1)

    columns, room, apart = [], _WIDTH / len(sums), math.ceil(len(sums) / _DATES_NAMED)
    for n, total in enumerate(sums):
        edges = itertools.pairwise(map(level, itertools.accumulate((total[kind] for kind in kinds), initial=0)))
        parts = {kind: (high, round(low - high, 1)) for kind, (low, high) in zip(kinds, edges, strict=True)}
        place = round(_LEFT + room * (n + 0.15), 2), round(room * 0.7, 2)
        is_named = (len(sums) - 1 - n) % apart == 0
        columns.append(ChartColumn(first + timedelta(n * stride), total, *place, parts, is_named))
    return Chart(columns, {count: level(count) for count in range(0, top + 1, step)}, stride > 1)


class Bar(NamedTuple):
    name: str
    start_ms: float
    # None for a span that was still open when the record was written.
    duration_ms: float | None
    # In percent of the whole.
    left: float
    width: float
    # step, store, model or failed.
    kind: str
    inner: list["Bar"]


def draw_waterfall(spans: Sequence[Span]) -> tuple[list[Bar], float]:
    """The steps under the root, each with all that it called, and the whole length in milliseconds."""
    if not spans:
        return [], 0
    began = min(span["start_ns"] for span in spans)
    starts = {span["span_id"]: (span["start_ns"] - began) / 1e6 for span in spans}
    total = max(starts[span["span_id"]] + (span["duration_ms"] or 0) for span in spans) or 1
    children: dict[str | None, list[Span]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: span["start_ns"]):
        children[span["parent_id"] if span["parent_id"] in starts else None].append(span)

    def below(parent: Span) -> Iterator[Span]:
        for span in children[parent["span_id"]]:
            yield span
            yield from below(span)

    def bar(span: Span, inner: list[Bar]) -> Bar:
        start, duration = starts[span["span_id"]], span["duration_ms"]
        width = max(100 * (duration or 0) / total, _THINNEST_PERCENT)
        left = min(100 * start / total, 100 - width)
        kind = next((kind for name, kind in _KINDS.items() if name in span["attributes"]), "step")
        return Bar(span["name"], start, duration, round(left, 2), round(width, 2), kind, inner)

    steps = [step for root in children[None] for step in children[root["span_id"]]]
    return [bar(step, [bar(each, []) for each in below(step)]) for step in steps], total
