"""`proviso eval`: scores a catalogue, or extraction."""

import json
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, get_args

from typer import Argument, Option

from agent.documents.report import IngestReport
from agent.domain.answers import Strategy
from agent.errors import ProvisoError, Refusal
from agent.evaluation import saved_runs
from agent.evaluation.catalogue import read_catalogue
from agent.evaluation.extraction import read_reviewed, read_with_model, try_extraction
from agent.evaluation.model_use import by_cause
from agent.evaluation.report import EvaluationReport, summarise
from agent.evaluation.rule_scores import ExtractionScore
from agent.evaluation.running import Evaluator, versions
from agent.faults import Faults
from agent.language.words import clean
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.service.exam.sitting import NoResult
from agent.settings import Settings
from agent.stores.calibrations import in_force
from connectors.assistant import open_assistant
from connectors.cli.reports import ReportTable, by_kind, examine, model_use, page, side_by_side, warn
from connectors.cli.terminal import AsJson, show_progress
from connectors.jsonl import numbered_lines
from connectors.sources.folder import list_folder

# Typer takes a list of an enum's members, but not of literals.
StrategyName = StrEnum("StrategyName", [*get_args(Strategy), "all"])  # type: ignore[misc]


def eval(
    catalogue: Annotated[Path | None, Argument(help="A JSONL file of questions with their expected answers.")] = None,
    strategy: Annotated[
        list[StrategyName] | None, Option(help="Repeat it, or give all, to see them side by side. Default: graph.")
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
        return _score_extraction(extraction, documents_only, as_json)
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
        runtime, evaluator = assistant.runtime, Evaluator(assistant, questions)
        try:
            exam, unexamined = examine(assistant, as_json), []
        except NoResult as outage:
            exam, unexamined = None, [f"{outage} Until it has a result, questions are answered without it."]
        current = in_force(runtime.database, runtime.settings, lambda: versions(runtime))
        warnings = [*unexamined, *current.warnings, *gaps, *questions.unknown_fields(), *evaluator.mismatches()]
        warn(warnings)
        with show_progress() as progress:
            for each in strategies:
                runs[each] = evaluator.run(each, None, progress)
                for_curve = evaluator.without_threshold(runs[each], each, progress) if as_json or html else []
                summaries[each] = summarise(runs[each], for_curve)
        if failed := [cause for run in summaries.values() for cause in run.failed_calls]:
            warnings.append(
                f"{len(failed)} of the calls to the chat model failed ({by_cause(failed)}). Those questions are graded "
                "as they were answered without it."
            )
            warn(warnings[-1:])
        report = EvaluationReport(
            catalogue=questions.name,
            generation=evaluator.generation,
            versions=versions(runtime),
            in_force=current,
            exam=exam,
            strategies=summaries,
            comparison=None if saved is None else saved_runs.compare(saved, runs, tolerance),
            warnings=warnings,
        )
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        _print_report(report)
    _print_findings(report)
    if save:
        _write(save, saved_runs.write_run(runs))
    if html:
        _write(html, page(report))
    return 0 if report.passed else 1


def _print_report(report: EvaluationReport) -> None:
    print(f"{report.catalogue} on generation {report.generation}. The threshold is {report.in_force.summary}.")
    side_by_side(report).print()
    by_kind(report).print()
    if use := model_use(report):
        use.print()
    if list(report.strategies) == ["graph"]:
        print("\n--strategy all puts the baselines beside it; --html FILE shows each answer that is not correct.")


def _print_findings(report: EvaluationReport) -> None:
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


def _score_extraction(path: Path, documents_only: bool, as_json: bool) -> int:
    """It opens no store. A bad file, fact or sentence fails the run, since the figures then leave it out."""
    report = IngestReport()
    folder = read_reviewed(list_folder(path), report)
    for error in report.errors:
        print(f"error: {error}", file=sys.stderr)
    warn(map(str, report.warnings))
    if not folder.facts:
        raise Refusal(f"{path} has no reviewed facts to compare with. They belong in its folder `facts`.")
    models = shared_models(ModelSettings.from_environment(), Settings.from_environment().model_cache)
    known = folder.known(documents_only)
    with show_progress() as progress:
        parts = read_with_model(folder, known, models, progress)
    proposals, scores = try_extraction(folder, known, parts, faults := Faults())
    for fault in faults.found:
        print(f"error: extraction: {fault}", file=sys.stderr)
    if as_json:
        print(json.dumps({name: _figures(each) for name, each in scores.items()}, indent=2, ensure_ascii=False))
    else:
        counts = {name: (each.right, each.wrong, each.missed, each.unlabelled) for name, each in scores.items()}
        rows = [
            [name, f"{score.precision:.2f}", f"{score.recall:.2f}", *(str(len(each)) for each in counts[name])]
            for name, score in scores.items()
        ]
        ReportTable(["", "Precision", "Recall", "Right", "Wrong", "Missed", "Unlabelled"], [rows]).print()
        print("\nUnlabelled: on a question that no reviewed rule answers, so neither right nor wrong.")
        print("--json names each item.")
    if proposals.rejected:
        causes = ", ".join(f"{cause} {count}" for cause, count in sorted(proposals.rejected.items()))
        print(f"Rejected by the gates: {causes}.", file=sys.stderr)
    return int(bool(report.errors or faults.found))


def _figures(score: ExtractionScore) -> dict[str, object]:
    return {
        "precision": round(score.precision, 4),
        "recall": round(score.recall, 4),
        **vars(score),
    }
