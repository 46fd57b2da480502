"""Remembers where a folder's restricted documents were, and recognises one at a new path, even if it was edited."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial

from pydantic import BaseModel

from agent.documents.document import Original
from agent.documents.listing import DOCUMENTS, Listing, file_of, name_of
from agent.documents.readers.formats import format_of, is_supported, read_outline
from agent.documents.report import BadFile
from agent.domain.readers import EVERYONE, Readers
from agent.language.grammar import detect_language
from agent.language.terms import index_terms
from agent.language.words import words

# The share of a text's runs of three words that another must have, to be its new version surely or likely.
_SURE, _LIKELY = 0.5, 0.25
# For a text that was reworded: the share of their terms that the two have in common.
_REWORDED = 0.4
# A feature is boilerplate beyond this many texts, and listing them all would make the search quadratic.
_TEXTS_A_FEATURE = 50
# It is given the number of common features, of the origin's, and of the new text's.
_Score = Callable[[int, int, int], float]


class FormerDocument(BaseModel, frozen=True):
    """A restricted document, where it was."""

    id: str
    readers: Readers
    digest: str = ""
    # Of the entry that gave it those readers, if that is known.
    match: str | None = None


# By a document's new id, where it may come from.
Origins = dict[str, list[FormerDocument]]


class AccessMemory(BaseModel, frozen=True):
    """Kept from scan to scan, so that a slip does not come to pass for the normal state."""

    # The last access.yaml that could be read.
    text: str | None = None
    # By their new ids, the documents that keep the readers of their old place.
    held: dict[str, FormerDocument] = {}
    # Moved documents that were opened on purpose, until they are published.
    released: list[str] = []
    # Restricted documents that are gone, and may turn up elsewhere. The latest come last.
    gone: list[FormerDocument] = []


@dataclass(frozen=True)
class AccessHistory:
    """What earlier runs tell of who may read a knowledge folder."""

    # Of the folder that was last published.
    location: str | None = None
    # As the last scan has left them, also of documents that are not published yet.
    readers: Mapping[str, Readers] = field(default_factory=dict)
    # Of the published documents.
    digests: Mapping[str, str] = field(default_factory=dict)
    text: Callable[[str], str | None] = lambda _: None
    memory: AccessMemory = field(default_factory=AccessMemory)


class Moves:
    """Reads a file only if a restricted document could have become it."""

    def __init__(self, listing: Listing, documents: Collection[str], history: AccessHistory, pulse: Callable[[], None]):
        self._listing, self._documents, self._history, self._pulse = listing, documents, history, pulse
        self._new = sorted(each for each in documents if each not in history.digests)
        self._digest = cache(self._read_digest)
        self._restricted = [
            FormerDocument(id=key, readers=readers, digest=history.digests[key])
            for key, readers in history.readers.items()
            if readers != EVERYONE and key in history.digests
        ]
        self.vanished = [each for each in self._restricted if each.id not in documents and not listing.in_gap(each.id)]
        # Without one, two unrelated folders could give the same signs by chance.
        self.has_sure_move = False

    def find(self) -> Origins:
        found: Origins = defaultdict(list)
        if not (self._restricted or self._history.memory.gone):
            return found
        stored = self._history.digests
        public = {digest for key, digest in stored.items() if self._history.readers[key] == EVERYONE}
        candidates = self._documents if self.vanished else self._new
        files = [key for key in candidates if key.startswith(DOCUMENTS) and is_supported(key)]
        files = [key for key in files if self._digest(key) not in public and self._digest(key) != stored.get(key)]
        by_digest = defaultdict(list)
        for origin in (*self._restricted, *self._history.memory.gone):
            by_digest[origin.digest].append(origin)
        for key in files:
            # A copy of one that is still in its place has not moved.
            if left := [each for each in by_digest[self._digest(key)] if each.id == key or not self._is_in_place(each)]:
                # Of several with one text, the namesake is the one.
                found[key] = [each for each in left if name_of(each.id) == name_of(key)] or left
                self.has_sure_move = True
        explained = {origin.id for origins in found.values() for origin in origins}
        origins = [each for each in self.vanished if each.id not in explained and each.id == file_of(each.id)]
        edited = self._edited([each for each in files if each not in found], origins)
        for key, origin in [*edited, *self._namesakes(found)]:
            found[key].append(origin)
        return found | self._neighbours(files, found)

    def _edited(self, files: list[str], origins: list[FormerDocument]) -> Iterator[tuple[str, FormerDocument]]:
        if not (files and origins):
            return
        texts = {origin: self._history.text(origin.id) or "" for origin in origins}
        runs, terms = (_Overlaps({each: of(text) for each, text in texts.items()}) for of in (_runs, _terms))
        names = {name_of(origin.id): origin for origin in origins}
        # Without a text, as with an image, only the type can be compared.
        types = {posixpath.splitext(origin.id)[1].lower(): origin for origin in origins}
        for key in files:
            text = self._read_text(key)
            is_new = key not in self._history.digests
            added = _runs(text) - _runs("" if is_new else self._history.text(key) or "")
            if origin := runs.best(added, lambda common, old, new: common / old, _SURE):
                self.has_sure_move = True
                yield key, origin
            elif is_new and (
                origin := runs.best(added, lambda common, old, new: common / old, _LIKELY)
                or runs.best(added, lambda common, old, new: common / new, _SURE)
                or terms.best(_terms(text), lambda common, old, new: 2 * common / (old + new), _REWORDED)
                or names.get(name_of(key))
                or (None if text else types.get(posixpath.splitext(key)[1].lower()))
            ):
                yield key, origin

    def _namesakes(self, found: Collection[str]) -> Iterator[tuple[str, FormerDocument]]:
        """A feed's record is known by its name, and so is a file whose old text went with an earlier run."""
        readers = self._history.readers
        public = {name_of(key) for key in self._history.digests if readers[key] == EVERYONE}
        left = [*self._history.memory.gone, *(each for each in self.vanished if each.id != file_of(each.id))]
        origins = {name_of(each.id): each for each in left}
        for key in self._new:
            origin = origins.get(name_of(key))
            if origin and origin.id != key and key not in found and name_of(key) not in public:
                self.has_sure_move |= key != file_of(key)
                yield key, origin

    def _neighbours(self, files: Collection[str], found: Origins) -> Origins:
        """What was added to a folder that has been renamed goes with the rest of it."""
        known = {posixpath.dirname(key) for key in self._history.digests}
        renamed = {posixpath.dirname(key): origins[:1] for key, origins in found.items() if key == file_of(key)}
        folders = ((key, posixpath.dirname(key)) for key in files if key not in found)
        return {key: renamed[folder] for key, folder in folders if folder in renamed and folder not in known}

    def _is_in_place(self, origin: FormerDocument) -> bool:
        if origin.id in self._listing.files:
            return self._digest(origin.id) == origin.digest
        return self._listing.in_gap(origin.id)

    def _read_digest(self, path: str) -> str:
        self._pulse()
        with suppress(BadFile):
            return Original(path, self._listing.files[path](), images=partial(self._listing.image, path)).digest
        return ""

    def _read_text(self, path: str) -> str:
        self._pulse()
        with suppress(BadFile):
            return read_outline(self._listing.files[path](), format_of(path)).text
        return ""


class _Overlaps:
    def __init__(self, features: Mapping[FormerDocument, Collection[Hashable]]) -> None:
        self._origins, self._sizes = list(features), [len(each) for each in features.values()]
        self._holders: dict[Hashable, list[int]] = defaultdict(list)
        for number, own in enumerate(features.values()):
            for holders in (self._holders[feature] for feature in own):
                if len(holders) < _TEXTS_A_FEATURE:
                    holders.append(number)

    def best(self, new: Collection[Hashable], score: _Score, least: float) -> FormerDocument | None:
        """The origin with the highest score, if that is high enough."""
        common = Counter(number for feature in new for number in self._holders.get(feature, ()))
        scores = ((score(count, self._sizes[number], len(new)), number) for number, count in common.items())
        best, number = max(scores, default=(0.0, 0))
        return self._origins[number] if best >= least else None


def _runs(text: str) -> set[int]:
    every = words(text)
    return set(map(hash, zip(every, every[1:], every[2:], strict=False)))


def _terms(text: str) -> set[str]:
    return set(index_terms(text, detect_language(text)))
