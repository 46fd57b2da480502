"""Reads what a document says of itself.

A statement counts only where the document is plainly its subject, and nothing in it limits it to a part or to some
people. "The permit is valid until May" and "Section 3 is repealed" say nothing of the document.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache

from pydantic import BaseModel

from agent.documents.editions.names import EditionName, edition_name, file_name, name_in, version_in
from agent.documents.editions.standing_words import DatedWords, Period, StandingWords, dated_words
from agent.documents.passages import Passage
from agent.documents.references.reference_words import reference_words
from agent.language.grammar import WordClasses
from agent.language.words import LANGUAGES, words

# Raise this when the reading changes, so that the stored documents are read again.
CLAIMS_READER = 1
# Documents speak of themselves in so many passages at their start and their end.
OUTER_PASSAGES = 3

_OPENING_PIECES, _LONGEST_STATEMENT, _FIELD_WORDS = 12, 400, 5
# In the order in which they are tried.
_KINDS = ("version", "ends", "starts", "gives_way", "lapses", "draft")
_APART = re.compile(r"\s[|·•]\s")
_BESIDE_A_TITLE = re.compile(r"[(\[]([^()\[\]]+)[)\]]|^([^:]+):|\s[-–—]\s(.+)$")
_FIELD = re.compile(r"([\w -]+): (.*)")
_FILE = re.compile(r"[^\s'\",\[\]]+\.[a-z]{2,4}\b")


class Claims(BaseModel):
    version: tuple[int, ...] = ()
    valid_from: date | None = None
    valid_until: date | None = None
    # No longer in force, without a date.
    is_withdrawn: bool = False
    is_draft: bool = False
    replaces: list[EditionName] = []
    replaces_files: list[str] = []
    scopes: list[str] = []
    # The words that say when and for whom it holds, and those that say what it replaces.
    quotes: list[str] = []
    replacing: str = ""


def read_claims(title: str, front_matter: str, passages: Sequence[Passage]) -> Claims:
    """`passages` are at least the outer ones, in order."""
    claims = Claims()
    for line in front_matter.splitlines():
        _read_field(line, claims)
    for beside in _BESIDE_A_TITLE.finditer(title):
        # "Draft: how to write one" is a subject, and "DRAFT: Travel" a state.
        if (not beside[2] or beside[2].isupper()) and StandingWords.load().of_things.isdisjoint(words(beside[0])):
            _read(beside[beside.lastindex or 0], claims, is_head=True)
    for passage in passages:
        is_opening = passage.ordinal == 0 and _stands_for_title(passage.section, title)
        if is_opening or _is_about_the_document(passage.section):
            _read_passage(passage, claims, is_opening)
    return claims


def speaks_of_edition(sentence: str) -> bool:
    return _read(sentence, Claims(), is_head=True, follows_itself=True)


def family_of(document: str, title: str) -> str:
    """What the editions of one document have in common. Empty for one of a series, such as a meeting's minutes."""
    stem = edition_name(title).stem or file_name(document).stem
    return "" if StandingWords.load().records.intersection(stem) else " ".join(stem)[:200]


def _stands_for_title(section: str, title: str) -> bool:
    """Where all headings are of one rank, the first is read as a section's."""
    stem = edition_name(section).stem
    is_kind = StandingWords.load().kinds.search(" ".join(stem)) is not None
    return not section or stem == edition_name(title).stem or (is_kind and not title and " › " not in section)


def _is_about_the_document(section: str) -> bool:
    """Under "Parking › Validity", "these rules" are those on parking."""
    known, top = StandingWords.load(), words(section.partition(" › ")[0])
    rest = known.headings.sub("", heading := " ".join(top))
    return rest != heading and all(len(w) <= 4 or reference_words().unit(w) for w in rest.split())


def _read_field(line: str, claims: Claims) -> None:
    name, value = found.groups() if (found := _FIELD.fullmatch(line)) else ("", line)
    if name == "scopes":
        claims.scopes += re.findall(r"[^\s'\",|\[\]]+", value)
        claims.quotes.append(line)
    elif StandingWords.load().replaces.fullmatch(name) and (files := _FILE.findall(value)):
        claims.replaces_files += files
        claims.replacing = line
    elif value.lower() not in ("false", "no"):
        _read(name if value.lower() in ("true", "yes") else line, claims, is_head=True)


def _read_passage(passage: Passage, claims: Claims, is_opening: bool) -> None:
    """The head is the lines before the first sentence of prose. There, a statement needs no subject."""
    is_head, follows_itself = is_opening, False
    for piece in passage.pieces[: _OPENING_PIECES if is_opening else None]:
        if piece.kind == "row":
            # A table of many columns lists other things, each with its own dates.
            parts = [piece.text.replace(" | ", ": ")] if piece.text.count(" | ") == 1 else []
        else:
            parts = _APART.split(piece.text)
        is_bare_cell = piece.kind in ("item", "row") and not re.search(r"\d", piece.text) and not _is_status(piece.text)
        read = [_read(part, claims, is_head and not is_bare_cell, follows_itself) for part in parts]
        follows_itself = any(read) or bool(StandingWords.load().itself.match(dated_words(piece.text).text))
        is_head = is_head and (any(read) or not piece.text.endswith((".", ":", "!", "?")))


def _is_status(text: str) -> bool:
    return not StandingWords.load().labels.isdisjoint(words(text)[:1])


