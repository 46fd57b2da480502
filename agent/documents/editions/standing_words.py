"""The words with which a document speaks of itself, and the form of text that they are matched against."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from functools import cache

from agent.language.calendar import months
from agent.language.lists import Phrases, WordLists, Words
from agent.language.words import fold

DATE = "DATE"
_TOKEN = re.compile(r"(?<![^\W_])v(?=\d)|\d+(?:\.\d+)+|[^\W_]+|[,;§]")
_YEAR = r"(?:19|20)\d\d"


class StandingWords(WordLists):
    section = "standing"

    kinds: Phrases
    itself: Phrases
    pronouns: Words
    headings: Phrases
    labels: Words
    fields: Phrases
    harmless: Phrases
    limits: Phrases
    as_of: Phrases
    until: Phrases
    planned: Phrases
    replaces: Phrases
    replaced: Phrases
    marks: Words
    records: Words
    of_things: Words
    # Alternatives, from which the reader builds its patterns.
    version: str
    starts: str
    ends: str
    lapses: str
    gives_way: str
    draft: str


@dataclass(frozen=True)
class Period:
    """The days that a written date covers: one, a month's or a year's."""

    first: date
    last: date


@dataclass(frozen=True)
class DatedWords:
    """Folded words, with DATE in the place of each of the periods."""

    text: str
    periods: tuple[Period, ...]

    def periods_in(self, start: int, end: int) -> tuple[Period, ...]:
        return self.periods[self.text.count(DATE, 0, start) : self.text.count(DATE, 0, end)]


def dated_words(text: str) -> DatedWords:
    folded, at = re.sub(r"\s[-–—]\s|[()\[\]]", " , ", fold(text).lower().replace("_", " ")), 0
    tokens, periods = list[str](), list[Period]()
    for found in _dates().finditer(folded):
        if period := _period(found):
            tokens += [*_TOKEN.findall(folded[at : found.start()]), DATE]
            periods.append(period)
            at = found.end()
    joined = " ".join([*tokens, *_TOKEN.findall(folded[at:])]).replace(";", ",")
    return DatedWords(re.sub(r",( ,)+", ",", joined).strip(", "), tuple(periods))


@cache
def _dates() -> re.Pattern[str]:
    month, day = "|".join(months()), r"\d\d?(?:st|nd|rd|th|er|o|°|\.)?"
    forms = (
        rf"(?P<iso>{_YEAR}-\d\d-\d\d)(?:[t ]\d\d:[\d:.]+(?:z| ?[+-][\d:]+)?)?",
        rf"(?P<numeric>\d\d?(?:\. ?|/)\d\d?(?:\. ?|/){_YEAR})",
        rf"(?P<named>(?:(?:the )?{day} ?(?:of )?)?(?:{month})(?: {day},?)? {_YEAR})",
        rf"(?P<year>{_YEAR})",
    )
    return re.compile(rf"(?<![^\W_])(?<!\d[./])(?:{'|'.join(forms)})(?![^\W_]|[./]\d)")


def _period(found: re.Match[str]) -> Period | None:
    """None for a day that does not exist, or that may be read in two ways, as 01/02/2026."""
    written = found[found.lastgroup or 0]
    numbers = [int(each) for each in re.findall(r"\d+", written)]
    if found["year"]:
        return Period(date(numbers[0], 1, 1), date(numbers[0], 12, 31))
    if found["named"]:
        month = next(number for name, number in months().items() if name in written)
        *days, year = numbers
        if not days:
            return Period(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
        day = days[0]
    else:
        day, month, year = reversed(numbers) if found["iso"] else numbers
        if "/" in written and day != month and day <= 12:
            day, month = (month, day) if month > 12 else (0, 0)
    try:
        return Period(date(year, month, day), date(year, month, day))
    except ValueError:
        return None
