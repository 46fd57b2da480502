"""The days that a question names, each as the period that it may mean."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import Literal

from agent.language.calendar import CalendarWords, months
from agent.language.lists import Phrases, WordLists, Words, whole_words
from agent.language.numbers import AmountWords
from agent.language.text import ParsedText

_DAY, _WEEK, _MONTH, _YEAR = 1440, 10080, 43800, 525600
_A_YEAR = r"(?:19|20)\d\d"
_IN_DIGITS = re.compile(
    rf"(?<![\w./'’-])(?:({_A_YEAR})-(\d\d)-(\d\d)|(\d\d?)(\. ?|/|-)(\d\d?)\5({_A_YEAR})|(\d\d?)([./])(\d\d?)\9(\d\d)"
    rf"|(\d\d?)[./]({_A_YEAR})|(\d\d?)\.(\d\d?)\.)(?!\w|[./-]\w|[-–])"
)


class DayWords(WordLists):
    section = "named_days"

    relative: dict[int, Phrases]  # by the days from today
    next: Words
    last: Words
    this: Words
    # Around a span of time.
    ahead: Phrases
    ago_before: Phrases
    ago_after: Phrases
    # Before a date.
    on_: Phrases
    from_: Phrases
    after: Phrases
    until: Phrases
    parts: Phrases  # "at the end of"
    seasons: Phrases  # times of the year that have no fixed days
    once: Phrases
    some_day: Phrases
    dating: Words  # before a date, they make it that of a thing
    then: Phrases  # points to a day that the background names


@dataclass(frozen=True)
class NamedDay:
    first: date
    last: date
    # With its preposition.
    span: range = range(0)
    # date: it says when and no more. recurring: a weekday, month, season or span, which a rule may speak of.
    # vague: the period only bounds what may be meant.
    form: Literal["date", "recurring", "vague"] = "date"
    # False where it dates a thing: "the invoice of 3 May", "since 2020".
    says_when: bool = True
    has_digits: bool = False


def named_days(text: ParsedText, today: date, is_past: bool) -> list[NamedDay]:
    """In the order of the text. `is_past` says which "Monday" or "3 May" is meant."""
    reader, found = _DayReader(text, today, is_past), list[NamedDay]()
    for day in reader.candidates():
        if not any(set(day.span) & set(each.span) for each in found):
            found.append(day)
    return sorted(map(reader.with_lead, found), key=lambda each: each.span.start)


@cache
def _month_names(language: str) -> dict[str, int]:
    """With the short forms that only one month has."""
    own = CalendarWords.load(language).months
    short = {name[:n]: months()[name] for name in own for n in (3, 4) if sum(m[:n] == name[:n] for m in own) == 1}
    return short | {name: months()[name] for name in own}


def _month(year: int, month: int) -> tuple[date, date]:
    """The month may lie outside 1 to 12."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])


def _year(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)


