"""The command line. Commands import what they need when they run, so that `--help` stays quick."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agent.errors import ProvisoError, Refusal

app = typer.Typer(
    help="Answers rule questions with the rule and its exception, from what the asker may read.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _group(name: str, purpose: str) -> typer.Typer:
    group = typer.Typer(help=purpose, no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(group, name=name)
    return group


graph_app = _group("graph", "The graph projection.")
audit_app = _group("audit", "The audit trail.")
tickets_app = _group("tickets", "Tickets for the service desk.")
messages_app = _group("messages", "Chat messages that got no reply.")
keys_app = _group("keys", "Keys for the HTTP API.")
manifest_app = _group("manifest", "The app to install in Slack or Teams.")


class StrategyName(StrEnum):
    graph = "graph"
    hybrid = "hybrid"
    vector = "vector"


Asker = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="Who asks. Without it: no role, and what everyone may read.")
]


@app.command()
def ingest(folder: Annotated[Path, typer.Argument(help="A knowledge folder, with documents under docs/.")]) -> None:
    """Make the stored knowledge match a folder."""
    from connectors.cli import knowledge

    raise typer.Exit(knowledge.ingest_folder(folder))


@app.command()
def ask(
    question: Annotated[str | None, typer.Argument(help="The question, in quotes.")] = None,
    asker: Asker = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show anchors, plans, Cypher and ranks.")] = False,
    batch: Annotated[Path | None, typer.Option(help="A JSONL file of questions. Opens no tickets.")] = None,
    strategy: Annotated[StrategyName, typer.Option(help="hybrid and vector are baselines.")] = StrategyName.graph,
) -> None:
    """Answer one question, or a file of them."""
    if (question is None) == (batch is None):
        raise Refusal('Give either a question, as in `proviso ask "May I ...?"`, or --batch FILE.jsonl.')
    if batch and explain:
        raise Refusal("--explain is for one question. For a batch line, see `proviso audit show TRACE_ID`.")
    from connectors.cli import asking, batches

    if batch:
        raise typer.Exit(batches.ask_batch(batch, asker, strategy.value))
    asking.ask_once(question or "", asker, strategy.value, as_json, explain)


@app.command()
def chat(asker: Asker = None) -> None:
    """Hold a conversation."""
    from connectors.cli import asking

    asking.chat(asker)


@app.command()
def demo() -> None:
    """Ingest a fictional clinic and show some answers."""
    from connectors.demo import tour

    raise typer.Exit(tour.run())


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Run Slack, Teams, the HTTP API and the queues."""
    from connectors.cli import serving

    serving.serve(host, port)


@app.command()
def worker(once: Annotated[bool, typer.Option("--once", help="Stop when no job is due.")] = False) -> None:
    """Deliver queued tickets and answer queued chat messages, without listening."""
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


@graph_app.command()
def rebuild() -> None:
    """Restore the graph from Postgres."""
    from connectors.cli import knowledge

    knowledge.rebuild()


@audit_app.command()
def show(trace_id: str) -> None:
    """Print one audit record as JSON."""
    from connectors.cli import records

    raise typer.Exit(records.show_audit(trace_id))


@tickets_app.command("list")
def list_tickets() -> None:
    """Show every ticket and where it is."""
    from connectors.cli import records

    records.list_tickets()


@tickets_app.command()
def resend(ticket_id: str) -> None:
    """Queue a failed ticket again."""
    from connectors.cli import records

    records.resend_ticket(ticket_id)


@messages_app.command("list")
def list_messages() -> None:
    """Show the messages that Proviso has given up on, and why."""
    from connectors.cli import records

    records.list_failed_messages()


@messages_app.command("resend")
def resend_message(message_id: str) -> None:
    """Queue a failed message again."""
    from connectors.cli import records

    records.resend_message(message_id)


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


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="proviso")
    except ProvisoError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, Refusal) else 1)
