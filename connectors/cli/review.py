"""`proviso review`."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast, get_args

import click
import typer
from typer import Argument, Option, Typer

from agent.documents.listing import decode
from agent.documents.report import BadFile
from agent.domain.review_items import EXTRACTED, Item, ItemRefusal, Kind, Part, ReviewOutcome, State, TextDifference
from agent.errors import Refusal
from agent.evaluation.catalogue import read_catalogue
from agent.language.words import clean
from agent.review import details
from agent.review.differences import by_change, code_of, lines_of
from agent.review.preview import Shift
from agent.review.reviewing import Review
from agent.stores.audit import chain
from agent.stores.readings import backfill_progress
from connectors.assistant import open_assistant
from connectors.cli import ingesting
from connectors.cli.terminal import AsJson, as_person
from connectors.jsonl import numbered_lines

_MAX_FILE_BYTES = 1_000_000
_MOST_LINES = 10
_ON_RESTRICTIONS = (
    "Askers get no plain verdict while a sentence may restrict its rule. "
    "Make each an exception in the console, or run `proviso review dismiss ID...`."
)
_SIGNS = {"removed": "-", "added": "+"}

review = Typer()

# Typer takes a list of an enum's members, but not of literals.
KindName = StrEnum("KindName", get_args(Kind))  # type: ignore[misc]

Reviewer = Annotated[str | None, as_person("Who reviews. Without it: you, with what everyone may read.")]
Id = Annotated[str, Argument(metavar="ID")]
Ids = Annotated[list[str] | None, Argument(metavar="[ID]...")]
All = Annotated[
    bool, Option("--all", help="Every proposal of extraction that the filters leave. Phrasings need --kind.")
]
Kinds = Annotated[list[KindName] | None, Option("--kind", help="Repeatable.")]
Document = Annotated[str, Option(metavar="ID", help="A document's id, or its beginning.")]
Confidence = Annotated[float, Option(min=0, max=1)]
Reason = Annotated[str, Option(metavar="TEXT", help="Why. It goes into the audit trail.")]


@dataclass(frozen=True)
class ItemSelection:
    """The items that a decision is for: by their ids, or all that the filters leave."""

    ids: list[str] | None
    is_all: bool
    kinds: list[KindName] | None = None
    document: str = ""
    min_confidence: float = 0

    def __post_init__(self) -> None:
        if bool(self.ids) == self.is_all:
            raise Refusal("Give either the ids of items, or --all.")
        if self.ids and (self.kinds or self.document or self.min_confidence):
            raise Refusal("The filters go with --all.")
        if unfit := [kind for kind in self.kinds or () if kind not in (*EXTRACTED, "phrasing")]:
            in_bulk = ", or run `proviso review confirm`" * (unfit[0] == "stale")
            raise Refusal(f"--all takes only what extraction has proposed. Give the ids of {unfit[0]} items{in_bulk}.")

    def resolve(self, queue: Review, to_approve: bool) -> list[str]:
        if self.ids:
            return self.ids
        items = queue.items("proposed", cast(list[Kind], self.kinds or []), self.document, self.min_confidence)
        found = [item.id for item in items if item.is_extracted or (self.kinds and item.kind == "phrasing")]
        chosen, left = queue.approvable(found) if to_approve else (found, {})
        for item in (each for each in items if each.id in left):
            print(clean(f"{_headline(item)} stays proposed. {left[item.id]}"), file=sys.stderr)
        return chosen


@review.command("list")
def list_items(
    state: State = "proposed",
    kinds: Kinds = None,
    document: Document = "",
    min_confidence: Confidence = 0,
    reviewer: Reviewer = None,
    as_json: AsJson = False,
) -> None:
    """Show what waits for a decision, or what was decided."""
    with _opened(reviewer, tells_of_backlog=True) as queue:
        items = queue.items(state, cast(list[Kind], kinds or []), document, min_confidence)
    if as_json:
        print(json.dumps([item.model_dump(mode="json") for item in items], ensure_ascii=False, indent=2))
        return
    for item in items:
        _say(_headline(item))
        words = "" if item.restricts else textwrap.shorten(item.quote or item.question, 200)
        _say(*(item.documents[:1] if item.quote or item.facts else ()), words, indent=4)
        _say(f"With {', '.join(each.summary for each in item.parts)}" if item.parts else "", indent=4)
        _say(*(f"Check this: {doubt}" for doubt in item.all_doubts), indent=4)
    if state == "proposed" and any(item.kind == "restriction" for item in items):
        print(_ON_RESTRICTIONS)
    if state == "proposed" and any(item.kind == "phrasing" for item in items):
        print("Approve the phrasings together with `proviso review approve --all --kind phrasing`.")
    print(f"{len(items)} {state}.")


@review.command()
def show(item_id: Id, reviewer: Reviewer = None, as_json: AsJson = False) -> None:
    """Show an item's facts, and its quote in context."""
    with _opened(reviewer) as opened, opened.queue() as (queue, _):
        item = queue.item(item_id)
        detail = details.detail(item, queue.view.snapshot)
        related: dict[str, Sequence[Item | Part]] = {
            "Consists of": queue.members(item) if item.members else (),
            "Comes with": item.parts,
            "Overrides the proposed": queue.proposed_rules(item),
            "Decided with": queue.needing(item),
        }
    if as_json:
        print(detail.model_dump_json(indent=2))
        return
    _say(_headline(item))
    labelled = {
        "Documents": ", ".join(item.documents),
        "Found by": item.extractor and f"{item.extractor}, with confidence {item.confidence:.2f}",
        "Check this": " ".join(item.all_doubts),
        "Old quote" if item.quote_is_gone else "Quote": item.quote if item.new_quote or not detail.context else "",
        "Question": item.question,
        "Answer": item.answer,
        "Comment": item.comment,
        "Trace": item.trace_id,
        "Could be merged into": ", ".join(f"{each.key} ({each.name})" for each in detail.similar),
    }
    if signed := item.decided:
        labelled[item.state.capitalize()] = f"by {signed.reviewer}, {signed.at.astimezone():%Y-%m-%d %H:%M %Z}"
        labelled["Reason"] = signed.reason
    for label, value in labelled.items():
        _say(value and f"{label}: {value}")
    for label, others in related.items():
        _say(f"{label}:" if others else "")
        for each in others:
            _say(f"{each.id} {each.summary}", indent=4)
    if item.difference:
        print()
        _show_difference(item.difference)
    if (context := detail.context) and not item.is_confirmable:
        print()
        _say(context.heading)
        _say(context.before, indent=4)
        _say(f">>> {context.quote}")
        _say(context.after, indent=4)
    if item.facts:
        print(f"\n{detail.editable}", end="")
    if item.restricts:
        print(f"\n{_ON_RESTRICTIONS}")


