"""`proviso audit`."""

import json
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from agent.audit import checkpoints
from agent.audit.trail import Format, Trail
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.audit import chain, erasure, verification
from agent.stores.audit.search import Auditor, RecordFilter, RecordSummary
from agent.stores.database import Database
from agent.telemetry.redaction import AuditSettings
from connectors.cli.home import open_database
from connectors.cli.terminal import AsJson, as_person, person_called

audit = Typer()

Viewer = Annotated[str | None, as_person("Show what this person may see. Without it: all, which is recorded as such.")]
Text = Annotated[str, Argument(metavar="[TEXT]", help="Words that all stand in the question or the answer.")]
Who = Annotated[str, Option(metavar="EMAIL", help="Who asked or acted.")]
Since = Annotated[str, Option(metavar="TIME", help="A day or a time in ISO 8601; UTC unless it says otherwise.")]
Until = Annotated[str, Option(metavar="TIME", help="A day counts as a whole.")]
Outcomes = Annotated[list[str] | None, Option(metavar="NAME", help="Such as answered or escalated. May be repeated.")]
Document = Annotated[str, Option(metavar="ID", help="A document that was relied on.")]


@audit.command()
def show(trace_id: str, viewer: Viewer = None) -> int:
    """Print one record as JSON."""
    with _trail(viewer) as trail:
        record = trail.open(trace_id)
    print(json.dumps(record.as_json(), ensure_ascii=False, indent=2))
    if not record.is_intact:
        print("This record does not match its hashes: it was changed after it was written.", file=sys.stderr)
    return 0 if record.is_intact else 1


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
    which = _filter(person, since, until, outcome, document, text)
    with _trail(viewer) as trail:
        page = trail.search(which, before, limit)
    for entry in page.entries:
        _print(entry, as_json)
    if page.older or not page.entries:
        print(f"There are more: add --before {page.older}" if page.older else "No record matches.", file=sys.stderr)


@audit.command()
def export(
    text: Text = "",
    person: Who = "",
    since: Since = "",
    until: Until = "",
    outcome: Outcomes = None,
    document: Document = "",
    format: Format = "jsonl",
    viewer: Viewer = None,
) -> None:
    """Print all matching records as JSONL or CSV."""
    which = _filter(person, since, until, outcome, document, text)
    with _trail(viewer) as trail:
        sys.stdout.writelines(trail.export(which, format))


@audit.command()
def affected(
    name: Annotated[str, Argument(metavar="DOCUMENT|FACT", help="An id, an entity's key, or 'FROM TYPE TO'.")],
    since: Since = "",
    until: Until = "",
    viewer: Viewer = None,
    as_json: AsJson = False,
) -> None:
    """List the answers that relied on a document or a fact, and who got them."""
    period = _filter("", since, until)
    people: Counter[str] = Counter()
    with _trail(viewer) as trail:
        for entry in trail.affected(name, period):
            _print(entry, as_json)
            people[entry.person or "anonymous"] += 1
    lines = [f"Answers that relied on {clean(name)}: {people.total():,}"]
    lines += [f"  {count:>5}  {clean(person)}" for person, count in people.most_common()]
    if not people:
        lines.append("Give a document's id, an entity's key, or a relation as 'FROM TYPE TO'.")
    if viewer:
        lines.append("A search for a fact leaves out the records whose content this person may not read.")
    print("\n".join(lines), file=sys.stderr if as_json else sys.stdout)


@audit.command()
def replay(
    trace_id: str,
    as_then: Annotated[bool, Option("--as-then", help="With the roles and groups that the asker had then.")] = False,
    viewer: Viewer = None,
    as_json: AsJson = False,
) -> None:
    """Ask a recorded question again as its asker, and show what differs today."""
    # Imported late: the other commands need no models.
    from agent.console.replay import replay
    from connectors.assistant import open_assistant

    with open_assistant() as assistant:
        found = replay(assistant, _auditor(assistant.runtime.database, viewer), trace_id, as_then)
    then, now = found.then.entry, found.now.entry
    if as_json:
        differences = {part: list(map(asdict, getattr(found, part))) for part in ("answer", "grounds")}
        ids = {"then": then.trace_id, "now": now.trace_id, "withheld": found.is_withheld}
        print(json.dumps(ids | differences, ensure_ascii=False))
        return
    print(then.summary)
    print(f"asked by {then.person or 'anonymous'} on {_when(then)}, and again as trace {now.trace_id}\n")
    if found.is_withheld:
        print("Today's answer is restricted, so only its outcome and documents are compared.")
    elif not found.answer:
        print("The answer is the same today.")
    for heading, part in (("The answer differs:", found.answer), ("Its grounds differ:", found.grounds)):
        if part:
            print(heading)
        for each in part:
            print(f"  {each.what}\n{_side('then', each.then)}\n{_side('now', each.now)}")


@audit.command()
def verify(
    checkpoint: Annotated[list[Path] | None, Option(metavar="FILE", help="Signed checkpoints, one a line.")] = None,
    key: Annotated[list[Path] | None, Option(metavar="FILE", help="Their public key. May be repeated.")] = None,
    as_json: AsJson = False,
) -> int:
    """Check the whole chain, and name the first changed, removed or reordered record."""
    files, keys = checkpoint or [], key or list(filter(None, [AuditSettings.from_environment().audit_key]))
    if files and not keys:
        raise Refusal("A checkpoint is checked with its public key: give --key FILE.")
    public = [checkpoints.public_key(each) for each in keys] if files else []
    signed = [each for file in files for each in checkpoints.read_checkpoints(file, public)]
    with open_database() as database:
        result = verification.verify(database, chain.operator(), signed)
    if as_json:
        print(json.dumps(asdict(result), ensure_ascii=False))
    elif result.fault:
        print(clean(result.fault.message))
    else:
        print(f"All {result.records:,} records hold; the content of {result.erased:,} is erased.")
        if signed:
            print(f"Checkpoints confirm the chain up to record {max(each.sequence for each in signed):,}.")
        else:
            print("Only --checkpoint can show that the chain was not rewritten or cut.")
    return 1 if result.fault else 0


