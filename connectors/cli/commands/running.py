"""Commands that run and check the service, and connect others to it."""

from pathlib import Path
from typing import Annotated

import typer

from connectors.cli.options import group

app = typer.Typer()
keys_app = group(app, "keys", "Keys for the HTTP API.")
manifest_app = group(app, "manifest", "The app to install in Slack or Teams.")


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Run Slack, Teams, the HTTP API, the console and the queues."""
    from connectors.cli import serving

    serving.serve(host, port)


@app.command()
def worker(once: Annotated[bool, typer.Option("--once", help="Stop when no job is due.")] = False) -> None:
    """Work off the queues of tickets, chat messages, syncs and extraction, without listening."""
    from connectors.cli import serving

    serving.work(once)


@app.command()
def doctor() -> None:
    """Check the stores, models, knowledge and queues."""
    from connectors.cli import health

    raise typer.Exit(health.doctor())


@app.command()
def stop() -> None:
    """Stop the embedded stores of this PROVISO_HOME."""
    from connectors.cli import stores

    stores.stop()


@keys_app.command("create")
def create_key(
    person: Annotated[str | None, typer.Option("--as", metavar="EMAIL", help="Whom the key asks as.")] = None,
    for_others: Annotated[
        bool, typer.Option("--for-others", help="It may ask as anyone, and read as they do.")
    ] = False,
    name: Annotated[str, typer.Option(help="What it is for.")] = "",
) -> None:
    """Print a new key."""
    from connectors.cli import keys

    keys.create(name, person, for_others)


@keys_app.command("list")
def list_keys() -> None:
    """Show each key's id and rights."""
    from connectors.cli import keys

    keys.show()


@keys_app.command()
def revoke(key_id: str) -> None:
    """End a key, at once."""
    from connectors.cli import keys

    keys.revoke(key_id)


@manifest_app.command()
def slack(
    url: Annotated[str | None, typer.Option(help="The server's public https URL. Without it: Socket Mode.")] = None,
    output: Annotated[Path | None, typer.Option(help="A file, in place of standard output.")] = None,
) -> None:
    """Write the Slack app's manifest."""
    from connectors.cli import manifests

    manifests.slack(url, output)


@manifest_app.command()
def teams(
    url: Annotated[str, typer.Option(help="The server's public https URL.")],
    app_id: Annotated[str | None, typer.Option(help="By default PROVISO_TEAMS_APP_ID.")] = None,
    output: Annotated[Path, typer.Option()] = Path("proviso-teams.zip"),
) -> None:
    """Write the Teams app's package."""
    from connectors.cli import manifests

    manifests.teams(url, app_id, output)
