"""`proviso check` and `proviso export`, which look at all of the knowledge, or with `--as` at one person's."""

import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agent.checking import checkup
from agent.checking.findings import NOUNS, CheckFinding, FindingLocation
from agent.errors import Refusal
from agent.ingest.facts import exporting
from agent.ingest.facts.exporting import EXPORT_STEM
from agent.language.words import clean
from agent.runtime import Runtime
from agent.settings import Settings
from agent.stores.snapshot import Snapshot, open_snapshot
from agent.stores.survey import open_everything
from connectors.cli.terminal import AsJson, as_person, person_called

_PLACES, _QUOTE_CHARACTERS = 8, 240

Viewer = Annotated[str | None, as_person("Only what this person may read.")]


def check(viewer: Viewer = None, as_json: AsJson = False) -> int:
    with _open_view(viewer) as snapshot:
        found = checkup.check(snapshot)
    if as_json:
        print(found.model_dump_json())
    else:
        for finding in found.findings:
            print("\n".join(_lines(finding)), end="\n\n")
        is_cut = len(found.findings) < sum(found.counts.values())
        print(f"Check: {found.summary}." + f" The first {checkup.MOST_OF_A_KIND} of a kind are shown." * is_cut)
    return int(found.has_errors)


def export(
    target: Annotated[Path | None, Argument(help="A .yaml file, or a folder. Else standard output.")] = None,
    viewer: Viewer = None,
    force: Annotated[bool, Option("--force", help="Replace the files of an earlier export.")] = False,
) -> None:
    with _open_view(viewer) as snapshot:
        exported = exporting.export(snapshot, with_rejected=viewer is None)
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


@contextmanager
def _open_view(viewer: str | None) -> Iterator[Snapshot]:
    with Runtime(Settings.from_environment()) as runtime:
        database = runtime.database
        person = None if viewer is None else person_called(viewer, database)
        with open_everything(database) if person is None else open_snapshot(database, person) as snapshot:
            yield snapshot


def _lines(finding: CheckFinding) -> Iterator[str]:
    yield f"{finding.level}: {NOUNS[finding.kind][0]}: {clean(finding.message)}"
    for place in finding.places[:_PLACES]:
        yield f"  {_where(place)}"
        if place.quote:
            yield f'    "{textwrap.shorten(clean(place.quote), _QUOTE_CHARACTERS, placeholder=" …")}"'
    if finding.places[_PLACES:]:
        yield "  … more with --json"
    yield f"  To do: {finding.remedy}"


def _where(place: FindingLocation) -> str:
    document = " › ".join(filter(None, (place.document, place.section))) or "shared vocabulary"
    return clean(": ".join(filter(None, (document, place.key))))


def _as_one_file(exported: exporting.Export) -> str:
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
