"""Documents on their way in. Any worker can read and embed them, and a sync that was cut off goes on from here.

The sync goes through them from the front and its helpers from the back, so no one waits for another or claims anything.
"""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, urljoin

from pydantic import BaseModel

from agent.documents.document import Composed, Document, read_composed, read_document, reader_stamp
from agent.documents.outline import Hyperlink
from agent.documents.passages import Piece, Window
from agent.documents.report import BadFile
from agent.domain.sources import Source, SourceEntry
from agent.faults import OUTAGES, describe
from agent.runtime import Runtime
from agent.stores.database import Connection
from agent.stores.embeddings import embed_missing, published_space, require_space, text_digest


class Task(BaseModel):
    entry: SourceEntry
    version: str
    validator: str
    stored_digest: str | None


class StagingResult(BaseModel):
    validator: str
    # None if the stored text is still the same. Its windows stand apart, since each would repeat its passage.
    bare: Document | None = None
    windows: list[tuple[int, int, int]] = []

    def document(self) -> Document | None:
        if (bare := self.bare) is None:
            return None
        return replace(bare, windows=[Window(bare.passages[n], first, last) for n, first, last in self.windows])

    def texts(self) -> list[str]:
        return [window.searchable for window in document.windows] if (document := self.document()) else []


def version_prefix() -> str:
    """A stored version begins with how this process reads, with or without OCR for one."""
    return f"{reader_stamp()}|"


def stage(connection: Connection, source: str, tasks: Sequence[Task]) -> None:
    """These and no others. A result stays if its task is the same."""
    with connection.transaction():
        ids = [task.entry.id for task in tasks]
        connection.execute("DELETE FROM staged WHERE source = %s AND id <> ALL(%s)", [source, ids])
        connection.cursor().executemany(
            """INSERT INTO staged AS s (id, source, task) VALUES (%s, %s, %s)
               ON CONFLICT (id) DO UPDATE SET task = excluded.task, result = NULL WHERE s.task <> excluded.task""",
            [(task.entry.id, source, task.model_dump_json()) for task in tasks],
        )


def unstage(connection: Connection, sources: Iterable[str]) -> None:
    connection.execute("DELETE FROM staged WHERE source = ANY(%s)", [list(sources)])


def result_of(task: Task, source: Source, connection: Connection) -> StagingResult:
    """Raises BadFile or SourceDown."""
    place = {"id": task.entry.id, "task": task.model_dump_json()}
    done = "SELECT result FROM staged WHERE id = %(id)s AND task = %(task)s AND result IS NOT NULL"
    if row := connection.execute(done, place).fetchone():
        return StagingResult.model_validate_json(row["result"])
    try:
        result = _read(task, source)
        stored = {"result": result.model_dump_json(), "digests": list(map(text_digest, result.texts()))}
    except (BadFile, *OUTAGES):
        raise
    except Exception as error:
        raise BadFile(f"Proviso failed to read it ({describe(error)}), and tries again with the next run") from error
    connection.execute(
        "UPDATE staged SET result = %(result)s, digests = %(digests)s WHERE id = %(id)s AND task = %(task)s",
        place | stored,
    )
    return result


def help_with(source: Source, documents: Iterable[str], runtime: Runtime, pulse: Callable[[], None]) -> None:
    """Reads and embeds those that are still staged. The sync itself tries the failed ones again, and reports them."""
    with runtime.database.connection() as connection:
        require_space(published_space(connection), runtime.models)
        for document in documents:
            pulse()
            row = connection.execute("SELECT task FROM staged WHERE id = %s", [document]).fetchone()
            if row and (task := Task.model_validate_json(row["task"])).version.startswith(version_prefix()):
                with suppress(BadFile):
                    result = result_of(task, source, connection)
                    embed_missing(connection, reversed(result.texts()), runtime.models, lambda *_: pulse())


def _read(task: Task, source: Source) -> StagingResult:
    entry = task.entry
    if (fetched := source.fetch(entry, task.validator)) is None:
        return StagingResult(validator=task.validator)
    if (content := fetched.content).digest == task.stored_digest:
        return StagingResult(validator=fetched.validator)
    document = read_composed(entry.id, content) if isinstance(content, Composed) else read_document(content)
    windows = [(each.passage.ordinal, each.first, each.last) for each in document.windows]
    if fetched.document_at:
        document = _with_own_links(document, entry.url or "", fetched.document_at)
    return StagingResult(validator=fetched.validator, bare=replace(document, windows=[]), windows=windows)


def _with_own_links(document: Document, url: str, document_at: Callable[[str], str | None]) -> Document:
    """Links are followed by their paths, so a URL that shows another document becomes the path to its id."""

    def rewritten(link: Hyperlink) -> Hyperlink:
        try:
            address, mark, fragment = urljoin(url, link.target).partition("#")
        except ValueError:
            return replace(link, target=url)
        if target := document_at(address):
            address = quote(posixpath.relpath(target, posixpath.dirname(document.id)))
        return replace(link, target=address + mark + fragment)

    def linked(piece: Piece) -> Piece:
        return replace(piece, hyperlinks=tuple(map(rewritten, piece.hyperlinks)))

    return replace(document, passages=[replace(p, pieces=tuple(map(linked, p.pieces))) for p in document.passages])
