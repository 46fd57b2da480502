"""For the terminal."""

import sys
from collections.abc import Iterable, Mapping

import rich.table
from rich import box
from rich.console import Console

from agent.evaluation.calibration import Calibration
from agent.evaluation.catalogue import abridged
from agent.evaluation.extraction import ExtractionScore
from agent.evaluation.report import EvaluationReport
from agent.evaluation.thresholds import Estimate
from agent.stores.calibrations import SHIPPED_THRESHOLD
from connectors.reports.tables import ReportTable, by_kind, side_by_side

# Wider than any table, so that no figure is cut to fit a terminal.
_WIDTH = 1000
_ESTIMATES = {
    "f1": "F1",
    "precision": "Precision: answers that are right",
    "recall": "Recall: right answers that get through",
    "answered": "Answered, of all questions",
    "wrong": "Wrong, of all questions",
}


def print_report(report: EvaluationReport) -> None:
    print(f"{report.catalogue} on generation {report.generation}. The threshold is {report.in_force.summary}.")
    _print_table(side_by_side(report))
    _print_table(by_kind(report))
    if list(report.strategies) == ["graph"]:
        print("\n--strategy all puts the baselines beside it; --html FILE shows each answer that is not correct.")


def print_findings(report: EvaluationReport) -> None:
    """On standard error, so that a CI log names them whatever becomes of the figures."""
    lines = [f"leak: {strategy} {each.id}: {', '.join(each.leaks)}" for strategy, each in report.leaking]
    lines += [f"failed: {strategy} {each.id}: {each.why}" for strategy, each in report.failed]
    if comparison := report.comparison:
        lines += [
            f"worse: {each.strategy} {each.id}: {each.before} → {each.now}: {each.why}\n    {each.question[:200]}"
            for each in comparison.worse
        ]
        lines.append(comparison.summary)
    for line in lines:
        print(line, file=sys.stderr)


def print_calibration(found: Calibration) -> None:
    aim = 'the best F1 of "the answer is in the context"'
    if found.max_wrong is not None:
        aim = f"the most answers with a wrong share of at most {found.max_wrong:g}"
    low, high = found.fold_thresholds
    print(f"Threshold {found.threshold:g}, for {aim}.")
    given = f"{found.right_answers} right and {found.wrong_answers} wrong answers"
    print(f"With no threshold, the {found.questions} questions get {given}.")
    print(f"Out of sample ({found.method}; the folds chose {low:g} to {high:g}), with 95% intervals:")
    rows = [
        [title, _interval(getattr(found.out_of_sample, name)), _interval(getattr(found.shipped, name))]
        for name, title in _ESTIMATES.items()
    ]
    _print_table(ReportTable(["", "Calibrated", f"Shipped {SHIPPED_THRESHOLD:g}"], [rows], worded=(0,)))


def print_extraction(scores: Mapping[str, ExtractionScore]) -> None:
    rows = [
        [name, f"{s.precision:.2f}", f"{s.recall:.2f}", *(str(len(each)) for each in (s.right, s.wrong, s.missed))]
        for name, s in scores.items()
    ]
    _print_table(ReportTable(["", "Precision", "Recall", "Right", "Wrong", "Missed"], [rows], worded=(0,)))
    print("\n--json names each item.")


def warn(warnings: Iterable[str]) -> None:
    for warning in abridged(warnings):
        print(f"warning: {warning}", file=sys.stderr)


def _interval(estimate: Estimate | None) -> str:
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})" if estimate else "–"


def _print_table(table: ReportTable) -> None:
    drawn = rich.table.Table(box=box.HORIZONTALS, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
    for place, heading in enumerate(table.headings):
        drawn.add_column(heading, justify="left" if place in table.worded else "right")
    for section in table.sections:
        for row in section:
            drawn.add_row(*row)
        drawn.add_section()
    console = Console(width=_WIDTH, markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(drawn)
    print("", *(line.rstrip() for line in captured.get().splitlines()), sep="\n")
