"""`proviso eval`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, get_args

from typer import Argument, Option

from agent.domain.answers import Strategy
from agent.errors import ProvisoError, Refusal
from agent.evaluation import saved_runs
from agent.evaluation.catalogue import read_catalogue
from agent.evaluation.report import EvaluationReport, summarise
from agent.evaluation.running import Examiner
from agent.language.words import clean
from agent.stores.calibrations import in_force, versions
from connectors.assistant import open_assistant
from connectors.cli.options import AsJson
from connectors.cli.progress import show_progress
from connectors.cli.scoring_extraction import score_extraction
from connectors.jsonl import numbered_lines
from connectors.reports.page import page
from connectors.reports.text import print_findings, print_report, warn

# Typer takes a list of an enum's members, but not of literals.
StrategyName = StrEnum("StrategyName", [*get_args(Strategy), "all"])  # type: ignore[misc]


def evaluate(
    catalogue: Annotated[Path | None, Argument(help="A JSONL file of questions with their expected answers.")] = None,
    strategy: Annotated[
        list[StrategyName] | None,
        Option(help="Repeat it, or give all, to see them side by side. Default: graph."),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[Path | None, Option(help="Write a page with the risk-coverage plot.")] = None,
    save: Annotated[Path | None, Option(help="Write each question's grade, for a later --against.")] = None,
    against: Annotated[Path | None, Option(help="Fail if answers are worse than in this saved run.")] = None,
    tolerance: Annotated[int, Option(min=0, help="With --against: how many answers may get worse.")] = 0,
    extraction: Annotated[
        Path | None, Option(metavar="FOLDER", help="Score extraction against this folder's reviewed facts.")
    ] = None,
    documents_only: Annotated[
        bool, Option("--documents-only", help="With --extraction: start without the folder's vocabulary.")
    ] = False,
) -> int:
    """Whatever can be refused is refused before the first question."""
    if extraction:
        if catalogue or strategy or html or save or against or tolerance:
            raise Refusal("--extraction FOLDER goes only with --documents-only and --json.")
        return score_extraction(extraction, documents_only, as_json)
    if documents_only:
        raise Refusal("--documents-only goes with --extraction FOLDER.")
    if not catalogue:
        raise Refusal("Give a catalogue, or --extraction FOLDER.")
    if tolerance and not against:
        raise Refusal("--tolerance goes with --against FILE.")
    wanted = [each.value for each in strategy] if strategy else ["graph"]
    strategies = [each for each in get_args(Strategy) if each in wanted or "all" in wanted]
    _check_outputs(inputs=[catalogue, against], outputs=[save, html])
    questions = read_catalogue(clean(str(catalogue)), numbered_lines(catalogue))
    saved = saved_runs.read_run(str(against), numbered_lines(against)) if against else None
    gaps = [] if saved is None else saved_runs.gaps(saved, questions, strategies)
    runs, summaries = {}, {}
    with open_assistant() as assistant:
        examiner, current = Examiner(assistant, questions), in_force(assistant.runtime)
        warnings = [*current.warnings, *gaps, *questions.unknown_fields(), *examiner.mismatches()]
        warn(warnings)
        with show_progress() as progress:
            for each in strategies:
                runs[each] = results = examiner.run(each, current.threshold, progress)
                unheld = examiner.without_threshold(results, each, progress) if as_json or html else []
                summaries[each] = summarise(results, unheld)
        report = EvaluationReport(
            catalogue=questions.name,
            generation=examiner.generation,
            versions=versions(assistant.runtime),
            in_force=current,
            strategies=summaries,
            comparison=None if saved is None else saved_runs.compare(saved, runs, tolerance),
            warnings=warnings,
        )
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        print_report(report)
    print_findings(report)
    if save:
        _write(save, saved_runs.write_run(runs))
    if html:
        _write(html, page(report))
    return 0 if report.passed else 1


def _check_outputs(inputs: list[Path | None], outputs: list[Path | None]) -> None:
    given = [path.resolve() for path in inputs + outputs if path]
    for path in filter(None, outputs):
        if given.count(path.resolve()) > 1:
            raise Refusal(f"{path} is given twice, and would be overwritten. Write to another file.")
        if path.is_dir() or not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Refusal(f"Cannot write {path}: it must be a file in a folder that exists and may be written to.")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise ProvisoError(f"Cannot write {path}: {error.strerror}.") from error
    print(f"Wrote {path}.", file=sys.stderr)