@review.command()
def approve(
    ids: Ids = None,
    everything: All = False,
    kinds: Kinds = None,
    document: Document = "",
    min_confidence: Confidence = 0,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Approve items, with the new entities and names that they need."""
    selection = ItemSelection(ids, everything, kinds, document, min_confidence)
    _decide(reviewer, "Approved", lambda queue: queue.approve(selection.resolve(queue, to_approve=True), reason))


@review.command()
def confirm(
    document: Document = "",
    seen: Annotated[
        str, Option(metavar="CODE", help="Confirm without asking, if the changes are those shown with this code.")
    ] = "",
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Show what has changed around stale facts, and keep them all."""
    if not seen:
        with _opened(reviewer) as queue:
            items, stale = queue.confirmable(document), queue.items(kinds=["stale"], document=document)
        for changed in by_change(items):
            _say(changed.document)
            _show_difference(changed.difference)
            for item in changed.items:
                _say(_headline(item), indent=2)
            print()
        if unquoted := sum(not item.is_confirmable for item in stale):
            print(f"Stale facts whose quote is gone: {unquoted}. Decide on each: `proviso review list --kind stale`.")
        if not items:
            print("There is nothing to confirm.")
            return
        seen = code_of(items)
        if not sys.stdin.isatty():
            raise Refusal(f"Nothing is confirmed yet. If these facts still hold, run this again with `--seen {seen}`.")
        if not typer.confirm(f"Do these facts ({len(items)}) still hold?"):
            raise Refusal("Nothing was confirmed.")
    _decide(reviewer, "Confirmed", lambda queue: queue.confirm(seen, document, reason))


@review.command()
def reject(
    ids: Ids = None,
    everything: All = False,
    kinds: Kinds = None,
    document: Document = "",
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Reject items, so that neither extraction nor an old export brings them back."""
    selection = ItemSelection(ids, everything, kinds, document)
    _decide(reviewer, "Rejected", lambda queue: queue.reject(selection.resolve(queue, to_approve=False), reason))


@review.command()
def edit(
    item_id: Id,
    file: Annotated[Path | None, Option(help="The facts, as in a facts file. Without it, an editor opens.")] = None,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Approve corrected facts in an item's place."""

    def work(queue: Review) -> ReviewOutcome:
        if file:
            return queue.edit(item_id, _read_file(file), reason)
        if not sys.stdin.isatty():
            raise Refusal("There is no terminal for an editor. Give --file.")
        if (text := click.edit(queue.get(item_id).editable, extension=".yaml")) is None:
            raise Refusal("The file was not saved, so nothing was decided.")
        try:
            return queue.edit(item_id, text, reason)
        except Refusal as refusal:
            raise Refusal(f"{refusal}\nYour edit was:\n{text}") from None

    _decide(reviewer, "Approved as edited", work)


@review.command()
def merge(
    item_id: Id, into: Annotated[str, Argument(metavar="KEY")], reason: Reason = "", reviewer: Reviewer = None
) -> None:
    """Make a proposed entity a further name of a reviewed one."""
    _decide(reviewer, "Merged", lambda queue: queue.merge(item_id, into, reason))


@review.command()
def delete(
    fact: Annotated[str, Argument(help='An entity\'s key, or a relation as "FROM TYPE TO".')],
    reason: Reason = "",
    source: Annotated[str | None, Option(metavar="ID", help="Only as this document states it.")] = None,
    reviewer: Reviewer = None,
) -> None:
    """Take out a reviewed fact, also one that a facts file still holds."""
    _decide(reviewer, "Deleted", lambda queue: queue.delete(fact, reason, source))


@review.command()
def publish(
    item_id: Id,
    readers: Annotated[list[str], Option("--reader", help="everyone, group:NAME or user:EMAIL. Repeatable.")],
    file: Annotated[Path | None, Option(help="Markdown, in place of the question and its resolution.")] = None,
    reason: Reason = "",
    reviewer: Reviewer = None,
) -> None:
    """Make a ticket's resolution a document that answers can cite."""
    text = _read_file(file) if file else None
    _decide(reviewer, "Published", lambda queue: queue.publish(item_id, readers, text, reason))


@review.command()
def undo(ids: Annotated[list[str], Argument(metavar="ID...")], reason: Reason = "", reviewer: Reviewer = None) -> None:
    """Take decisions back."""
    _decide(reviewer, "Undone", lambda queue: queue.undo(ids, reason))


@review.command()
def preview(
    ids: Ids = None,
    everything: All = False,
    rejecting: Annotated[bool, Option("--reject", help="For a rejection instead of an approval.")] = False,
    file: Annotated[Path | None, Option("--catalogue", help="Also list its questions whose answers change.")] = None,
    reviewer: Reviewer = None,
) -> None:
    """Show which verdicts a decision would change, without making it."""
    selection = ItemSelection(ids, everything)
    questions = read_catalogue(clean(str(file)), numbered_lines(file)).for_preview() if file else ()
    with _opened(reviewer) as queue:
        chosen = selection.resolve(queue, to_approve=not rejecting)
        found = queue.preview(chosen, rejecting, questions=questions)
    for verdict in found.verdicts:
        _say(f"{verdict.role.name}, {verdict.action.name}: {_shift(verdict)}")
    for answer in found.answers:
        expected = f"; expected: {answer.expected}" if answer.expected else ""
        _say(f"{answer.id}: {_shift(answer.shift) if answer.shift else 'may change'}{expected}", answer.question)
    print(f"Verdicts that would change: {len(found.verdicts)}." + f" Answers: {len(found.answers)}." * bool(file))


@review.command()
def dismiss(
    ids: Annotated[list[str], Argument(metavar="ID...")], reason: Reason = "", reviewer: Reviewer = None
) -> None:
    """Record that sentences do not restrict the rule that they were queued with."""
    _decide(reviewer, "Dismissed", lambda queue: queue.dismiss(ids, reason))


review.command()(ingesting.extract)


def _decide(reviewer: str | None, done: str, work: Callable[[Review], ReviewOutcome]) -> None:
    with _opened(reviewer) as opened:
        outcome = work(opened)
        with opened.queue() as (queue, _):
            items = queue.holding(outcome.ids)
            # They take a search, so only for a new rule, or before saying that nothing is left.
            restrictions = list(queue.restrictions.values()) if outcome.rules or not queue.waiting else []
            waiting = len(queue.waiting) + len(restrictions)
    count = len(items) or len(outcome.ids)
    print(f"{done}: {count}. Generation {outcome.generation}. Still to review: {waiting}.")
    for item in items if count <= _MOST_LINES else ():
        _say(_headline(item), indent=2)
    if sentences := [each for each in restrictions if not set(outcome.rules).isdisjoint(each.restricts)]:
        print(f"\n{_ON_RESTRICTIONS}")
        for item in sentences:
            _say(_headline(item), indent=2)
            _say(item.documents[0], indent=4)


def _read_file(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            if len(data := opened.read(_MAX_FILE_BYTES + 1)) > _MAX_FILE_BYTES:
                raise BadFile(f"it has more than {_MAX_FILE_BYTES:,} bytes")
        return decode(data)
    except (OSError, BadFile) as error:
        raise Refusal(f"{file} cannot be read: {getattr(error, 'strerror', error)}.") from None


@contextmanager
def _opened(reviewer: str | None, tells_of_backlog: bool = False) -> Iterator[Review]:
    with open_assistant() as assistant:
        person = None if reviewer is None else assistant.identities.by_email(reviewer)
        try:
            yield Review(assistant.runtime, person, chain.operator())
        except ItemRefusal as refusal:
            raise Refusal("\n  ".join([str(refusal), *(clean(_headline(each)) for each in refusal.items)])) from None
        if tells_of_backlog:
            with assistant.runtime.database.connection() as connection:
                if not (backlog := backfill_progress(connection)).is_done:
                    print(ingesting.unfinished(backlog), file=sys.stderr)


def _headline(item: Item) -> str:
    asked = f" (asked about {'once' if item.asked == 1 else f'{item.asked} times'})" if item.asked else ""
    return f"{item.id} {item.kind} {item.summary}{asked}"


def _show_difference(difference: TextDifference) -> None:
    if difference.before is None:
        print("  The old text cannot be shown. It now says:")
    for line in lines_of(difference):
        print(f"  {_SIGNS.get(line.state, ' ')} {clean(line.text)}")


def _shift(shift: Shift) -> str:
    conditions = ", ".join(each.name for each in shift.conditions)
    return (
        "duty: " * (shift.kind == "must")
        + f"{shift.before_text} → {shift.after_text}"
        + (f" ({conditions})" if conditions else "")
    )


def _say(*parts: str, indent: int = 0) -> None:
    """People's and documents' words must not steer the terminal."""
    for line in " · ".join(filter(None, parts)).splitlines():
        print(" " * indent + clean(line))
