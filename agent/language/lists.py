"""Loads the word lists: a file for each language in `wordlists/`, whose format en.yaml explains."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, cast

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

_FOLDER = Path(__file__).parent / "wordlists"
_ALL_LANGUAGES = "??"  # as a pattern for the files' names


def whole_words(alternatives: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(alternatives) or '(?!)'})(?!\S)")


Words = Annotated[frozenset[str], BeforeValidator(lambda entry: entry.replace("|", " ").split())]
Phrases = Annotated[re.Pattern[str], BeforeValidator(lambda entry: whole_words([entry]))]


class WordLists(BaseModel):
    """The entries that one reader needs. Patterns are matched against folded words joined by single spaces."""

    model_config = ConfigDict(frozen=True)
    # Where they stand in the files, unless at the top.
    section: ClassVar[str] = ""

    @classmethod
    def load(cls, language: str = _ALL_LANGUAGES) -> Self:
        """Without a language, those of all at once: for names and table cells, which do not say what they are in."""
        return cast(Self, _load(cls, language))


@cache
def _load(lists: type[WordLists], language: str) -> WordLists:
    entries = _merged([_read(path) for path in (*sorted(_FOLDER.glob(f"{language}.yaml")), _FOLDER / "common.yaml")])
    return lists.model_validate(entries[lists.section] if lists.section else entries)


def _merged(entries: list[Any]) -> Any:
    if not isinstance(entries[0], dict):
        return any(entries) if isinstance(entries[0], bool) else "|".join(filter(None, entries))
    names = dict.fromkeys(name for each in entries for name in each)
    return {name: _merged([each[name] for each in entries if name in each]) for name in names}


@cache
def _read(path: Path) -> Any:
    """With each list and each `<name>` written out as alternatives: "a|b"."""
    file = yaml.safe_load(path.read_bytes())

    def named(found: re.Match[str]) -> Any:
        entry = file[found[1]]
        return composed(entry.split() if isinstance(entry, str) else entry)

    def composed(entry: Any) -> Any:
        if isinstance(entry, dict):
            return {name: composed(each) for name, each in entry.items()}
        text = "|".join(entry) if isinstance(entry, list) else entry
        return re.sub(r"<(\w+)>", named, text) if isinstance(text, str) else text

    return composed(file)
