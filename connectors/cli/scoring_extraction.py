"""`proviso eval --extraction`."""

import json
import sys
from pathlib import Path

from agent.documents.report import IngestReport
from agent.errors import Refusal
from agent.evaluation.extraction import ExtractionScore, read_reviewed, try_extraction
from agent.extraction.pipeline import open_extraction
from agent.faults import Faults
from agent.models.search_models import shared_models
from agent.models.settings import ModelSettings
from agent.settings import Settings
from connectors.reports.text import print_extraction, warn
from connectors.sources.folder import list_folder


def score_extraction(path: Path, documents_only: bool, as_json: bool) -> int:
    """It opens no store. A bad file, fact or sentence fails the run, since the figures then leave it out."""
    report = IngestReport()
    folder = read_reviewed(list_folder(path), report)
    for error in report.errors:
        print(f"error: {error}", file=sys.stderr)
    warn(map(str, report.warnings))
    if not folder.facts:
        raise Refusal(f"{path} has no reviewed facts to compare with. They belong in its folder `facts`.")
    models = shared_models(ModelSettings.from_environment(), Settings.from_environment().model_cache)
    with open_extraction(folder.ontology, models) as extraction:
        trial = try_extraction(folder, extraction, documents_only, faults := Faults())
    for fault in faults.found:
        print(f"error: extraction: {fault}", file=sys.stderr)
    if as_json:
        print(json.dumps({name: _figures(each) for name, each in trial.scores.items()}, indent=2, ensure_ascii=False))
    else:
        print_extraction(trial.scores)
    if trial.rejected:
        causes = ", ".join(f"{cause} {count}" for cause, count in sorted(trial.rejected.items()))
        print(f"Rejected by the gates: {causes}.", file=sys.stderr)
    return int(bool(report.errors or faults.found))


def _figures(score: ExtractionScore) -> dict[str, object]:
    return {
        "precision": round(score.precision, 4),
        "recall": round(score.recall, 4),
        **{name: [" ".join(item) for item in items] for name, items in vars(score).items()},
    }
