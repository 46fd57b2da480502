"""Shows what an evaluation or a calibration has found: as tables and warnings on the terminal, and as a page."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import rich.table
from jinja2 import Environment, StrictUndefined
from rich import box
from rich.console import Console

from agent.evaluation.catalogue import abridged
from agent.evaluation.grading import GRADES
from agent.evaluation.model_use import RunUse
from agent.evaluation.report import EvaluationReport, Figures
from agent.service.assistant import Assistant
from agent.stores.exams import ExamResult

# The rest of the figures by kind is in the JSON.
_BY_KIND = ("correct", "imprecise", "handed_over", "wrong", "leaks", "conditions", "sources", "relevance", "p50_ms")
# Wider than any table, so that no figure is cut to fit a terminal.
_WIDTH = 1000
_RISK_TICKS = 5
_RISK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2)


@dataclass(frozen=True)
class ReportTable:
    headings: Sequence[str]
    # Sections of rows of cells.
    sections: Sequence[Sequence[Sequence[str]]]
    # The places of the columns that hold words. The others hold figures.
    worded: tuple[int, ...] = (0,)

    def print(self) -> None:
        drawn = rich.table.Table(box=box.HORIZONTALS, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
        for place, heading in enumerate(self.headings):
            drawn.add_column(heading, justify="left" if place in self.worded else "right")
        for section in self.sections:
            for row in section:
                drawn.add_row(*row)
            drawn.add_section()
        console = Console(width=_WIDTH, markup=False, emoji=False, highlight=False)
        with console.capture() as captured:
            console.print(drawn)
        print("", *(line.rstrip() for line in captured.get().splitlines()), sep="\n")


def side_by_side(report: EvaluationReport) -> ReportTable:
    totals = [run.total for run in report.strategies.values()]
    rows = [
        [field.title or name, *(_cell(total, name) for total in totals), field.description or ""]
        for name, field in Figures.model_fields.items()
    ]
    return ReportTable(["", *report.strategies, ""], [rows], worded=(0, len(totals) + 1))


def by_kind(report: EvaluationReport) -> ReportTable:
    runs, sections = report.strategies, []
    for kind, own in next(iter(runs.values())).kinds.items():
        rows = [["", name, *(_cell(run.kinds[kind], each) for each in _BY_KIND)] for name, run in runs.items()]
        rows[0][0] = f"{kind} ({own.questions})"
        sections.append(rows)
    headings = ["Kind", "Strategy", *(Figures.model_fields[name].title or name for name in _BY_KIND)]
    return ReportTable(headings, sections if len(runs) > 1 else [[row for (row,) in sections]], worded=(0, 1))


def model_use(report: EvaluationReport) -> ReportTable | None:
    """Only `graph` calls the chat model."""
    if not ((run := report.strategies.get("graph")) and run.chat_model):
        return None
    rows = [
        [field.title or name, *(f"{count:,}" for _, count in getattr(run.chat_model, name))]
        for name, field in RunUse.model_fields.items()
    ]
    failed = ["Failed calls", "", "", str(len(run.failed_calls))]
    return ReportTable(["Chat model", "Median per answer", "Most", "In all"], [[*rows, failed]])


def examine(assistant: Assistant, as_json: bool) -> ExamResult | None:
    """Takes the exam if there is no result yet, and says the result. Raises NoResult."""
    if result := assistant.examiner.result() if assistant.examiner else None:
        print(result.summary, file=sys.stderr if as_json else sys.stdout, flush=True)
    return result


def page(report: EvaluationReport) -> str:
    """One HTML file that needs nothing else: no script, no font, no request."""
    text = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    highest = max((point.risk for run in report.strategies.values() for point in run.curve), default=0)
    return environment.from_string(text).render(
        report=report,
        totals=side_by_side(report),
        kinds=by_kind(report),
        model_use=model_use(report),
        worst_first=GRADES[:0:-1],
        risk_ticks=_RISK_TICKS,
        risk_step=min(step for step in _RISK_STEPS if step * _RISK_TICKS >= highest),
    )


def warn(warnings: Iterable[str]) -> None:
    for warning in abridged(warnings):
        print(f"warning: {warning}", file=sys.stderr)


def _cell(figures: Figures, name: str) -> str:
    value = getattr(figures, name)
    return "–" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
