"""The command line: its table of commands, and what an error becomes."""

import io
import logging
import sys
from pkgutil import resolve_name

import typer

from agent.errors import ProvisoError, Refusal

# Each command as `module:name`, with its help. It is a function, which may return an exit status, or a Typer.
COMMANDS = {
    "asking:ask": "Answer one question, or a file of them.",
    "asking:chat": "Hold a conversation.",
    "demo:demo": "Ingest a fictional company and show some answers.",
    "auditing:audit": "The audit trail: who was told what, on which grounds.",
    "access:console": "Sign-in to the console.",
    "evaluating:eval": "Score a catalogue, or extraction. Fails on a leak or a regression.",
    "calibrating:calibrate": "Set the threshold for handing over from a catalogue.",
    "ingesting:ingest": "Make the stored knowledge match a folder, and leave the other sources.",
    "ingesting:sync": "Declare the sources of a file, and bring them in once.",
    "health:status": "Show each source's documents, last sync and failures.",
    "inspecting:check": "Report conflicts, gaps between tiers, restricted exceptions and other faults in the facts.",
    "inspecting:export": "Write the reviewed graph as facts that ingest reads back unchanged.",
    "ingesting:graph": "The graph projection.",
    "ingesting:reindex": "Change the stored vectors to those of PROVISO_EMBEDDER.",
    "queues:tickets": "Tickets for the service desk.",
    "queues:messages": "Chat messages that got no reply.",
    "review:review": "Proposed and stale facts, wrong answers and resolutions, for a person to decide on.",
    "vocabulary:vocabulary": "Names, merges, who has which role, and the kept questions.",
    "serving:serve": "Run Slack, Teams, the HTTP API, the console and the queues.",
    "serving:worker": "Work off the queues of tickets, chat messages, syncs and extraction, without listening.",
    "health:doctor": "Check the stores, models, knowledge and queues.",
    "home:stop": "Stop the embedded stores of this PROVISO_HOME.",
    "access:keys": "Keys for the HTTP API.",
    "scaffolding:manifest": "The app to install in Slack or Teams.",
    "scaffolding:init": "Write a small knowledge folder to start from.",
    "home:migrate": "Bring the database's tables up to this release, and do nothing else.",
    "home:fetch_models": "Fetch and convert the models into PROVISO_MODEL_CACHE. Opens no store.",
}


def application(called: str | None) -> typer.Typer:
    """Lists every command, but imports only the one that is called, so that none waits for another's libraries."""
    app = typer.Typer(
        help="Answers rule questions with the rule and its exception, from what the asker may read.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        result_callback=lambda status: sys.exit(status or 0),
    )
    for location, summary in COMMANDS.items():
        name = location.partition(":")[2].replace("_", "-")
        command = resolve_name(f"{__package__}.{location}") if name == called else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary, no_args_is_help=True)
        else:
            app.command(name, help=summary)(command)
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # The pool logs each failed attempt; the error that it ends in is shown instead.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
    called = next((word for word in sys.argv[1:] if word != "--"), None)
    try:
        application(called)(prog_name="proviso")
    except ProvisoError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, Refusal) else 1)
