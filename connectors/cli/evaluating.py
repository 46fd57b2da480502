"""`proviso eval`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from agent.domain.answers import Strategy
from agent.errors import ProvisoError, Refusal
from agent.evaluation import saved_runs
from agent.evaluation.catalogue import read_catalogue
from agent.evaluation.report import EvaluationReport, summarise
from agent.evaluation.running import Examiner
from agent.language.words import clean
from agent.stores.calibrations import in_force, versions
from connectors.assistant import open_assistant
from connectors.cli.progress import show_progress
from connectors.cli.stores import load_settings
from connectors.jsonl import numbered_lines
from connectors.reports.page import page
from connectors.reports.text import print_findings, print_report, warn


@dataclass(frozen=True)
class EvaluationFiles:
    catalogue: Path
    against: Path | None
    save: Path | None
    html: Path | None


def evaluate(files: EvaluationFiles, strategies: Sequence[Strategy], tolerance: int, as_json: bool) -> int:
    """Whatever can be refused is refused before the first question."""
    _check_outputs(files)
    catalogue = read_catalogue(clean(str(files.catalogue)), numbered_lines(files.catalogue))
    saved = saved_runs.read_run(str(files.against), numbered_lines(files.against)) if files.against else None
    gaps = [] if saved is None else saved_runs.gaps(saved, catalogue, strategies)
    runs, summaries = {}, {}
    with open_assistant(load_settings()) as assistant:
        examiner, current = Examiner(assistant, catalogue), in_force(assistant.runtime)
        warnings = [*current.warnings, *gaps, *catalogue.unknown_fields(), *examiner.mismatches()]
        warn(warnings)
        with show_progress() as progress:
            for strategy in strategies:
                runs[strategy] = results = examiner.run(strategy, current.threshold, progress)
                unheld = examiner.without_threshold(results, strategy, progress) if as_json or files.html else []
                summaries[strategy] = summarise(results, unheld)
        report = EvaluationReport(
            catalogue=catalogue.name,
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
    if files.save:
        _write(files.save, saved_runs.write_run(runs))
    if files.html:
        _write(files.html, page(report))
    return 0 if report.passed else 1


def _check_outputs(files: EvaluationFiles) -> None:
    given = [path.resolve() for path in astuple(files) if path]
    for path in filter(None, (files.save, files.html)):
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
