"""The cells of the tables that the terminal and the page share."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.evaluation.figures import Figures
from agent.evaluation.report import EvaluationReport

# The rest of the figures by kind is in the JSON.
_BY_KIND = ("correct", "imprecise", "handed_over", "wrong", "leaks", "conditions", "sources", "relevance", "p50_ms")


@dataclass(frozen=True)
class ReportTable:
    headings: Sequence[str]
    # Sections of rows of cells.
    sections: Sequence[Sequence[Sequence[str]]]
    # The places of the columns that hold words. The others hold figures.
    worded: tuple[int, ...]


def side_by_side(report: EvaluationReport) -> ReportTable:
    totals = [run.total for run in report.strategies.values()]
    rows = [
        [field.title or name, *(_cell(total, name) for total in totals), field.description or ""]
        for name, field in Figures.model_fields.items()
    ]
    return ReportTable(["", *report.strategies, ""], [rows], worded=(0, len(totals) + 1))


def by_kind(report: EvaluationReport) -> ReportTable:
    first, *others = report.strategies.values()
    sections = [
        [
            [
                f"{kind} ({own.questions})" if run is first else "",
                strategy,
                *(_cell(run.kinds[kind], name) for name in _BY_KIND),
            ]
            for strategy, run in report.strategies.items()
        ]
        for kind, own in first.kinds.items()
    ]
    headings = ["Kind", "Strategy", *(Figures.model_fields[name].title or name for name in _BY_KIND)]
    return ReportTable(headings, sections if others else [[row for (row,) in sections]], worded=(0, 1))


def _cell(figures: Figures, name: str) -> str:
    value = getattr(figures, name)
    return "–" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
