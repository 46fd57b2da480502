"""`proviso init` and `proviso manifest`, which write files to start from and open no store."""

import os
import shlex
import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from agent.errors import Refusal

_STARTER = Path(__file__).parents[1] / "starter" / "knowledge"

manifest = Typer()


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    try:
        # Hidden entries may stay, so that a new git repository counts as empty.
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise Refusal(f"{folder} is not empty. Name a new folder.")
        # Not copytree, which would pass on the modes of a read-only installation.
        for source in filter(Path.is_file, _STARTER.rglob("*")):
            target = folder / source.relative_to(_STARTER)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error.strerror}.") from error
    quoted = shlex.quote(str(folder))
    print(
        f"Wrote a knowledge folder to {folder}. Try it, then put your own documents, people and rules in its place:\n\n"
        f"  proviso ingest {quoted}\n"
        '  proviso ask "May I book business class?" --as ann@example.org\n'
        f"  proviso eval {shlex.quote(str(folder / 'questions.jsonl'))}\n\n"
        "An ingest replaces the knowledge folder that this home held before."
    )


@manifest.command()
def slack(
    url: Annotated[str | None, Option(help="The server's public https URL. Without it: Socket Mode.")] = None,
    output: Annotated[Path | None, Option(help="A file, in place of standard output.")] = None,
) -> None:
    """Write the Slack app's manifest."""
    from connectors.slack.manifest import manifest

    if output:
        _write(output, manifest(url).encode())
    else:
        print(manifest(url))


@manifest.command()
def teams(
    url: Annotated[str, Option(help="The server's public https URL.")],
    app_id: Annotated[str | None, Option(help="By default PROVISO_TEAMS_APP_ID.")] = None,
    output: Path = Path("proviso-teams.zip"),
) -> None:
    """Write the Teams app's package."""
    from connectors.teams.manifest import package

    if not (app_id := app_id or os.environ.get("PROVISO_TEAMS_APP_ID")):
        raise Refusal("Give the bot's app id, with --app-id or in PROVISO_TEAMS_APP_ID.")
    _write(output, package(app_id, url))


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    print(f"Wrote {path}.")
