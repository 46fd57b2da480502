"""From sources.yaml to Postgres, and from there to the sources themselves."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from agent.documents.listing import DOCUMENTS
from agent.domain.readers import NOBODY, within
from agent.domain.sources import Removed, Source
from agent.ingest.sync.folders import KnowledgeFolder
from agent.stores import sources as registry
from agent.stores.database import Database
from connectors.sources.confluence import Confluence
from connectors.sources.declarations import Declared, DeclaredConfluence, DeclaredFolder, DeclaredWebsite, declaration
from connectors.sources.folder import Enclosed, Folder, folder_readers, list_folder
from connectors.sources.sharepoint import SharePoint
from connectors.sources.website import Website


def declare(declarations: Mapping[str, Declared], database: Database) -> None:
    stored = {
        name: registry.Declaration(each.model_dump(mode="json"), each.sync_every, each.refresh_every)
        for name, each in declarations.items()
    }
    with database.connection() as connection:
        registry.declare(connection, stored)


@contextmanager
def open_sources(database: Database, only: Collection[str] = ()) -> Iterator[list[Source]]:
    """The declared ones, or those of them that are named."""
    with database.connection() as connection:
        stored = registry.declared(connection)
    declared = {name: declaration(fields) for name, fields in stored.items() if fields}
    with ExitStack() as resources:
        yield [
            _source(name, declared, database, resources) if name in declared else Removed(name)
            for name in stored
            if name in only or not only
        ]


def _source(name: str, declarations: Mapping[str, Declared], database: Database, resources: ExitStack) -> Source:
    declared = declarations[name]
    if isinstance(declared, DeclaredFolder):
        url = str(declared.url) if declared.url else None
        if declared.readers is None:
            return KnowledgeFolder(partial(list_folder, declared.path), database, url)
        return Folder(
            name, declared.path, declared.readers, url, list(_enclosed(declared.path, declared.readers, declarations))
        )
    if isinstance(declared, DeclaredWebsite):
        return Website(name, declared, resources)
    if isinstance(declared, DeclaredConfluence):
        return Confluence(name, declared, resources)
    return SharePoint(name, declared, resources)


def _enclosed(folder: Path, readers: tuple[str, ...], declarations: Mapping[str, Declared]) -> Iterator[Enclosed]:
    outer = folder.resolve()
    for name, other in declarations.items():
        if not isinstance(other, DeclaredFolder):
            continue
        if other.readers is None:
            if (inner := (other.path / DOCUMENTS).resolve()).is_relative_to(outer):
                yield Enclosed(name, inner.relative_to(outer), NOBODY)
        elif outer in (inner := other.path.resolve()).parents and not within((readers,), (other.readers,)):
            yield Enclosed(name, inner.relative_to(outer), folder_readers(name))
