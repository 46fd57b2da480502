"""From sources.yaml to Postgres, and from there to the sources themselves."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from agent.documents.listing import FACTS, FEEDS, decode
from agent.documents.report import BadFile
from agent.documents.yaml_files import read_yaml
from agent.domain.sources import KNOWLEDGE_FOLDER, Removed, Source
from agent.errors import Refusal
from agent.ingest.sync.folders import KnowledgeFolder
from agent.stores import sources as registry
from agent.stores.database import Database
from connectors.sources.confluence import Confluence
from connectors.sources.declarations import Declared, DeclaredConfluence, DeclaredFolder, DeclaredWebsite, declaration
from connectors.sources.folder import Folder, list_folder, read_file
from connectors.sources.sharepoint import SharePoint
from connectors.sources.website import Website
from graph_schema.validation import explain

SOURCES_FILE = "sources.yaml"


def read_declarations(file: Path) -> dict[str, Declared]:
    """By name. Any fault refuses the whole file, since a source that is left out would be removed."""
    if not file.exists():
        raise Refusal(f"{file} does not exist. It declares the sources: see docs/sources.md.")
    try:
        content = read_yaml(decode(read_file(file, follow_link=True)))
        if not (isinstance(content, dict) and list(content) == ["sources"] and isinstance(content["sources"], dict)):
            raise BadFile("it must hold only `sources:`, and under that each source by its name")
        return {name: _declared(name, fields, file.resolve().parent) for name, fields in content["sources"].items()}
    except BadFile as error:
        raise Refusal(f"{file}: {error}") from None


def _declared(name: object, fields: object, beside: Path) -> Declared:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name) or f"{name}/" in (FACTS, FEEDS):
        raise BadFile(f"{name}: a name has up to 40 small letters, digits, - and _, and is not `facts` or `feeds`")
    try:
        declared = declaration(fields)
    except ValueError as error:
        raise BadFile(f"{name}: {explain(error)}") from None
    if (isinstance(declared, DeclaredFolder) and declared.readers is None) != (name == KNOWLEDGE_FOLDER):
        raise BadFile(
            f"{name}: the knowledge folder is named `{KNOWLEDGE_FOLDER}` and has `type: folder` and no `readers`; "
            "any other folder needs another name and `readers`"
        )
    if isinstance(declared, DeclaredFolder):
        return declared.model_copy(update={"path": beside / os.path.expanduser(declared.path)})  # noqa: PTH111
    return declared


def declare(declarations: Mapping[str, Declared], database: Database) -> None:
    stored = {}
    for name, each in declarations.items():
        # Readers that sources.yaml states need no refresh.
        is_stated = isinstance(each, DeclaredFolder) and each.readers is not None
        refresh_every = None if isinstance(each, DeclaredWebsite) or is_stated else each.permissions_every
        stored[name] = registry.Declaration(each.model_dump(mode="json"), each.sync_every, refresh_every)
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
    match declared := declarations[name]:
        case DeclaredFolder(readers=None):
            return KnowledgeFolder(partial(list_folder, declared.path), database, declared.link)
        case DeclaredFolder():
            return Folder(name, {key: each for key, each in declarations.items() if isinstance(each, DeclaredFolder)})
        case DeclaredWebsite():
            return Website(name, declared, resources)
        case DeclaredConfluence():
            return Confluence(name, declared, resources)
    return SharePoint(name, declared, resources)
