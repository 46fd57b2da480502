"""A document's name apart from its edition: "Travel policy" in "Travel policy 2024 (v2)"."""

import posixpath
import re

from pydantic import BaseModel

from agent.documents.editions.standing_words import DATE, Period, StandingWords, dated_words
from agent.language.grammar import WordClasses
from agent.language.words import LANGUAGES


class EditionName(BaseModel, frozen=True):
    stem: tuple[str, ...] = ()
    version: tuple[int, ...] = ()
    periods: tuple[Period, ...] = ()
    # Words such as "old" or "copy".
    marks: tuple[str, ...] = ()


def edition_name(text: str) -> EditionName:
    said = dated_words(text)
    return name_in(said.text, said.periods)


def name_in(text: str, periods: tuple[Period, ...]) -> EditionName:
    """Of words as `dated_words` gives them."""
    known = StandingWords.load()
    found = re.search(rf"(?<!\S)(?:{known.version})(?!\S)", text)
    rest = [word for word in (text.replace(found[0], "") if found else text).split() if word not in (DATE, ",")]
    small = [WordClasses.load(language).function_words for language in LANGUAGES]
    # A single letter may be all that tells "Building A" from "Building B".
    stem = [w for w in rest if w not in known.marks and (all(w not in each for each in small) or text[-2:] == f" {w}")]
    marks = tuple(word for word in rest if word in known.marks)
    return EditionName(stem=tuple(stem), version=version_in(found[0]) if found else (), periods=periods, marks=marks)


def version_in(text: str) -> tuple[int, ...]:
    """So that 2 and 2.0 are one."""
    return tuple(int(each[:9]) for each in re.findall(r"\d+", re.sub(r"(\.0+)+$", "", text)))


def file_name(document: str) -> EditionName:
    return edition_name(posixpath.splitext(posixpath.basename(document))[0])


def folder_stem(document: str) -> tuple[str, ...]:
    """The same for `policies/`, `policies/archive/` and `policies/2024/`."""
    source, _, path = document.partition("/")
    return source, *(word for folder in path.split("/")[:-1] for word in edition_name(folder).stem)
