"""Commands that ask."""

from pathlib import Path
from typing import Annotated

import typer

from agent.errors import Refusal
from connectors.cli.options import AsJson, Asker, StrategyName

app = typer.Typer()


@app.command()
def ask(
    question: Annotated[str | None, typer.Argument(help="The question, in quotes.")] = None,
    asker: Asker = None,
    as_json: AsJson = False,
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
