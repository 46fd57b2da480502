"""What kind of answer a question seeks, such as a length of time or a sum of money, and whether a text has one."""

import re
from functools import lru_cache
from typing import Literal

from agent.language.calendar import calendar_numbers, is_weekday
from agent.language.lists import Phrases, WordLists, Words
from agent.language.numbers import AmountWords, numbers
from agent.language.quantities import MONEY, quantities
from agent.language.words import words

Kind = Literal["time", "moment", "money", "number"]
Extreme = Literal["least", "most"]

# Numbers that count nothing: those of a step, a paragraph or a footnote.
_LABEL = re.compile(r"^\W*\d\d?[a-z]?[.)]\s|\(\d\d?[a-z]?\)|\[\^?\d+\]|(§+|\b(Art|Abs|Absatz|Satz|Nr)\b\.?) ?\d+\w?")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")


class SoughtWords(WordLists):
    section = "sought"

    asks: dict[Kind, re.Pattern[str]]  # the first that matches counts
    before_places: Words
    holder: re.Pattern[str]  # stands before the office whose holder is asked for
    time_units: Phrases
    times: Phrases  # say how long or how often without a unit
    moments: Phrases  # say when without a date
    shares: Phrases  # say how much without a number
    least: Phrases
    most: Phrases
    groups: dict[str, Phrases]  # of people, for whom any employer may have rules of their own


def kind_sought(asking: str, language: str) -> Kind | None:
    """`asking` is the folded words of the sentence that asks."""
    return next((kind for kind, form in SoughtWords.load(language).asks.items() if form.search(asking)), None)


@lru_cache(maxsize=20_000)
def gives(kind: Kind, sentence: str, language: str) -> bool:
    known, text = SoughtWords.load(language), _LABEL.sub(" ", sentence)
    said = " ".join(words(text))
    if kind in ("time", "moment"):
        if known.time_units.search(said) or known.times.search(said) or calendar_numbers(text):
            return True
        is_moment = _YEAR.search(text) or known.moments.search(said) or any(map(is_weekday, said.split()))
        return kind == "moment" and bool(is_moment)
    if known.shares.search(said):
        return True
    if kind == "money":
        prices = (MONEY, "share", *AmountWords.load().currencies)
        return any(each.dimension in prices for each in quantities(text, language))
    # As a word, "one" is mostly an article.
    return any(map(str.isdigit, text)) or any(each.values != (1,) for each in numbers(text, language))


def extremes(said: str, language: str) -> set[Extreme]:
    """Whether these folded words speak of a minimum, a maximum or both."""
    known = SoughtWords.load(language)
    forms: dict[Extreme, re.Pattern[str]] = {"least": known.least, "most": known.most}
    return {name for name, form in forms.items() if form.search(said)}


def groups_in(text: str, *languages: str) -> set[str]:
    said = " ".join(words(text))
    return {name for each in languages for name, form in SoughtWords.load(each).groups.items() if form.search(said)}
