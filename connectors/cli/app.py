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
graph_app = typer.Typer(help="The graph projection.", no_args_is_help=True, rich_markup_mode=None)
audit_app = typer.Typer(help="The audit trail.", no_args_is_help=True, rich_markup_mode=None)
tickets_app = typer.Typer(help="Tickets for the service desk.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(graph_app, name="graph")
app.add_typer(audit_app, name="audit")
app.add_typer(tickets_app, name="tickets")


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
    batch: Annotated[Path | None, typer.Option(help="A JSONL file of questions. Opens no tickets.")] = None,
    strategy: Annotated[StrategyName, typer.Option(help="hybrid and vector are baselines.")] = StrategyName.graph,
) -> None:
    """Answer one question, or a file of them."""
    if (question is None) == (batch is None):
        raise Refusal('Give either a question, as in `proviso ask "May I ...?"`, or --batch FILE.jsonl.')
    from connectors.cli import asking, batches

    if batch:
        raise typer.Exit(batches.ask_batch(batch, asker, strategy.value))
    asking.ask_once(question or "", asker, strategy.value, as_json)


@app.command()
def chat(asker: Asker = None) -> None:
    """Ask one question after another."""
    from connectors.cli import asking

    asking.chat(asker)


@app.command()
def demo() -> None:
    """Ingest a fictional clinic and show some answers."""
    from connectors.demo import tour

    raise typer.Exit(tour.run())


@app.command()
def worker(once: Annotated[bool, typer.Option("--once", help="Stop when no ticket is due.")] = False) -> None:
    """Deliver queued tickets."""
    from connectors.cli import records

    records.work(once)


@app.command()
def doctor() -> None:
    """Check the stores, models, knowledge and ticket queue."""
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


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="proviso")
    except ProvisoError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, Refusal) else 1)
