"""What several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class StrategyName(StrEnum):
    graph = "graph"
    hybrid = "hybrid"
    vector = "vector"


Asker = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="Who asks. Without it: no role, and what everyone may read.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def group(parent: typer.Typer, name: str, purpose: str) -> typer.Typer:
    commands = typer.Typer(help=purpose, no_args_is_help=True, rich_markup_mode=None)
    parent.add_typer(commands, name=name)
    return commands
