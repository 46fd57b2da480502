"""`proviso calibrate`."""

import hashlib
import json
from pathlib import Path

from agent.evaluation.calibration import calibrate, samples_of
from agent.evaluation.catalogue import read_catalogue, refuse_any
from agent.evaluation.running import Examiner
from agent.language.words import clean
from agent.runtime import Runtime
from agent.stores.calibrations import in_force, reset_calibration, store_calibration
from connectors.assistant import open_assistant
from connectors.cli.progress import show_progress
from connectors.cli.stores import load_settings
from connectors.jsonl import numbered_lines
from connectors.reports.text import print_calibration, warn


def calibrate_from(path: Path, max_wrong: float | None, dry_run: bool, as_json: bool) -> None:
    lines = numbered_lines(path)
    catalogue = read_catalogue(clean(str(path)), lines)
    with open_assistant(load_settings()) as assistant:
        examiner = Examiner(assistant, catalogue)
        warn(catalogue.unknown_fields())
        # A mistyped key or source would make a right answer count as wrong, and move the threshold.
        refuse_any(examiner.mismatches())
        with show_progress() as progress:
            results = examiner.run("graph", 0.0, progress)
        warn(
            f"{each.expected.id} has failed, and counts as handed over: {each.why}"
            for each in results
            if each.has_failed
        )
        found = calibrate(samples_of(results), max_wrong)
        grounds = found.model_dump(mode="json") | {
            "catalogue": catalogue.name,
            "catalogue_sha256": hashlib.sha256("".join(f"{line}\n" for _, line in lines).encode()).hexdigest(),
            "generation": examiner.generation,
        }
        trace_id = None if dry_run else store_calibration(assistant.runtime, found.threshold, grounds)
        if not as_json:
            print_calibration(found)
            print("\nDry run: nothing was set." if dry_run else "")
        warn(found.warnings)
        _print_state(assistant.runtime, grounds, trace_id, as_json)


def show(reset: bool, as_json: bool) -> None:
    with Runtime(load_settings()) as runtime:
        _print_state(runtime, {}, reset_calibration(runtime) if reset else None, as_json)


def _print_state(runtime: Runtime, found: dict[str, object], trace_id: str | None, as_json: bool) -> None:
    current = in_force(runtime)
    if as_json:
        whole = found | {"trace_id": trace_id, "in_force": current.model_dump(mode="json")}
        print(json.dumps(whole, ensure_ascii=False, indent=2))
    else:
        print(f"The threshold in force is {current.summary}.")
        if trace_id:
            print(f"The change is on record: `proviso audit show {trace_id}`.")
    warn(current.warnings)
