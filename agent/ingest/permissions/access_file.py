"""Reads access.yaml, which says who may read which documents, and finds one that is misnamed or misplaced."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from rapidfuzz.distance import OSA

from agent.documents.listing import Listing, decode, document_id, file_of, record_id
from agent.documents.report import BadFile
from agent.documents.yaml_files import read_yaml
from agent.domain.readers import Readers, all_of
from agent.ingest.permissions.patterns import PathPattern
from agent.language.words import clean
from graph_schema.ontology import ONE_OR_MORE
from graph_schema.validation import explain

_MAX_PATTERN_LENGTH = 1000
_HEAD_BYTES = 64 * 1024
_YAML = {"yaml", "yml"}
# By the look of it and not by parsing, since the file may have a second mistake.
_FIELDS = [re.compile(rf"""(?m)(?:^[ \t-]*|[{{,] *)["']?{name}["']? *:""") for name in ("match", "readers")]
_LIST_START = re.compile(r"""(?:(?:#.*|---)?\s*+)*+(?:-\s|\[)[\s{"']*(?:match|readers)\b""")


def _principals(readers: tuple[str, ...]) -> tuple[str, ...]:
    principals = set()
    for reader in readers:
        kind, _, name = (part.strip() for part in clean(reader).lower().partition(":"))
        if not ((kind in ("group", "user") and name) or (kind == "everyone" and not name)):
            raise ValueError(f"{reader!r} must be everyone, group:NAME or user:EMAIL")
        principals.add(f"{kind}:{name}" if name else kind)
    return tuple(sorted(principals))


def _without_braces(pattern: str) -> str:
    if re.search(r"\{[^{,]*,.*\}", pattern):
        raise ValueError("{a,b} is not supported; write one entry for each")
    return pattern


WrittenPattern = Annotated[str, Field(max_length=_MAX_PATTERN_LENGTH), AfterValidator(_without_braces)]
Principals = Annotated[tuple[str, ...], ONE_OR_MORE, AfterValidator(_principals)]


class AccessRule(BaseModel, extra="forbid", frozen=True):
    match: WrittenPattern
    readers: Principals
    # Whether it is meant to stand while it matches no document.
    may_be_empty: bool = False

    @cached_property
    def pattern(self) -> PathPattern:
        return PathPattern(document_id(self.match))

    @cached_property
    def demand(self) -> Readers:
        return all_of((self.readers,))

    @property
    def restricts(self) -> bool:
        return "everyone" not in self.readers

    def surely_covers(self, document: str) -> bool:
        return any(map(self.pattern.surely_covers, {document, file_of(document)}))

    def may_cover(self, document: str) -> bool:
        return any(map(self.pattern.may_cover, {document, file_of(document)}))

    def names(self, document: str) -> bool:
        return self.pattern.text in (document, file_of(document), record_id(file_of(document), "*"))

    def includes(self, other: Self, document: str, top: str = "") -> bool:
        """Whether it covers all that the other, which matches the document, does in the folder `top`."""
        is_file = other.pattern.text in (document, file_of(document))
        return self.may_cover(other.pattern.text if is_file else other.pattern.sample(top))

    def refines(self, earlier: Self, document: str, top: str) -> bool:
        is_part = earlier.includes(self, document, top) and not self.includes(earlier, document)
        return self.pattern.text == document or (is_part and self.surely_covers(document))


class AccessFile:
    def __init__(self, rules: Iterable[AccessRule]) -> None:
        # Of an entry that stands twice, the last counts.
        self.rules = list(dict.fromkeys(reversed(list(rules))))[::-1]
        # By how their paths begin and end, so that a document is tried against the few that can match it.
        self._by_ends: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, rule in enumerate(self.rules):
            self._by_ends[rule.pattern.start, rule.pattern.end].append(number)
        self._lengths = {(len(start), len(end)) for start, end in self._by_ends}
        self.matching = cache(self._matching)

    def _matching(self, document: str) -> list[AccessRule]:
        """On the wider reading, in the file's order."""
        paths = {document.casefold(), file_of(document).casefold()}
        keys = {(path[:start], path[len(path) - end :]) for path in paths for start, end in self._lengths}
        numbers = sorted(number for key in keys for number in self._by_ends.get(key, ()))
        return [self.rules[number] for number in numbers if self.rules[number].may_cover(document)]

    def deciding(self, document: str) -> AccessRule | None:
        return next((rule for rule in reversed(self.matching(document)) if rule.surely_covers(document)), None)

    def readers(self, document: str) -> Readers | None:
        """The last match wins. Where the readings disagree on which that is, a reader must satisfy each."""
        rules, sets = self.matching(document)[::-1], []
        if rules and document == file_of(document) and rules[0].pattern.surely_covers(document):
            return rules[0].demand
        for covers in (PathPattern.surely_covers, PathPattern.may_cover):
            for names in {(document,), tuple(dict.fromkeys((document, file_of(document))))}:
                if last := next((rule for rule in rules if any(covers(rule.pattern, each) for each in names)), None):
                    sets.append(last.readers)
        return all_of(tuple(sets)) if sets else None

    def shadowed(self, document: str) -> Iterator[AccessRule]:
        """The restrictions that a later entry overrides here, although no later one is more specific."""
        # `docs/` or `feeds/`. Beside `docs/**`, the pattern `**/*.pdf` is the more specific.
        rules, top = self.matching(document), document[: document.find("/") + 1]
        for number, rule in enumerate(rules[:-1], start=1):
            later = rules[number:]
            if not rule.restricts or any(each.refines(rule, document, top) for each in later):
                continue
            # That `docs/*.md` may also mean subfolders is no reason to doubt a later entry for one of them.
            if rule.surely_covers(document) or any(each.includes(rule, document, top) for each in later):
                yield rule

    def fails_to_widen(self, record: str) -> AccessRule | None:
        """The last match, if it names only the record's file and an earlier one therefore still restricts it."""
        rules = self.matching(record)
        if not rules or rules[-1].pattern.may_cover(record):
            return None
        return None if self.readers(record) == all_of((rules[-1].readers,)) else rules[-1]


def read_access(text: str) -> AccessFile:
    raw = read_yaml(text)
    if not isinstance(raw, list):
        problem = "it is empty, and must be" if raw is None else "it must be"
        raise BadFile(f'{problem} a list of entries such as `- {{match: "docs/**", readers: [everyone]}}`')
    rules = []
    for number, entry in enumerate(raw, start=1):
        try:
            rules.append(AccessRule.model_validate(entry))
        except ValidationError as error:
            raise BadFile(f"entry {number}: {explain(error)}") from None
    return AccessFile(rules)


def stray_access_files(listing: Listing) -> Iterator[str]:
    """What was meant as the folder's access.yaml, under another name or in another place."""
    for path, read in sorted({**listing.files, **listing.strays}.items()):
        folder, _, name = path.lower().rpartition("/")
        stem, *endings = name.strip(". ").split(".")
        is_yaml, is_near = not _YAML.isdisjoint(endings), OSA.distance(stem, "access") <= 1
        if (is_yaml and is_near and not folder) or ((is_yaml or is_near or not folder) and _has_entries(read, is_yaml)):
            yield path


def _has_entries(read: Callable[[], bytes], is_yaml: bool) -> bool:
    """A file of another type must begin with one, or it could be a page that explains them."""
    try:
        text = decode(read()[:_HEAD_BYTES])
    except BadFile:
        return False
    return all(field.search(text) for field in _FIELDS) and (is_yaml or bool(_LIST_START.match(text)))
