"""`proviso review`."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import click

from agent.documents.listing import decode
from agent.documents.report import BadFile
from agent.domain.review_items import EXTRACTED, Item, Kind, ReviewOutcome, State, TextDifference
from agent.errors import Refusal
from agent.evaluation.catalogue import read_catalogue
from agent.language.words import clean
from agent.review.differences import by_change, code_of, lines_of
from agent.review.preview import Shift
from agent.review.reviewing import Review
from agent.stores.audit import chain
from agent.stores.readings import standing
from connectors.assistant import open_assistant
from connectors.cli.extracting import unfinished
from connectors.cli.stores import load_settings
from connectors.jsonl import numbered_lines

_MAX_FILE_BYTES = 1_000_000
_SIGNS = {"removed": "-", "added": "+"}


@dataclass(frozen=True)
class Filters:
    kinds: Sequence[str]
    document: str = ""
    min_confidence: float = 0

    def apply(self, review: Review, state: str = "proposed") -> list[Item]:
        return review.items(cast(State, state), cast(list[Kind], self.kinds), self.document, self.min_confidence)


@dataclass(frozen=True)
class Choice:
    ids: list[str] | None
    is_all: bool
    filters: Filters

    def __post_init__(self) -> None:
        if bool(self.ids) == self.is_all:
            raise Refusal("Give either the ids of items, or --all.")
        if self.ids and self.filters != Filters([]):
            raise Refusal("The filters go with --all.")
        if unfit := [kind for kind in self.filters.kinds if kind not in EXTRACTED]:
            in_bulk = ", or run `proviso review confirm`" * (unfit[0] == "stale")
            raise Refusal(f"--all takes only what extraction has proposed. Give the ids of {unfit[0]} items{in_bulk}.")

    def to_reject(self, review: Review) -> list[str]:
        return self.ids or [item.id for item in self.filters.apply(review) if item.kind in EXTRACTED]

    def to_approve(self, review: Review) -> list[str]:
        if self.ids:
            return self.ids
        chosen, left = review.approvable(self.to_reject(review))
        for item_id, reason in left.items():
            print(f"{item_id} stays proposed: {reason}", file=sys.stderr)
        return chosen


def list_items(email: str | None, state: str, filters: Filters, as_json: bool) -> None:
    with _opened(email, tells_of_backlog=True) as review:
        items = filters.apply(review, state)
    if as_json:
        print(json.dumps([item.model_dump(mode="json") for item in items], ensure_ascii=False, indent=2))
        return
    for item in items:
        _say(_headline(item))
        _say(*(item.documents if item.facts else ()), textwrap.shorten(item.quote or item.question, 200), indent=4)
    print(f"{len(items)} {state}.")


def show(email: str | None, item_id: str, as_json: bool) -> None:
    with _opened(email) as review:
        detail = review.get(item_id)
    if as_json:
        print(detail.model_dump_json(indent=2))
        return
    item = detail.item
    _say(_headline(item))
    labelled = {
        "Documents": ", ".join(item.documents),
        "Found by": item.extractor,
        "Needs": ", ".join(item.needs),
        "Doubts": " ".join(item.doubts),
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


def approve(email: str | None, choice: Choice, reason: str) -> None:
    decide(email, "Approved", lambda review: review.approve(choice.to_approve(review), reason))


def confirm(email: str | None, document: str, seen: str, reason: str) -> None:
    if not seen:
        with _opened(email) as review:
            items, stale = review.confirmable(document), review.items(kinds=["stale"], document=document)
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
        if not click.confirm(f"Do these facts ({len(items)}) still hold?"):
            raise Refusal("Nothing was confirmed.")
    decide(email, "Confirmed", lambda review: review.confirm(seen, document, reason))


def reject(email: str | None, choice: Choice, reason: str) -> None:
    decide(email, "Rejected", lambda review: review.reject(choice.to_reject(review), reason))


def edit(email: str | None, item_id: str, file: Path | None, reason: str) -> None:
    def edited(review: Review) -> str:
        if file:
            return read_file(file)
        if not sys.stdin.isatty():
            raise Refusal("There is no terminal for an editor. Give --file.")
        if (text := click.edit(review.get(item_id).editable, extension=".yaml")) is None:
            raise Refusal("The file was not saved, so nothing was decided.")
        return text

    def work(review: Review) -> ReviewOutcome:
        text = edited(review)
        try:
            return review.edit(item_id, text, reason)
        except Refusal as refusal:
            raise refusal if file else Refusal(f"{refusal}\nYour edit was:\n{text}") from None

    decide(email, "Approved as edited", work)


def decide(email: str | None, done: str, work: Callable[[Review], ReviewOutcome]) -> None:
    with _opened(email) as review:
        outcome = work(review)
        waiting = len(review.items())
    shown = f" ({', '.join(outcome.ids)})" if 0 < len(outcome.ids) <= 5 else ""
    print(f"{done}: {len(outcome.ids)}{shown}. Generation {outcome.generation}. Still to review: {waiting}.")


def preview(email: str | None, choice: Choice, is_rejection: bool, file: Path | None) -> None:
    catalogue = read_catalogue(clean(str(file)), numbered_lines(file)) if file else None
    with _opened(email) as review:
        ids = choice.to_reject(review) if is_rejection else choice.to_approve(review)
        found = review.preview(ids, "reject" if is_rejection else "approve", catalogue=catalogue)
    for verdict in found.verdicts:
        _say(f"{verdict.role.name}, {verdict.action.name}: {_shift(verdict)}")
    for answer in found.answers:
        expected = f"; expected: {answer.expected}" if answer.expected else ""
        _say(f"{answer.id}: {_shift(answer.shift) if answer.shift else 'may change'}{expected}", answer.question)
    print(f"Verdicts that would change: {len(found.verdicts)}." + f" Answers: {len(found.answers)}." * bool(file))


def read_file(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            if len(data := opened.read(_MAX_FILE_BYTES + 1)) > _MAX_FILE_BYTES:
                raise BadFile(f"it has more than {_MAX_FILE_BYTES:,} bytes")
        return decode(data)
    except (OSError, BadFile) as error:
        raise Refusal(f"{file} cannot be read: {getattr(error, 'strerror', error)}.") from None


@contextmanager
def _opened(email: str | None, tells_of_backlog: bool = False) -> Iterator[Review]:
    with open_assistant(load_settings()) as assistant:
        person = None if email is None else assistant.identities.by_email(email)
        yield Review(assistant.runtime, person, chain.operator())
        if tells_of_backlog:
            with assistant.runtime.database.connection() as connection:
                if not (backlog := standing(connection)).is_done:
                    print(unfinished(backlog), file=sys.stderr)


def _headline(item: Item) -> str:
    confidence = "" if item.confidence is None else f" {item.confidence:.2f}"
    return f"{item.id}  {item.kind}{confidence}{' (doubtful)' * bool(item.doubts)}  {item.summary}"


def _show_difference(difference: TextDifference) -> None:
    if difference.before is None:
        print("  The old text cannot be shown. It now says:")
    for line in lines_of(difference):
        print(f"  {_SIGNS.get(line.state, ' ')} {clean(line.text)}")


def _shift(shift: Shift) -> str:
    conditions = ", ".join(each.name for each in shift.conditions)
    return f"{shift.before} → {shift.after}" + (f" ({conditions})" if conditions else "")


def _say(*parts: str, indent: int = 0) -> None:
    """People's and documents' words must not steer the terminal."""
    for line in " · ".join(filter(None, parts)).splitlines():
        print(" " * indent + clean(line))
