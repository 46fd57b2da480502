"""Reads documents.yaml. A bad entry costs only itself."""

import re
from datetime import date
from difflib import get_close_matches
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, model_validator

from agent.documents.listing import DOCUMENTS_FILE, document_id
from agent.documents.readers.conventions import read_date
from agent.documents.report import BadFile, IngestReport
from agent.documents.yaml_files import read_yaml
from agent.domain.standing import DocumentEntry, DocumentsFile
from agent.ingest.permissions.access_file import WrittenPattern
from agent.language.words import clean
from graph_schema.ontology import ONE_OR_MORE
from graph_schema.validation import explain

_EXAMPLE = "`- {match: docs/new.md, valid_from: 2026-07-01, supersedes: [docs/old.md]}`"


def _day(written: object) -> date | None:
    if written in (None, ""):
        return None
    if not (isinstance(written, str) and re.fullmatch(r"\s*[\d.-]{8,10}([T ].*)?", written) and read_date(written)):
        raise ValueError(f"{written!r} is not a date such as 2026-07-01")
    return read_date(written)


_Day = Annotated[date | None, BeforeValidator(_day)]
_Path = Annotated[WrittenPattern, AfterValidator(document_id)]


class _WrittenEntry(BaseModel):
    match: _Path
    valid_from: _Day = None
    valid_until: _Day = None
    supersedes: Annotated[tuple[_Path, ...] | None, ONE_OR_MORE] = None
    scopes: Annotated[tuple[Annotated[str, AfterValidator(clean)], ...] | None, ONE_OR_MORE] = None

    @model_validator(mode="before")
    @classmethod
    def _has_known_fields(cls, entry: object) -> object:
        if not isinstance(entry, dict):
            raise ValueError(f"it must look like {_EXAMPLE}")
        for name in (str(each) for each in entry if each not in cls.model_fields):
            close = get_close_matches(name.lower(), cls.model_fields, n=1)
            hint = f"did you mean {close[0]}?" if close else f"the fields are {', '.join(cls.model_fields)}"
            raise ValueError(f"there is no field {name!r} ({hint})")
        return entry

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_from > self.valid_until:
            raise ValueError("valid_from is after valid_until")
        return self


def read_documents_file(text: str, report: IngestReport) -> DocumentsFile:
    """An empty file may be a failed save, so only `[]` says that there is nothing to say."""
    if (raw := read_yaml(text)) is None:
        return DocumentsFile(is_missing=True)
    if not isinstance(raw, list):
        raise BadFile(f"it must be a list of entries such as {_EXAMPLE}")
    entries = []
    for number, entry in enumerate(raw, start=1):
        try:
            entries.append(DocumentEntry(**_WrittenEntry.model_validate(entry).model_dump(exclude_none=True)))
        except ValidationError as error:
            report.error(DOCUMENTS_FILE, f"{explain(error)} (the entry is left out)", f"entry {number}")
    return DocumentsFile(entries=tuple(entries), has_slips=len(entries) < len(raw))
