"""Documents on their way in. Any worker can read and embed them, and a sync that was cut off goes on from here.

The sync goes through them from the front and its helpers from the back, so no one waits for another or claims anything.
"""

import posixpath
from collections.abc import Callable, Iterable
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
from agent.stores.sources import note_result, staged


class ReadingTask(BaseModel):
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


def read_staged(task: ReadingTask, source: Source, connection: Connection) -> StagingResult:
    """Fetches and reads the document, unless another process has. Raises BadFile or SourceDown."""
    own, (stored, done) = task.model_dump_json(), staged(connection, task.entry.id)
    if done and stored == own:
        return StagingResult.model_validate_json(done)
    try:
        result = _read(task, source)
        written, digests = result.model_dump_json(), list(map(text_digest, result.texts()))
    except (BadFile, *OUTAGES):
        raise
    except Exception as error:
        raise BadFile(f"Proviso failed to read it ({describe(error)}), and tries again with the next run") from error
    note_result(connection, task.entry.id, own, written, digests)
    return result


def help_with(source: Source, documents: Iterable[str], runtime: Runtime, pulse: Callable[[], None]) -> None:
    """Reads and embeds those that are still staged. The sync itself tries the failed ones again, and reports them."""
    with runtime.database.connection() as connection:
        require_space(published_space(connection), runtime.models)
        for document in documents:
            pulse()
            stored, _ = staged(connection, document)
            if stored and (task := ReadingTask.model_validate_json(stored)).version.startswith(version_prefix()):
                with suppress(BadFile):
                    texts = read_staged(task, source, connection).texts()
                    embed_missing(connection, reversed(texts), runtime.models, lambda *_: pulse())


def _read(task: ReadingTask, source: Source) -> StagingResult:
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
