"""Commands that prepare a folder, a database or a machine."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Write a small knowledge folder to start from."""
    from connectors.starter import writing

    writing.run(folder)


@app.command()
def migrate() -> None:
    """Bring the database's tables up to this release, and do nothing else."""
    from connectors.cli import setting_up

    setting_up.migrate()


@app.command()
def fetch_models() -> None:
    """Fetch and convert the models into PROVISO_MODEL_CACHE. Opens no store."""
    from connectors.cli import setting_up

    setting_up.fetch_models()