def _read(sentence: str, claims: Claims, is_head: bool, follows_itself: bool = False) -> bool:
    """Adds what the sentence claims, and returns whether that is anything."""
    if len(sentence) > _LONGEST_STATEMENT or sentence.endswith("?"):
        return False
    said = dated_words(sentence)
    for language in LANGUAGES:
        if stated := _Sentence(said, language).statements(is_head, follows_itself):
            for kind, text, periods in stated:
                _note(claims, kind, text, periods)
            kinds = {kind for kind, _, _ in stated}
            claims.quotes += [sentence] if kinds - {"version", "replaces"} else []
            claims.replacing = sentence if "replaces" in kinds else claims.replacing
            return True
    return False


def _note(claims: Claims, kind: str, text: str, periods: tuple[Period, ...]) -> None:
    if kind == "version":
        claims.version = claims.version or version_in(text)
    elif kind == "replaces":
        claims.replaces.append(name_in(text, periods))
    elif kind == "draft":
        claims.is_draft = True
    elif kind == "lapses" and periods:
        claims.valid_until = periods[0].first - timedelta(1)
    elif kind == "lapses":
        claims.is_withdrawn = True
    if kind == "starts" or (kind == "ends" and len(periods) > 1):
        claims.valid_from = claims.valid_from or periods[0].first
    if kind == "ends":
        claims.valid_until = claims.valid_until or periods[-1].last


_Statement = tuple[str, str, tuple[Period, ...]]


class _Sentence:
    def __init__(self, said: DatedWords, language: str) -> None:
        self._said, self._text, self._language = said, said.text, language
        self._known = StandingWords.load(language)

    def statements(self, is_head: bool, follows_itself: bool) -> list[_Statement]:
        """Empty unless the whole sentence is understood, or what is left of it limits nothing."""
        text, known, at = self._text, self._known, 0
        while (word := text[at:].partition(" ")[0]) in StandingWords.load().labels:
            at += len(word) + 1
        subject = known.itself.match(text, at)
        if subject and not _names_a_part(subject[0]):
            at = subject.end() + 1
        elif follows_itself and word in known.pronouns:
            at += len(word) + 1
        elif not is_head:
            return []
        has_subject, found = bool(subject) or word in known.pronouns, list[_Statement]()
        while at < len(text):
            if verb := known.replaces.match(text, at):
                return [*found, *self._replaced(verb.end() + 1)]
            if not (step := self._next(at, is_first=not found)):
                is_aside = has_subject and self._after_joint(at) and not known.limits.search(text, at)
                return found if is_aside else []
            statement, at = step
            found += statement
        return found

    def _next(self, at: int, is_first: bool) -> tuple[list[_Statement], int] | None:
        """What the words from here state, and where the next begin."""
        text, known = self._text, self._known
        word = text[at:].partition(" ")[0]
        for kind in _KINDS:
            if found := _pattern(self._language, kind).match(text[at:]):
                return self._stated(kind, at, at + found.end())
        if word in self._joints or (not is_first and word in known.pronouns):
            return [], at + len(word) + 1
        if not is_first and (found := known.until.match(text, at)):
            return self._stated("ends", at, found.end())
        if not is_first and (found := known.harmless.match(text, at)):
            return [], found.end() + 1
        if found := known.fields.match(text, at):
            later = [gap.end() for gap in re.finditer(" ", text) if gap.start() > found.end()][:_FIELD_WORDS]
            ends = (n for n in later if any(_pattern(self._language, k).match(text[n:]) for k in _KINDS[:3]))
            return ([], end) if (end := next(ends, None)) else ([], len(text)) if len(later) < _FIELD_WORDS else None
        return None

    def _stated(self, kind: str, start: int, end: int) -> tuple[list[_Statement], int] | None:
        text, periods = self._text[start:end], self._said.periods_in(start, end)
        if kind in ("lapses", "gives_way"):
            # A year is part of the successor's name, and no day on which this one ends.
            days = tuple(each for each in periods if each.first == each.last)
            name = name_in(" ".join(text.split()[2:]), periods)
            is_certain = days or ((name.version or periods or name.marks) and not self._known.planned.search(text))
            if self._is_partial(text) or (kind == "gives_way" and not is_certain):
                return None
            kind, periods = "lapses", days
        return [(kind, text, periods)], end + 1

    def _replaced(self, at: int) -> Iterator[_Statement]:
        """The rest of the sentence names what is replaced, and may say from when."""
        text, known, periods = self._text[at:], self._known, list(self._said.periods_in(at, len(self._text)))
        text = re.sub(rf" {known.replaced.pattern}$", "", text)
        for since in known.as_of.finditer(text):
            index = text.count("DATE", 0, since.start())
            # "The policy from 2019" is the old one's date.
            if periods[index].first == periods[index].last and (since.start() == 0 or since.end() == len(text)):
                text, start = text.replace(since[0], "", 1), periods.pop(index)
                if not self._is_partial(text):
                    yield "starts", "", (start,)
                break
        if text.strip() and not self._is_partial(text):
            yield "replaces", text, tuple(periods)

    def _is_partial(self, text: str) -> bool:
        return _names_a_part(text) or self._known.limits.search(text) is not None

    def _after_joint(self, at: int) -> bool:
        return not self._joints.isdisjoint(self._text[:at].split()[-1:])

    @property
    def _joints(self) -> frozenset[str]:
        return WordClasses.load(self._language).both | {","}


def _names_a_part(text: str) -> bool:
    known = reference_words()
    return any(word == "§" or known.unit(word) or word in known.paragraphs for word in text.split())


@cache
def _pattern(language: str, kind: str) -> re.Pattern[str]:
    alternatives = getattr(StandingWords.load(language), kind)
    return re.compile(rf"(?:{alternatives})(?!\S)")
