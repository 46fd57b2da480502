"""Commands that change, check and export the knowledge."""

from pathlib import Path
from typing import Annotated

import typer

from connectors.cli.options import AsJson, group

app = typer.Typer()
graph_app = group(app, "graph", "The graph projection.")

_Viewer = Annotated[str | None, typer.Option("--as", metavar="EMAIL", help="Only what this person may read.")]
_AllowDeletions = Annotated[bool, typer.Option("--allow-deletions", help="Even if all or most documents would go.")]


@app.command()
def ingest(
    folder: Annotated[Path, typer.Argument(help="A knowledge folder, with documents under docs/.")],
    allows_deletions: _AllowDeletions = False,
) -> None:
    """Make the stored knowledge match a folder, and leave the other sources."""
    from connectors.cli import knowledge

    raise typer.Exit(knowledge.ingest_folder(folder, allows_deletions))


@app.command()
def sync(
    file: Annotated[Path | None, typer.Argument(help="By default PROVISO_SOURCES_FILE, or else sources.yaml.")] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Run this source alone. Repeatable.")] = None,
    permissions: Annotated[bool, typer.Option("--permissions", help="Refresh who may read, and no text.")] = False,
    allows_deletions: _AllowDeletions = False,
) -> None:
    """Declare the sources of a file, and bring them in once."""
    from connectors.cli import knowledge

    raise typer.Exit(knowledge.sync_sources(file, only or [], permissions, allows_deletions))


@app.command()
def status(name: Annotated[str | None, typer.Argument(help="A source, to list its documents too.")] = None) -> None:
    """Show each source's documents, last sync and failures."""
    from connectors.cli import status

    raise typer.Exit(status.status(name))


@app.command()
def check(viewer: _Viewer = None, as_json: AsJson = False) -> None:
    """Report conflicts, restricted and unlinked exceptions, cycles, orphans and duplicates."""
    from connectors.cli import checking

    raise typer.Exit(checking.run(viewer, as_json))


@app.command()
def export(
    target: Annotated[Path | None, typer.Argument(help="A .yaml file, or a folder. Else standard output.")] = None,
    viewer: _Viewer = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the files of an earlier export.")] = False,
) -> None:
    """Write the reviewed graph as facts that ingest reads back unchanged."""
    from connectors.cli import exporting

    exporting.run(target, viewer, force)


@graph_app.command()
def rebuild() -> None:
    """Restore the graph from Postgres."""
    from connectors.cli import knowledge

    knowledge.rebuild()
