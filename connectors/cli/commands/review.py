"""`proviso review`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from connectors.cli.options import AsJson, group

app = typer.Typer()
review_app = group(app, "review", "Proposed and stale facts, wrong answers and resolutions, for a person to decide on.")


class KindName(StrEnum):
    rule = "rule"
    exception = "exception"
    entity = "entity"
    alias = "alias"
    relation = "relation"
    stale = "stale"
    lost = "lost"
    fact = "fact"
    feedback = "feedback"
    resolution = "resolution"


class StateName(StrEnum):
    proposed = "proposed"
    approved = "approved"
    edited = "edited"
    merged = "merged"
    rejected = "rejected"


Reviewer = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="Who reviews. Without it: you, with what everyone may read.")
]
Id = Annotated[str, typer.Argument(metavar="ID")]
Ids = Annotated[list[str] | None, typer.Argument(metavar="[ID]...")]
All = Annotated[bool, typer.Option("--all", help="Every proposal of extraction that the filters leave.")]
Kinds = Annotated[list[KindName] | None, typer.Option("--kind", help="Repeatable.")]
Document = Annotated[str, typer.Option(metavar="ID", help="A document's id, or its beginning.")]
Confidence = Annotated[float, typer.Option(min=0, max=1)]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It goes into the audit trail.")]


@review_app.command("list")
def list_items(
    state: StateName = StateName.proposed,
    kinds: Kinds = None,
    document: Document = "",
    min_confidence: Confidence = 0,
    reviewer: Reviewer = None,
    as_json: AsJson = False,
) -> None:
    """Show what waits for a decision, or what was decided."""
    from connectors.cli import review

    review.list_items(reviewer, state, review.Filters(kinds or [], document, min_confidence), as_json)


@review_app.command()
def show(item: Id, reviewer: Reviewer = None, as_json: AsJson = False) -> None:
    """Show an item's facts, and its quote in context."""
    from connectors.cli import review

    review.show(reviewer, item, as_json)


@review_app.command()
def approve(
    ids: Ids = None,
    everything: All = False,
    kinds: Kinds = None,
    document: Document = "",
    min_confidence: Confidence = 0,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Approve items, with the proposed entities that they name."""
    from connectors.cli import review

    review.approve(
        reviewer, review.Choice(ids, everything, review.Filters(kinds or [], document, min_confidence)), reason
    )


@review_app.command()
def confirm(
    document: Document = "",
    seen: Annotated[
        str, typer.Option(metavar="CODE", help="Confirm without asking, if the changes are those shown with this code.")
    ] = "",
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Show what has changed around stale facts, and keep them all."""
    from connectors.cli import review

    review.confirm(reviewer, document, seen, reason)


@review_app.command()
def reject(
    ids: Ids = None,
    everything: All = False,
    kinds: Kinds = None,
    document: Document = "",
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Reject items, so that neither extraction nor an old export brings them back."""
    from connectors.cli import review

    review.reject(reviewer, review.Choice(ids, everything, review.Filters(kinds or [], document)), reason)


@review_app.command()
def edit(
    item: Id,
    file: Annotated[
        Path | None, typer.Option(help="The facts, as in a facts file. Without it, an editor opens.")
    ] = None,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Approve corrected facts in an item's place."""
    from connectors.cli import review

    review.edit(reviewer, item, file, reason)


@review_app.command()
def merge(
    item: Id, into: Annotated[str, typer.Argument(metavar="KEY")], reason: Reason = "", reviewer: Reviewer = None
) -> None:
    """Make a proposed entity a further name of a reviewed one."""
    from connectors.cli import review

    review.decide(reviewer, "Merged", lambda own: own.merge(item, into, reason))


@review_app.command()
def delete(
    fact: Annotated[str, typer.Argument(help='An entity\'s key, or a relation as "FROM TYPE TO".')],
    reason: Reason = "",
    source: Annotated[str | None, typer.Option(metavar="ID", help="Only as this document states it.")] = None,
    reviewer: Reviewer = None,
) -> None:
    """Take out a reviewed fact, also one that a facts file still holds."""
    from connectors.cli import review

    review.decide(reviewer, "Deleted", lambda own: own.delete(fact, reason, source))


@review_app.command()
def publish(
    item: Id,
    readers: Annotated[list[str], typer.Option("--reader", help="everyone, group:NAME or user:EMAIL. Repeatable.")],
    file: Annotated[Path | None, typer.Option(help="Markdown, in place of the question and its resolution.")] = None,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Make a ticket's resolution a document that answers can cite."""
    from connectors.cli import review

    text = review.read_file(file) if file else None
    review.decide(reviewer, "Published", lambda own: own.publish(item, readers, text, reason))


@review_app.command()
def undo(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")], reason: Reason = "", reviewer: Reviewer = None
) -> None:
    """Take decisions back."""
    from connectors.cli import review

    review.decide(reviewer, "Undone", lambda own: own.undo(ids, reason))


@review_app.command()
def preview(
    ids: Ids = None,
    everything: All = False,
    rejecting: Annotated[bool, typer.Option("--reject", help="For a rejection instead of an approval.")] = False,
    catalogue: Annotated[Path | None, typer.Option(help="Also list its questions whose answers change.")] = None,
    reviewer: Reviewer = None,
) -> None:
    """Show which verdicts a decision would change, without making it."""
    from connectors.cli import review

    review.preview(reviewer, review.Choice(ids, everything, review.Filters([])), rejecting, catalogue)


@review_app.command()
def extract() -> None:
    """Extract all that is still to be extracted, and try again what has failed."""
    from connectors.cli import extracting

    raise typer.Exit(extracting.extract())
