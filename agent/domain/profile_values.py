"""A person's numbers and dates, as a spreadsheet or a directory gives them. No message repeats a value."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from agent import clock
from graph_schema.figures import AmbiguousFigure, plain_figure, read_figure
from graph_schema.service_desk import TIME_UNITS

_TIME = r"\.?(?:[ T]\d\d?[:.]\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/](\d\d?)[-/](\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)")
_AS_ISO = "write it as YYYY-MM-DD"
# More is a year, or the number under which a spreadsheet keeps a date.
_MOST_YEARS = 150
# A spreadsheet's stand-in for no date lies before this.
_FIRST_YEAR = 1905


class ProfileColumn:
    """Reads the values of one column, whose other cells can show how its dates are written."""

    def __init__(self, unit: str, cells: Iterable[str] = ()) -> None:
        self._unit, dates = unit, [each for each in cells if _YEAR_FIRST.match(each) or _YEAR_LAST.fullmatch(each)]
        slashed = (found for each in dates if (found := _YEAR_LAST.fullmatch(each)) and found[2] != ".")
        self._day_is_first = {int(each[1]) > 12 for each in slashed if (int(each[1]) > 12) != (int(each[3]) > 12)}
        self._has_dates = bool(dates) and unit in TIME_UNITS

    def read(self, cell: str) -> str:
        """A plain number or an ISO date. Raises ValueError with the reason."""
        if (day := self._date(cell)) is not None:
            if self._unit not in TIME_UNITS:
                raise ValueError(f"is a date, which gives no number in {self._unit}")
            if day.year < _FIRST_YEAR:
                raise ValueError("is a date too long ago")
            return day.isoformat()
        try:
            number = read_figure(self._without_unit(cell))
        except AmbiguousFigure:
            raise ValueError("can be read in two ways; write it without a mark between thousands") from None
        except ValueError:
            raise ValueError("is neither a number nor a date such as 2030-01-31") from None
        if self._has_dates or (self._unit == "years" and number > _MOST_YEARS):
            raise ValueError(f"is a number where a date is expected; {_AS_ISO}")
        return plain_figure(number)

    def _without_unit(self, cell: str) -> str:
        unit = "%" if self._unit == "percent" else self._unit
        return cell.removeprefix(unit).removesuffix(unit)

    def _date(self, cell: str) -> date | None:
        if _MOMENT.fullmatch(cell):
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(cell)
                # Entra ID has a day as midnight in UTC, or else as midnight where it was entered.
                is_day = moment.time() == time() or moment.utcoffset() != timedelta()
                return moment.date() if is_day else clock.day_of(moment)
        if found := _YEAR_FIRST.fullmatch(cell):
            year, month, day = map(int, found.groups())
        elif found := _YEAR_LAST.fullmatch(cell):
            day, month, year = int(found[1]), int(found[3]), int(found[4])
            if len(found[4]) < 4:
                raise ValueError(f"has no century; {_AS_ISO}")
            if found[2] != "." and day != month and max(day, month) <= 12 and len(self._day_is_first) != 1:
                raise ValueError(f"does not show which is the day and which the month; {_AS_ISO}")
            if found[2] != "." and (month > 12 or (day <= 12 and self._day_is_first == {False})):
                day, month = month, day
        else:
            return None
        try:
            return date(year, month, day)
        except ValueError:
            raise ValueError(f"is no day of the calendar; {_AS_ISO}") from None
