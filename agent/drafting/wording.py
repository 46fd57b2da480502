"""The templates of one language. Names and quotes go in as values, so nothing in them is ever interpreted."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml

TAG = re.compile(r"\[([GS]\d+)\]")


@cache
def messages(language: str) -> dict[str, str]:
    """Those of every topic: a package's `messages`, or each folder in it, has a file for each language."""
    files = Path(__file__).parents[1].glob(f"*/messages/**/{language}.yaml")
    return {name: template for file in files for name, template in yaml.safe_load(file.read_bytes()).items()}


def inert(text: str) -> str:
    """A document's own "[S1]" must not pass for a citation."""
    return TAG.sub(r"(\1)", text)


def sentence(clause: str, end: str = ".") -> str:
    return f"{clause[:1].upper()}{clause[1:]}{end}"


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._templates = messages(language)

    def say(self, message: str, **values: object) -> str:
        return self._templates[message].format(**values)

    def quoted(self, text: str) -> str:
        return self.say("quoted", text=inert(text))

    def join(self, parts: Iterable[str], conjunction: str = "and") -> str:
        *first, last = parts
        return f"{', '.join(first)} {self.say(conjunction)} {last}" if first else last
