"""`proviso vocabulary`."""

import sys
from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option, Typer

from agent.console.keeping import as_jsonl, kept_lines
from agent.language.words import clean, fold
from agent.review.changes import ReviewChange
from agent.review.entries import entry_of, holders_of
from agent.review.reviewing import Review
from agent.review.vocabulary import EntryChange
from agent.stores.audit import chain
from agent.stores.snapshot import open_snapshot
from connectors.assistant import open_assistant
from connectors.cli.terminal import as_person

vocabulary = Typer()

Reviewer = Annotated[str | None, as_person("Who reviews. Without it: you, with what everyone may read.")]
Key = Annotated[str, Argument(metavar="KEY")]
Names = Annotated[list[str] | None, Option(metavar="NAME", help="Repeatable.")]


@vocabulary.command(help="Say who has a role or a scope: everyone, user:EMAIL, group:NAME or written:VALUE.")
def link(
    key: Key,
    holders: Annotated[list[str], Argument(metavar="HOLDER...")],
    remove: Annotated[bool, Option("--remove", help="Take these links away.")] = False,
    reviewer: Reviewer = None,
) -> None:
    def work_out(change: ReviewChange) -> None:
        snapshot = change.view.snapshot
        before = holders_of(snapshot, entry_of(snapshot, clean(key)).key) or []
        staying = [each for each in before if each.lower() not in map(str.lower, holders)]
        EntryChange(change, clean(key)).link(staying if remove else [*before, *holders])

    _decide(reviewer, work_out)


@vocabulary.command("name", help="Rename an entity, or add and remove other names.")
def rename(
    key: Key,
    name: Annotated[str, Option(metavar="NAME", help="The old one stays as another name.")] = "",
    add: Names = None,
    remove: Names = None,
    reviewer: Reviewer = None,
) -> None:
    def work_out(change: ReviewChange) -> None:
        entry = entry_of(change.view.snapshot, clean(key))
        staying = [each for each in entry.aliases if fold(each) not in map(fold, remove or ())]
        EntryChange(change, entry.key).rename(name or entry.name, [*staying, *(add or ())], {})

    _decide(reviewer, work_out)


@vocabulary.command(help="Give the first entity's names, rules and people to the second.")
def merge(key: Key, into: Annotated[str, Argument(metavar="INTO")], reviewer: Reviewer = None) -> None:
    _decide(reviewer, lambda change: EntryChange(change, clean(key)).merge(clean(into)))


@vocabulary.command(help="Print the kept questions as a catalogue.")
def kept(reviewer: Reviewer = None) -> None:
    with open_assistant() as assistant:
        database, person = assistant.runtime.database, reviewer and assistant.identities.by_email(reviewer)
        with open_snapshot(database, person or None) as snapshot:
            found = kept_lines(snapshot)
        with database.connection() as connection:
            summary = {"summary": f"{len(found):,} kept questions"}
            chain.append_event(connection, "kept_exported", summary, actor=chain.operator())
    sys.stdout.write(as_jsonl(found))


def _decide(reviewer: str | None, work_out: Callable[[ReviewChange], None]) -> None:
    with open_assistant() as assistant:
        person = assistant.identities.by_email(reviewer) if reviewer else None
        review = Review(assistant.runtime, person, chain.operator())
        (decided,) = review.decide(work_out, "").ids
        print(f"{decided}  {review.get(decided).item.summary}")
