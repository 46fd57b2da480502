"""`proviso manifest`."""

import os
from pathlib import Path

from agent.errors import Refusal


def slack(url: str | None, output: Path | None) -> None:
    from connectors.slack.manifest import manifest

    if output:
        _write(output, manifest(url).encode())
    else:
        print(manifest(url))


def teams(url: str, app_id: str | None, output: Path) -> None:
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
