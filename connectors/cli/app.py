"""The command line: the commands of every module in `commands`."""

import importlib
import io
import pkgutil
import sys

import typer

from agent.errors import ProvisoError, Refusal
from connectors.cli import commands

app = typer.Typer(
    help="Answers rule questions with the rule and its exception, from what the asker may read.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(importlib.import_module(_module.name).app)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="proviso")
    except ProvisoError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, Refusal) else 1)