class _DayReader:
    def __init__(self, text: ParsedText, today: date, is_past: bool) -> None:
        self._text, self._today, self._is_past = text, today, is_past
        self._words, self._calendar = DayWords.load(text.language), CalendarWords.load(text.language)

    def candidates(self) -> Iterator[NamedDay]:
        """Of two that overlap, the first counts."""
        text, words, today = self._text, self._words, self._today
        yield from self._in_digits()
        yield from self._with_month()
        yield from self._counted()
        for offset, pattern in words.relative.items():
            day = today + timedelta(offset)
            yield from (NamedDay(day, day, span) for span in text.matches(pattern))
        yield from filter(None, map(self._next_or_last, text.whole))
        for span in text.matches(words.seasons):
            yield self._season(span)
        yield from self._years()
        yield from (NamedDay(date.min, today, span, "vague") for span in text.matches(words.once))
        yield from (NamedDay(today, date.max, span, "vague") for span in text.matches(words.some_day))

    def with_lead(self, day: NamedDay) -> NamedDay:
        text, words, today, start = self._text, self._words, self._today, day.span.start
        if part := self._lead(words.parts, start):
            start = part.start
        leads = {name: self._lead(getattr(words, name), start) for name in ("from_", "after", "until", "on_")}
        name, lead = max(leads.items(), key=lambda each: len(each[1]))
        has_digits = day.form != "recurring" and any(text.words[i][0].isdigit() for i in day.span)
        day = replace(day, span=range(lead.start if lead else start, day.span.stop), has_digits=has_digits)
        if not lead:
            return replace(
                day, says_when=bool(part) or not text.follows(start, text.grammar.prepositions | text.grammar.since)
            )
        if name in ("from_", "after"):
            first = day.last + timedelta(1) if name == "after" and day.last < date.max else day.first
            return replace(day, first=first, last=max(first, day.last), says_when=day.last >= today)
        if name == "until" and day.first > date.min:
            eve = day.first - timedelta(1)
            first, last = (today, max(today, eve)) if day.last >= today else (date.min, eve)
            return replace(day, first=first, last=last, form="recurring", says_when=day.last >= today)
        return day

    def _lead(self, pattern: re.Pattern[str], start: int) -> range:
        """The longest match that ends where this word begins."""
        text, before = self._text, self._text.before(start)
        spans = (range(at, start) for at in before[-4:])
        return next((s for s in spans if text.matching(pattern, range(s.start, start + 1)) == s), range(0))

    def _in_digits(self) -> Iterator[NamedDay]:
        text = self._text
        for match in _IN_DIGITS.finditer(text.text):
            span, parts = text.words_at(*match.span()), [int(each) for each in re.findall(r"\d+", match[0])]
            is_led = any(self._lead(each, span.start) for each in (self._words.on_, self._words.from_))
            # "Version 1.2.24", "section 3.1." and "case 3/2024" are no dates.
            is_full = len(parts) == 3 and max(parts) > 99
            if not (is_full or is_led or len(span) == len(text.words)) or any(
                span.start in each for each in text.amounts
            ):
                continue
            if len(parts) == 2 and parts[1] > 99:
                yield NamedDay(*(_month(parts[1], parts[0]) if 1 <= parts[0] <= 12 else _year(parts[1])), span)
                continue
            day, month, *year = reversed(parts) if match[1] else parts
            full = [each + 2000 * (each < 100) for each in year]
            # In English, 03/04 may be either way round.
            orders = [
                (day, month),
                *([(month, day)] if text.language == "en" and not match[1] and "." not in match[0] else []),
            ]
            yield self._on(orders, full[0] if full else None, span)

    def _with_month(self) -> Iterator[NamedDay]:
        text, names = self._text, _month_names(self._text.language)
        number = r"\d\d?(?:st|nd|rd|th|er|o|º)?"
        for at in (i for i in text.whole if text.words[i] in names):
            month, said = names[text.words[at]], text.words[at]
            pattern = whole_words(
                [rf"(?:(?:{number}|premier|primo|ersten|first) (?:of )?)?{said}(?: {number})?(?: {_A_YEAR})?"]
            )
            span = next((each for each in text.matches(pattern, text.whole) if at in each), range(at, at + 1))
            written = [re.sub(r"\D", "", text.words[i]) or "1" for i in span if i != at and text.words[i] != "of"]
            days, years = [int(n) for n in written if len(n) < 3], [int(n) for n in written if len(n) == 4]
            if span.start < at and len(days) == 2:  # "3 May 10 people"
                span, days, years = range(span.start, at + 1), days[:1], []
            is_led = any(self._lead(each, at) for each in (self._words.on_, self._words.from_, self._words.parts))
            is_small_word = said in text.grammar.function_words or said not in self._calendar.months
            if is_small_word and text.has(text.after(at)[:1], text.grammar.first_person):
                continue  # "In room 3 may I"
            if days:
                yield self._on([(days[0], month)], years[0] if years else None, span)
            elif years:
                yield NamedDay(*_month(years[0], month), span)
            elif said in self._calendar.months and ((turn := self._turn(at))[0] is not None or is_led):
                year = self._today.year
                if turn[0] == -1 or (not turn[0] and self._is_past):
                    year -= month >= self._today.month
                else:
                    year += month < self._today.month + (turn[0] == 1)
                yield NamedDay(*_month(year, month), turn[1], "recurring")

    def _on(self, orders: list[tuple[int, int]], year: int | None, span: range) -> NamedDay:
        """Each order is a day and a month. A day that does not exist may be any."""
        found, today = list[date](), self._today
        for day, month in orders:
            with suppress(ValueError):
                own = date(year or today.year, month, day)
                if year is None and own != today and (own > today) == self._is_past:
                    own = own.replace(year=today.year + (-1 if self._is_past else 1))
                found.append(own)
        if not found:
            return NamedDay(*(_year(year) if year else (date.min, date.max)), span, "vague")
        return NamedDay(min(found), max(found), span, "date" if len(set(found)) == 1 else "vague")

    def _counted(self) -> Iterator[NamedDay]:
        """As in "in three weeks" and "two years ago"."""
        text, words, today = self._text, self._words, self._today
        for span, amount in text.amounts.items():
            ahead, before = self._lead(words.ahead, span.start), self._lead(words.ago_before, span.start)
            after = text.matching(words.ago_after, text.after(span)[:1])
            if amount.dimension != "time" or amount.unit < _DAY or not (ahead or before or after):
                continue
            whole = range((ahead or before or span).start, (after or span).stop)
            least, most = (each / _DAY for each in amount.readings[0])
            if not 0 <= least <= most < 100 * 365:
                yield NamedDay(*((today, date.max) if ahead else (date.min, today)), whole, "recurring")
                continue
            # "A year ago" is not meant to the day.
            slack = 15 * (amount.unit >= _MONTH)
            ends = sorted(
                today + timedelta(round(each) * (1 if ahead else -1)) for each in (least - slack, most + slack)
            )
            yield NamedDay(ends[0], ends[1], whole, "recurring")

    def _turn(self, at: int) -> tuple[int | None, range]:
        """1 for a "next" beside the word, -1 for a "last" and 0 for a "this"; and the words with it."""
        text, words = self._text, self._words
        beside = [*text.before(at)[-1:], *(text.after(at)[:1] if text.grammar.queries.adjective_follows else ())]
        for turn, known in ((1, words.next), (-1, words.last), (0, words.this)):
            for other in text.select(beside, known):
                return turn, range(min(at, other), max(at, other) + 1)
        return None, range(at, at + 1)

    def _next_or_last(self, at: int) -> NamedDay | None:
        text, today, word = self._text, self._today, self._text.words[at]
        if word in self._calendar.weekdays:
            turn, span = self._turn(at)
            weekday = self._calendar.weekdays.index(word)
            if turn == -1 or (not turn and self._is_past):
                day = today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
            else:
                day = today + timedelta((weekday - today.weekday()) % 7 or 7 * (turn == 1))
            return NamedDay(day, day, span, "recurring")
        sizes = [size for size, names in AmountWords.load(text.language).units["time"].items() if word in names]
        if not sizes or sizes[0] <= _DAY or not (turned := self._turn(at))[0]:
            return None
        turn, span = turned[0] or 0, turned[1]
        monday = today + timedelta(7 * turn - today.weekday())
        periods = {_WEEK: (monday, monday + timedelta(6)), _MONTH: _month(today.year, today.month + turn)}
        return NamedDay(*periods.get(sizes[0], _year(today.year + turn)), span)

    def _season(self, span: range) -> NamedDay:
        text, today, (turn, whole) = self._text, self._today, self._turn(span.start)
        if re.fullmatch(_A_YEAR, year := text.joined(text.after(span)[:1])):
            return NamedDay(*_year(int(year)), range(span.start, span.stop + 1), "vague")
        if turn == -1 or (not turn and self._is_past):
            return NamedDay(today - timedelta(456), today, whole, "recurring")
        return (
            NamedDay(today, today + timedelta(456 if turn else 365), whole, "recurring")
            if turn
            else NamedDay(today, today, whole, "recurring")
        )

    def _years(self) -> Iterator[NamedDay]:
        text, words = self._text, self._words
        for at in (i for i in text.whole if re.fullmatch(_A_YEAR, text.words[i])):
            is_part = re.fullmatch(r"[-/._#]", text.gap_before(at) if at else "") or (
                re.match(r"[-/_]|[.,]$", text.gap_before(at + 1)) and at + 1 in text.whole
            )
            is_led = any(
                self._lead(each, at) for each in (words.on_, words.from_, words.after, words.until, words.parts)
            )
            # "Wie hoch war 2022 die Pauschale?"
            is_bare = (
                text.grammar.verb_comes_last and not text.content(text.before(at)[-1:]) and not text.is_adjunct(at)
            )
            year = int(text.words[at])
            is_said = is_led or len(text.words) == 1 or (is_bare and abs(year - self._today.year) <= 10)
            if is_said and not is_part and not any(at in each for each in text.amounts):
                yield NamedDay(*_year(year), range(at, at + 1))
