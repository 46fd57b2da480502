"""`proviso manifest`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from agent.errors import Refusal

manifest = Typer()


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
