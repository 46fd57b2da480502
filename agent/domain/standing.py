"""When a document is in force, and for whom."""

from collections.abc import Mapping
from datetime import date

from pydantic import BaseModel


class Standing(BaseModel, frozen=True):
    valid_from: date | None = None
    # For a superseded document, no later than the day before its successor comes into force.
    valid_until: date | None = None
    # One of each dimension that they name must hold.
    scopes: tuple[str, ...] = ()

    def holds_on(self, day: date) -> bool:
        return (self.valid_from or day) <= day <= (self.valid_until or day)


# By document. One that is not listed holds always and for everyone.
Standings = Mapping[str, Standing]
