"""From sources.yaml to Postgres, and from there to the sources themselves."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial

from agent.stores import sources as registry
from agent.stores.database import Database
from agent.sync.knowledge_folder import KnowledgeFolder
from agent.sync.source import Removed, Source
from connectors.sources.confluence import Confluence
from connectors.sources.declarations import Declared, DeclaredConfluence, DeclaredFolder, DeclaredWebsite, declaration
from connectors.sources.folder import Folder, list_folder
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
        stored = {name: each for name, each in registry.declared(connection).items() if name in only or not only}
    with ExitStack() as resources:
        yield [
            _source(name, declaration(fields), database, resources) if fields else Removed(name)
            for name, fields in stored.items()
        ]


def _source(name: str, declared: Declared, database: Database, resources: ExitStack) -> Source:
    if isinstance(declared, DeclaredFolder):
        url = str(declared.url) if declared.url else None
        if declared.readers is None:
            return KnowledgeFolder(partial(list_folder, declared.path), database, url)
        return Folder(name, declared.path, declared.readers, url)
    if isinstance(declared, DeclaredWebsite):
        return Website(name, declared, resources)
    if isinstance(declared, DeclaredConfluence):
        return Confluence(name, declared, resources)
    return SharePoint(name, declared, resources)
