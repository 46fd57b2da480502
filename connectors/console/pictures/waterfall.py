"""A trace's spans as bars on one time axis."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Span = Mapping[str, Any]

_THINNEST_PERCENT = 0.3


@dataclass(frozen=True)
class Bar:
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
        return Bar(span["name"], start, duration, round(left, 2), round(width, 2), _kind(span["attributes"]), inner)

    steps = [step for root in children[None] for step in children[root["span_id"]]]
    return [bar(step, [bar(each, []) for each in below(step)]) for step in steps], total


def _kind(attributes: Mapping[str, object]) -> str:
    marks = {"error.type": "failed", "db.system.name": "store", "gen_ai.request.model": "model"}
    return next((kind for name, kind in marks.items() if name in attributes), "step")
