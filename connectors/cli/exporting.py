"""`proviso export`."""

import sys
from collections.abc import Mapping
from pathlib import Path

from agent.errors import Refusal
from agent.ingest.facts.exporting import EXPORT_STEM, Export, export
from connectors.cli.viewing import open_view


def run(target: Path | None, viewer: str | None, force: bool) -> None:
    with open_view(viewer) as snapshot:
        exported = export(snapshot, with_rejected=viewer is None)
    if target is None:
        sys.stdout.write(_as_one_file(exported))
    elif target.suffix.lower() in (".yaml", ".yml"):
        _write({target: _as_one_file(exported)}, [], force)
    else:
        earlier = [path for tail in ("", "-[0-9][0-9][0-9]") for path in target.glob(f"{EXPORT_STEM}{tail}.yaml")]
        _write({target / path: text for path, text in exported.folder().items()}, earlier, force)
    if exported.rejected:
        print(
            f"warning: ingest has rejected {exported.rejected} of these facts. They are marked, and will be rejected "
            "again, so that no answer does without them.",
            file=sys.stderr,
        )
    print(f"Exported {len(exported.entities)} entities and {len(exported.relations)} relations.", file=sys.stderr)


def _as_one_file(exported: Export) -> str:
    text, *more = exported.facts_files()
    if more:
        raise Refusal("The graph is too large for one facts file. Name a folder: `proviso export FOLDER`.")
    return text


def _write(files: Mapping[Path, str], earlier: list[Path], force: bool) -> None:
    """All are written beside their places first, so that a full disk costs no earlier export."""
    if not force and (existing := [path for path in (*files, *earlier) if path.exists()]):
        raise Refusal(f"{existing[0]} exists. Add --force to replace it.")
    drafts = {path: path.with_name(f".{path.name}.partial") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(files[path], encoding="utf-8")
        for path, draft in drafts.items():
            draft.replace(path)
        for path in set(earlier) - files.keys():
            path.unlink()
    except OSError as error:
        raise Refusal(f"The export cannot be written: {error.filename}: {error.strerror}.") from None