@audit.command()
def checkpoint(
    file: Annotated[Path | None, Argument(help="Earlier checkpoints, to verify against and to add to.")] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="The private key; else PROVISO_AUDIT_KEY.")] = None,
) -> int:
    """Verify the chain and sign its end. Keep the result elsewhere."""
    if not (key_file := key or AuditSettings.from_environment().audit_key):
        raise Refusal("Give --key FILE or set PROVISO_AUDIT_KEY. `proviso audit keygen FILE` makes a key.")
    private = checkpoints.private_key(key_file)
    has_earlier = file is not None and file.is_file() and file.stat().st_size > 0
    earlier = checkpoints.read_checkpoints(file, [private.public_key()]) if file and has_earlier else []
    with open_database() as database:
        result = verification.verify(database, chain.operator(), earlier)
    if result.fault:
        print(f"{clean(result.fault.message)} Nothing was signed.", file=sys.stderr)
        return 1
    if not result.records:
        raise Refusal("There was no record to sign yet.")
    line = checkpoints.sign(result.records, result.hash, private).model_dump_json()
    if file:
        checkpoints.add_line(file, line)
    print(line)
    return 0


@audit.command()
def keygen(file: Path) -> None:
    """Make the key that signs checkpoints, and FILE.pub that checks them."""
    public = checkpoints.create_key(file)
    print(f"{file} signs checkpoints: keep it from those who can write to the database.\n{public} checks them.")


@audit.command()
def erase(
    email: str,
    reason: Annotated[str, Option(help="For the record, such as the request's number. It is never erased.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase all that one person asked and was told. The chain stays verifiable."""
    if not yes:
        confirm(f"Erase the questions, answers and tickets of {email} for good?", abort=True)
    with open_database() as database:
        done = erasure.erase_person(database, email, reason, chain.operator())
    print(
        f"Erased: {done.records:,} records' content, {done.conversations:,} conversations, "
        f"{done.chat_messages:,} chat messages, {done.tickets:,} tickets. The receipt is trace {done.trace_id}."
    )
    if done.at_desk:
        print(f"The service desk may have its own copies of: {', '.join(map(clean, done.at_desk))}")


@audit.command()
def expire() -> None:
    """Erase the content that is older than PROVISO_RETENTION_DAYS, as `serve` does every hour."""
    if not (days := AuditSettings.from_environment().retention_days):
        raise Refusal("No retention is set, so everything is kept. Set PROVISO_RETENTION_DAYS.")
    with open_database() as database, database.connection() as connection:
        print(f"Erased the content of {erasure.expire(connection, chain.operator()):,} records older than {days} days.")


@audit.command()
def reindex() -> None:
    """Build the search index anew from the records."""
    with open_database() as database:
        print(f"Indexed {verification.rebuild_index(database, chain.operator()):,} records.")


@contextmanager
def _trail(viewer: str | None) -> Iterator[Trail]:
    with open_database() as database:
        yield Trail(database, _auditor(database, viewer))


def _auditor(database: Database, viewer: str | None) -> Auditor:
    if viewer is None:
        return Auditor.operator()
    return Auditor(person_called(viewer, database), via=chain.operator())


def _filter(
    person: str, since: str, until: str, outcomes: list[str] | None = None, document: str = "", text: str = ""
) -> RecordFilter:
    start, end = _moment("--since", since, timedelta()), _moment("--until", until, timedelta(days=1))
    if start and end and start >= end:
        raise Refusal("--since must be before --until.")
    named = tuple(name.strip().lower() for each in outcomes or () for name in each.split(","))
    return RecordFilter(person=person, since=start, until=end, outcomes=named, document=document, text=text)


def _moment(option: str, text: str, after_a_day: timedelta) -> datetime | None:
    """A day without a time counts as a whole."""
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
        moment += after_a_day if len(text) <= len(date.max.isoformat()) else timedelta()
    except (ValueError, OverflowError):
        raise Refusal(f"{option} takes a day or a time, as in 2030-01-31 or 2030-01-31T14:00+01:00.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _print(entry: RecordSummary, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(entry) | {"recorded_at": chain.timestamp(entry.recorded_at)}, ensure_ascii=False))
        return
    outcome = f"{entry.outcome} ({detail})" if (detail := entry.verdict or entry.reason) else entry.outcome
    print(f"{_when(entry)}  {entry.trace_id}  {outcome}  {clean(entry.person or '')}".rstrip())
    said = "(erased)" if entry.is_erased else "(restricted)" if entry.is_withheld else entry.summary
    for line in filter(None, (said, ", ".join(entry.documents))):
        print(f"    {textwrap.shorten(clean(line), 200)}")


def _when(entry: RecordSummary) -> str:
    return f"{entry.recorded_at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def _side(name: str, value: object) -> str:
    text = "none" if value in (None, []) else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"    {name + ':':<6}" + "\n          ".join(map(clean, text.splitlines()))
