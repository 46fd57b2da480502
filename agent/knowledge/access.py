"""access.yaml: who may read which documents."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    field_validator,
)

from agent.knowledge.listing import FEEDS
from agent.knowledge.report import BadFile
from agent.knowledge.yaml_files import read_yaml
from agent.language.words import clean
from graph_schema.validation import explain

# A reader must hold one principal from each of the sets.
Readers = tuple[tuple[str, ...], ...]
EVERYONE: Readers = (("everyone",),)
NOBODY: Readers = ((),)
# Every asker holds this with a source's name after it, while that source's permissions are recent enough.
CHECKED = "checked:"
# Nobody holds the bare prefix. Unlike NOBODY, it can be added to readers and leaves them known.
UNCHECKED: Readers = ((CHECKED,),)


def all_of(*demands: Readers) -> Readers:
    """Those who satisfy each, in one spelling: without the sets that another implies."""
    sets = {frozenset(each) for readers in demands for each in readers if "everyone" not in each}
    return tuple(sorted(tuple(sorted(each)) for each in sets if not any(other < each for other in sets))) or EVERYONE


def document_id(path: str) -> str:
    return clean(path).replace("\\", "/").removeprefix("./").removeprefix("/")


def record_id(file: str, name: str) -> str:
    return f"{file}#{name}"


def file_of(document: str) -> str:
    """The file that holds a document. Only a feed holds several."""
    return document.rsplit("#", 1)[0] if document.startswith(FEEDS) else document


def _principals(readers: tuple[str, ...]) -> tuple[str, ...]:
    principals = set()
    for reader in readers:
        kind, _, name = (part.strip() for part in clean(reader).lower().partition(":"))
        if not ((kind in ("group", "user") and name) or (kind == "everyone" and not name)):
            raise ValueError(f"{reader!r} must be everyone, group:NAME or user:EMAIL")
        principals.add(f"{kind}:{name}" if name else kind)
    return tuple(sorted(principals))


ONE_OR_MORE = BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw)
Principals = Annotated[tuple[str, ...], ONE_OR_MORE, AfterValidator(_principals)]


class AccessRule(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    match: str
    readers: Principals

    @field_validator("match")
    @classmethod
    def _has_no_braces(cls, pattern: str) -> str:
        if re.search(r"\{.*,.*\}", pattern):
            raise ValueError("{a,b} is not supported; write one entry for each")
        return pattern

    def surely_covers(self, document: str) -> bool:
        """As a shell would read the pattern: only `**` crosses folders, and a folder covers what is in it."""
        wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
        parts = re.split(r"(\*\*/|\*\*|\*|\?)", document_id(self.match).rstrip("/"))
        inside = "" if len(parts) > 1 and not self.match.endswith("/") else "(?:/.*)?"
        return re.fullmatch("".join(wildcards.get(p, re.escape(p)) for p in parts) + inside, document) is not None

    def may_cover(self, document: str) -> bool:
        """On a wider reading: in any letter case, with `[a-z]`, and with `*` crossing folders."""
        return self.surely_covers(document) or fnmatchcase(document.lower(), document_id(self.match).lower())


@dataclass(frozen=True)
class Access:
    rules: tuple[AccessRule, ...]

    def readers(self, document: str) -> Readers | None:
        """The last match wins. Where the readings disagree on which that is, a reader must satisfy each."""
        readings = (AccessRule.surely_covers, AccessRule.may_cover)
        names = {frozenset([document]), frozenset([document, file_of(document)])}
        found = (self._last(covers, each) for covers in readings for each in names)
        sets = {rule.readers for rule in found if rule}
        return (tuple(sorted(each for each in sets if "everyone" not in each)) or EVERYONE) if sets else None

    def fails_to_widen(self, record: str) -> AccessRule | None:
        """The last match, if it names only the record's file and an earlier one therefore still restricts it."""
        rule = self._last(AccessRule.may_cover, (record, file_of(record)))
        if rule is None or rule.may_cover(record):
            return None
        return None if self.readers(record) == Access((rule,)).readers(record) else rule

    def _last(self, covers: Callable[[AccessRule, str], bool], names: Collection[str]) -> AccessRule | None:
        return next((rule for rule in reversed(self.rules) if any(covers(rule, name) for name in names)), None)


def read_access(text: str) -> Access:
    raw = read_yaml(text) or []
    if not isinstance(raw, list):
        raise BadFile('it must be a list of entries such as `- {match: "docs/**", readers: [everyone]}`')
    rules = []
    for number, entry in enumerate(raw, start=1):
        try:
            rules.append(TypeAdapter(AccessRule).validate_python(entry))
        except ValidationError as error:
            raise BadFile(f"entry {number}: {explain(error)}") from None
    return Access(tuple(rules))
