"""The names of months and days, and the whole numbers that a date or a time of day stands for."""

import re
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from agent.language.lists import WordLists
from agent.language.words import LANGUAGES, words

_AFTERNOON = re.compile(r"\b(\d{1,2})(?:[:.]\d\d)? ?p\.?m\b", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"(?<![\d.,])(?:\d{1,4}[./-]\d{1,2}[./-]\d{0,4}|\d{1,2}[:.h]\d\d(?!\d))")


class CalendarWords(WordLists):
    section = "calendar"

    months: Annotated[list[str], BeforeValidator(str.split)]  # from January on
    weekdays: Annotated[list[str], BeforeValidator(str.split)]  # from Monday on


@cache
def months() -> dict[str, int]:
    """Of all languages, with their numbers."""
    return {name: n for each in LANGUAGES for n, name in enumerate(CalendarWords.load(each).months, start=1)}


def is_weekday(word: str) -> bool:
    return any(word.removesuffix("s") in CalendarWords.load(each).weekdays for each in LANGUAGES)


def calendar_numbers(text: str) -> set[int]:
    """The parts of its dates and times: 3 for "March", 17 for "5 pm", and 31, 3 and 2027 for "31.03.2027"."""
    parts = {int(part) for each in _DATE_OR_TIME.findall(text) for part in re.findall(r"\d+", each)}
    hours = {int(hour) % 12 + 12 for hour in _AFTERNOON.findall(text)}
    return parts | hours | {months()[word] for word in words(text) if word in months()}
