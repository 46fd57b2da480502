"""The organisation's day, which decides what is in force."""

import os
from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import field_validator

from agent.settings import EnvironmentSettings


class ClockSettings(EnvironmentSettings):
    # None for the machine's.
    time_zone: str | None = None

    @field_validator("time_zone")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        if name is not None and name.strip().casefold() not in _zones():
            raise ValueError(f"{name[:100]!r} is not the IANA name of a time zone, such as Europe/Zurich or UTC")
        return name and _zones()[name.strip().casefold()]


def today() -> date:
    return day_of(datetime.now(UTC))


def day_of(moment: datetime) -> date:
    return moment.astimezone(_zone(os.environ.get(ClockSettings.variable("time_zone")))).date()


@cache
def _zone(variable: str | None) -> ZoneInfo | None:
    name = ClockSettings.from_environment().time_zone
    return ZoneInfo(name) if name else None


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}
