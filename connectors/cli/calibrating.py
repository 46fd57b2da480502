"""`proviso calibrate`."""

import hashlib
import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agent.errors import Refusal
from agent.evaluation import calibration
from agent.evaluation.catalogue import read_catalogue, refuse_any
from agent.evaluation.refitting import Refit, refit
from agent.evaluation.running import Evaluator, versions
from agent.language.words import clean
from agent.models.chat.settings import ChatSettings
from agent.models.weights import shipped_weights
from agent.runtime import Runtime
from agent.settings import Settings
from agent.stores.calibrations import SHIPPED_THRESHOLD, calibrated, in_force, reset_calibration, store_calibration
from connectors.assistant import open_assistant
from connectors.cli.reports import ReportTable, examine, warn
from connectors.cli.terminal import AsJson, show_progress
from connectors.jsonl import numbered_lines

_KEPT_WEIGHTS = (
    "Both columns of figures come from the refitted weights in force. For questions that those were fitted on, they "
    "are not out of sample, and the threshold may be too low. Use other questions, or --refit."
)


def calibrate(
    catalogue: Annotated[Path | None, Argument(help="Without it, shows the threshold in force.")] = None,
    max_wrong: Annotated[
        float | None,
        Option(metavar="SHARE", help="Most answers with at most this share wrong, in place of the best F1."),
    ] = None,
    refits: Annotated[
        bool, Option("--refit", help="Also fit the weights to the catalogue and to the askers' ratings.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the threshold and do not set it.")] = False,
    reset: Annotated[bool, Option("--reset", help="Go back to the shipped threshold and weights.")] = False,
    as_json: AsJson = False,
) -> None:
    if catalogue and reset:
        raise Refusal("Give either a catalogue or --reset.")
    if not catalogue and (dry_run or refits or max_wrong is not None):
        raise Refusal("--max-wrong, --refit and --dry-run go with a catalogue: `proviso calibrate FILE.jsonl`.")
    if max_wrong is not None and not 0 <= max_wrong < 1:
        raise Refusal("--max-wrong is a share of all questions, from 0 to below 1: for 3%, give 0.03.")
    if refits and ChatSettings.from_environment().model_for("questions"):
        raise Refusal(
            "The weights serve only the answers without a chat model. Run --refit without PROVISO_CHAT_MODEL, then "
            "calibrate with it: that keeps the weights."
        )
    if catalogue:
        _calibrate_from(catalogue, max_wrong, refits, dry_run, as_json)
    else:
        with Runtime(Settings.from_environment()) as runtime:
            _print_state(runtime, {}, reset_calibration(runtime.database) if reset else None, as_json)


def _calibrate_from(path: Path, max_wrong: float | None, refits: bool, dry_run: bool, as_json: bool) -> None:
    lines = numbered_lines(path)
    catalogue = read_catalogue(clean(str(path)), lines)
    with open_assistant() as assistant:
        evaluator = Evaluator(assistant, catalogue, ends_at_failed_call=True)
        warn(catalogue.unknown_fields())
        # A mistyped key or source would make a right answer count as wrong, and move the threshold.
        refuse_any(evaluator.mismatches())
        exam = examine(assistant, as_json)
        # Before the run, so that a result that changes meanwhile makes the calibration stale.
        runtime, began_with = assistant.runtime, versions(assistant.runtime)
        with runtime.database.connection() as connection:
            _, weights = calibrated(connection, runtime.settings, runtime.models)
        with show_progress() as progress:
            fitted = refit(evaluator, runtime, progress) if refits else None
            answers = fitted.held_out_answers if fitted else evaluator.run("graph", 0.0, progress)
        weights = fitted.weights if fitted else weights
        warn(f"{each.id} has failed, and counts as handed over: {each.why}" for each in answers if each.has_failed)
        found = calibration.calibrate(answers, max_wrong, fitted.shipped_answers if fitted else ())
        grounds = found.model_dump(mode="json") | {
            "catalogue": catalogue.name,
            "catalogue_sha256": hashlib.sha256("".join(f"{line}\n" for _, line in lines).encode()).hexdigest(),
            "generation": evaluator.generation,
            "with_chat_model": bool(exam and exam.has_passed),
            "weights": None if weights == shipped_weights() else weights,
        }
        if fitted:
            grounds |= {"refit": [each.model_dump() for each in fitted.scorers], "ratings": fitted.ratings}
        stored = grounds | {"versions": began_with}
        trace_id = None if dry_run else store_calibration(runtime.database, found.threshold, stored)
        if not as_json:
            if fitted:
                _print_refit(fitted)
            _print_calibration(found)
            print("\nDry run: nothing was set." if dry_run else "")
        warn(found.warnings)
        if not fitted and weights != shipped_weights():
            warn([_KEPT_WEIGHTS])
        _print_state(runtime, grounds, trace_id, as_json)


def _print_state(runtime: Runtime, found: dict[str, object], trace_id: str | None, as_json: bool) -> None:
    current = in_force(runtime.database, runtime.settings, lambda: versions(runtime))
    if as_json:
        whole = found | {"trace_id": trace_id, "in_force": current.model_dump(mode="json")}
        print(json.dumps(whole, ensure_ascii=False, indent=2))
    else:
        print(f"The threshold in force is {current.summary}.")
        if current.weights == "refitted":
            print("The weights in force are refitted.")
        if trace_id:
            print(f"The change is on record: `proviso audit show {trace_id}`.")
    warn(current.warnings)


def _print_refit(fitted: Refit) -> None:
    print(f"Weights, from the catalogue and {fitted.ratings} ratings:")
    rows = [
        [each.scorer, str(each.examples), "refitted" if each.is_changed else "as shipped"] for each in fitted.scorers
    ]
    ReportTable(["Scorer", "Examples", "Weights"], [rows]).print()
    print()


def _print_calibration(found: calibration.Calibration) -> None:
    aim = 'the best F1 of "the answer is in the context"'
    if found.max_wrong is not None:
        aim = f"the most answers with a wrong share of at most {found.max_wrong:g}"
    low, high = found.fold_thresholds
    print(f"Threshold {found.threshold:g}, for {aim}.")
    given = f"{found.right_answers} right and {found.wrong_answers} wrong answers"
    print(f"With no threshold, the {found.questions} questions get {given}.")
    print(f"Out of sample ({found.method}; the folds chose {low:g} to {high:g}), with 95% intervals:")
    rows = [
        [field.title or name, _interval(getattr(found.out_of_sample, name)), _interval(getattr(found.shipped, name))]
        for name, field in calibration.Estimates.model_fields.items()
    ]
    ReportTable(["", "Calibrated", f"Shipped {SHIPPED_THRESHOLD:g}"], [rows]).print()


def _interval(estimate: calibration.Estimate | None) -> str:
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})" if estimate else "–"
