"""Commands that work through a catalogue of labelled questions."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, get_args

import typer

from agent.errors import Refusal
from connectors.cli.options import AsJson

app = typer.Typer()


class Strategies(StrEnum):
    graph = "graph"
    hybrid = "hybrid"
    vector = "vector"
    all = "all"


@app.command("eval")
def evaluate(
    catalogue: Annotated[
        Path | None, typer.Argument(help="A JSONL file of questions with their expected answers.")
    ] = None,
    strategy: Annotated[
        list[Strategies] | None, typer.Option(help="Repeat it, or give all, to see them side by side. Default: graph.")
    ] = None,
    as_json: AsJson = False,
    html: Annotated[Path | None, typer.Option(help="Write a page with the risk-coverage plot.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write each question's grade, for a later --against.")] = None,
    against: Annotated[Path | None, typer.Option(help="Fail if answers are worse than in this saved run.")] = None,
    tolerance: Annotated[int, typer.Option(min=0, help="With --against: how many answers may get worse.")] = 0,
    extraction: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Score extraction against this folder's reviewed facts.")
    ] = None,
    documents_only: Annotated[
        bool, typer.Option("--documents-only", help="With --extraction: start without the folder's vocabulary.")
    ] = False,
) -> None:
    """Score a catalogue, or extraction. Fails on a leak or a regression."""
    if extraction:
        if catalogue or strategy or html or save or against or tolerance:
            raise Refusal("--extraction FOLDER goes only with --documents-only and --json.")
        from connectors.cli.scoring_extraction import score_extraction

        raise typer.Exit(score_extraction(extraction, documents_only, as_json))
    if documents_only:
        raise Refusal("--documents-only goes with --extraction FOLDER.")
    if not catalogue:
        raise Refusal("Give a catalogue, or --extraction FOLDER.")
    if tolerance and not against:
        raise Refusal("--tolerance goes with --against FILE.")
    from agent.domain.answers import Strategy
    from connectors.cli import evaluating

    wanted = strategy or [Strategies.graph]
    chosen = [each for each in get_args(Strategy) if each in wanted or Strategies.all in wanted]
    files = evaluating.EvaluationFiles(catalogue, against, save, html)
    raise typer.Exit(evaluating.evaluate(files, chosen, tolerance, as_json))


@app.command()
def calibrate(
    catalogue: Annotated[Path | None, typer.Argument(help="Without it, shows the threshold in force.")] = None,
    max_wrong: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Most answers with at most this share wrong, in place of the best F1."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the threshold and do not set it.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the shipped threshold.")] = False,
    as_json: AsJson = False,
) -> None:
    """Set the threshold for handing over from a catalogue."""
    if catalogue and reset:
        raise Refusal("Give either a catalogue or --reset.")
    if not catalogue and (dry_run or max_wrong is not None):
        raise Refusal("--max-wrong and --dry-run go with a catalogue: `proviso calibrate FILE.jsonl`.")
    if max_wrong is not None and not 0 <= max_wrong < 1:
        raise Refusal("--max-wrong is a share of all questions, from 0 to below 1: for 3%, give 0.03.")
    from connectors.cli import calibrating

    if catalogue:
        calibrating.calibrate_from(catalogue, max_wrong, dry_run, as_json)
    else:
        calibrating.show(reset, as_json)
