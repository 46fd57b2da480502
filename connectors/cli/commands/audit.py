"""Commands on the audit trail."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from connectors.cli.options import AsJson, group

app = typer.Typer()
audit = group(app, "audit", "The audit trail: who was told what, on which grounds.")


class FormatName(StrEnum):
    jsonl = "jsonl"
    csv = "csv"


Viewer = Annotated[
    str | None,
    Option("--as", metavar="EMAIL", help="Show what this person may see. Without it: all, which is recorded as such."),
]
Text = Annotated[str, Argument(metavar="[TEXT]", help="Words that all stand in the question or the answer.")]
Who = Annotated[str, Option(metavar="EMAIL", help="Who asked or acted.")]
Since = Annotated[str, Option(metavar="TIME", help="A day or a time in ISO 8601; UTC unless it says otherwise.")]
Until = Annotated[str, Option(metavar="TIME", help="A day counts as a whole.")]
Outcomes = Annotated[list[str] | None, Option(metavar="NAME", help="Such as answered or escalated. May be repeated.")]
Document = Annotated[str, Option(metavar="ID", help="A document that was relied on.")]


@audit.command()
def show(trace_id: str, viewer: Viewer = None) -> None:
    """Print one record as JSON."""
    from connectors.cli import auditing

    raise typer.Exit(auditing.show(trace_id, viewer))


@audit.command()
def search(
    text: Text = "",
    person: Who = "",
    since: Since = "",
    until: Until = "",
    outcome: Outcomes = None,
    document: Document = "",
    limit: int = 50,
    before: Annotated[int | None, Option(metavar="SEQUENCE", help="For the next page.")] = None,
    viewer: Viewer = None,
    as_json: AsJson = False,
) -> None:
    """List records, newest first."""
    from connectors.cli import auditing

    auditing.search(
        auditing.wanted(person, since, until, outcome or (), document, text), before, limit, viewer, as_json
    )


@audit.command()
def export(
    text: Text = "",
    person: Who = "",
    since: Since = "",
    until: Until = "",
    outcome: Outcomes = None,
    document: Document = "",
    format: FormatName = FormatName.jsonl,
    viewer: Viewer = None,
) -> None:
    """Print all matching records as JSONL or CSV."""
    from connectors.cli import auditing

    auditing.export(auditing.wanted(person, since, until, outcome or (), document, text), format.value, viewer)


@audit.command()
def affected(
    name: Annotated[str, Argument(metavar="DOCUMENT|FACT", help="An id, an entity's key, or 'FROM TYPE TO'.")],
    since: Since = "",
    until: Until = "",
    viewer: Viewer = None,
    as_json: AsJson = False,
) -> None:
    """List the answers that relied on a document or a fact, and who got them."""
    from connectors.cli import auditing

    auditing.affected(name, auditing.wanted("", since, until), viewer, as_json)


@audit.command()
def replay(
    trace_id: str,
    as_then: Annotated[bool, Option("--as-then", help="With the roles and groups that the asker had then.")] = False,
    viewer: Viewer = None,
    as_json: AsJson = False,
) -> None:
    """Ask a recorded question again as its asker, and show what differs today."""
    from connectors.cli import auditing

    auditing.replay(trace_id, viewer, as_then, as_json)


@audit.command()
def verify(
    checkpoint: Annotated[list[Path] | None, Option(metavar="FILE", help="Signed checkpoints, one a line.")] = None,
    key: Annotated[list[Path] | None, Option(metavar="FILE", help="Their public key. May be repeated.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check the whole chain, and name the first changed, removed or reordered record."""
    from connectors.cli import auditing

    raise typer.Exit(auditing.verify(checkpoint or [], key or [], as_json))


@audit.command()
def checkpoint(
    file: Annotated[Path | None, Argument(help="Earlier checkpoints, to verify against and to add to.")] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="The private key; else PROVISO_AUDIT_KEY.")] = None,
) -> None:
    """Verify the chain and sign its end. Keep the result elsewhere."""
    from connectors.cli import auditing

    raise typer.Exit(auditing.checkpoint(key, file))


@audit.command()
def keygen(file: Path) -> None:
    """Make the key that signs checkpoints, and FILE.pub that checks them."""
    from connectors.cli import auditing

    auditing.keygen(file)


@audit.command()
def erase(
    email: str,
    reason: Annotated[str, Option(help="For the record, such as the request's number. It is never erased.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase all that one person asked and was told. The chain stays verifiable."""
    from connectors.cli import auditing

    if not yes:
        typer.confirm(f"Erase the questions, answers and tickets of {email} for good?", abort=True)
    auditing.erase(email, reason)


@audit.command()
def expire() -> None:
    """Erase the content that is older than PROVISO_RETENTION_DAYS, as `serve` does every hour."""
    from connectors.cli import auditing

    auditing.expire()


@audit.command()
def reindex() -> None:
    """Build the search index anew from the records."""
    from connectors.cli import auditing

    auditing.reindex()
