"""Keeps an unexpected error to the sentence, file, step or question in which it happens."""

import textwrap
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from agent.errors import ProvisoError

# These say what is wrong themselves, and would hit the next sentence too: a store or model is down, or not installed.
OUTAGES = (ProvisoError, psycopg.OperationalError, ImportError)
_QUOTED_CHARACTERS = 60
_FRAMES = 4


@dataclass(frozen=True)
class Fault:
    cause: str
    document: str
    heading: str = ""
    # Empty if all under the heading is affected.
    quote: str = ""

    def covers(self, document: str, heading: str, sentence: str) -> bool:
        return (
            self.document == document and self.heading in ("", heading) and (not self.quote or sentence in self.quote)
        )

    def __str__(self) -> str:
        quote = self.quote and f'"{textwrap.shorten(self.quote, _QUOTED_CHARACTERS, placeholder=" …")}"'
        return ": ".join(filter(None, (self.document, self.heading, quote, self.cause)))


@dataclass(frozen=True)
class Faults:
    """Collects them, so that the work goes on with the next sentence."""

    found: list[Fault] = field(default_factory=list)
    contains: bool = True

    @contextmanager
    def at(self, document: str, heading: str = "", quote: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OUTAGES) or not self.contains:
                raise
            if (fault := Fault(describe(error), document, heading, quote)) not in self.found:
                self.found.append(fault)


# For a caller that would not report them.
RAISED = Faults(contains=False)


def describe(error: Exception) -> str:
    """Another exception's text can quote a question or a document, so only its type and place are kept."""
    if isinstance(error, ProvisoError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES:]
    return f"{type(error).__name__} in {' > '.join(f'{Path(each.filename).stem}:{each.lineno}' for each in frames)}"
