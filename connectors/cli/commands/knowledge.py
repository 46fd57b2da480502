"""Commands that change the knowledge."""

from pathlib import Path
from typing import Annotated

import typer

from connectors.cli.options import group

app = typer.Typer()
graph_app = group(app, "graph", "The graph projection.")


@app.command()
def ingest(folder: Annotated[Path, typer.Argument(help="A knowledge folder, with documents under docs/.")]) -> None:
    """Make the stored knowledge match a folder."""
    from connectors.cli import knowledge

    raise typer.Exit(knowledge.ingest_folder(folder))


@graph_app.command()
def rebuild() -> None:
    """Restore the graph from Postgres."""
    from connectors.cli import knowledge

    knowledge.rebuild()
