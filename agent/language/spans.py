"""A run of a sentence's words, which can be searched in folded form and given back as written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from agent.language.words import fold_word

_TOKEN = re.compile(r"\d[\d'’.,:]*\d(?!\w)|[^\W_]+(?:-[^\W_]+)*|[,;:()=]|(?<= )[–—-](?= )")


def find_words(pattern: re.Pattern[str], said: str, offset: int = 0) -> Iterator[range]:
    """The positions of the words of each match. `said` is words joined by single spaces, the first at `offset`."""
    for match in pattern.finditer(said):
        first = offset + said.count(" ", 0, match.start())
        yield range(first, first + len(match[0].split()))


class Token(NamedTuple):
    word: str  # folded
    start: int
    end: int


@dataclass(frozen=True)
class TokenSpan:
    sentence: str
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, sentence: str) -> Self:
        """A dash divides as a comma does."""
        found = _TOKEN.finditer(sentence)
        return cls(sentence, tuple(Token("," if m[0] in "–—-" else fold_word(m[0], "è"), *m.span()) for m in found))

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "TokenSpan":
        return TokenSpan(self.sentence, self.tokens[part])

    def __add__(self, other: "TokenSpan") -> "TokenSpan":
        return TokenSpan(self.sentence, tuple(sorted({*self.tokens, *other.tokens}, key=lambda token: token.start)))

    def __sub__(self, other: "TokenSpan") -> "TokenSpan":
        gone = set(other.tokens)
        return TokenSpan(self.sentence, tuple(token for token in self.tokens if token not in gone))

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def folded(self) -> str:
        return " ".join(self.words)

    @property
    def text(self) -> str:
        """As written, without what was cut out of it, and without punctuation at its ends."""
        parts, end = [], None
        for token in self.tokens:
            gap = "" if end is None else self.sentence[end : token.start]
            parts += [" " if _TOKEN.search(gap) else gap, self.sentence[token.start : token.end]]
            end = token.end
        text = "".join(parts).strip(" ,;:=–—-")
        return text if text.count("(") == text.count(")") else " ".join(re.sub("[()]", " ", text).split())

    def is_capitalised(self, at: int) -> bool:
        return self.sentence[self.tokens[at].start].isupper()

    def has(self, cue: re.Pattern[str]) -> bool:
        return cue.search(self.folded) is not None

    def find_all(self, cue: re.Pattern[str]) -> Iterator[range]:
        return find_words(cue, self.folded)

    def find(self, *cues: re.Pattern[str]) -> range | None:
        """The first match of the first cue that has one."""
        return next((found for cue in cues for found in self.find_all(cue)), None)

    def opens_with(self, *cues: re.Pattern[str]) -> bool:
        return any(cue.match(self.folded) for cue in cues)

    def without(self, *cues: re.Pattern[str]) -> "TokenSpan":
        gone = {at for cue in cues for found in self.find_all(cue) for at in found}
        return TokenSpan(self.sentence, tuple(token for at, token in enumerate(self.tokens) if at not in gone))

    def split(self, separators: Iterable[str]) -> list["TokenSpan"]:
        """The parts that are not empty."""
        marks = set(separators)
        cuts = [-1, *(at for at, word in enumerate(self.words) if word in marks), len(self)]
        return [self[start + 1 : end] for start, end in pairwise(cuts) if end > start + 1]
