"""What forms and addresses may hold."""

from typing import Annotated

from fastapi import Form, Query
from pydantic import AfterValidator

from agent.language.words import clean

_LONGEST = 1000

Word = Annotated[str, Query(max_length=_LONGEST), AfterValidator(clean)]
Field = Annotated[str, Form(max_length=_LONGEST), AfterValidator(clean)]
# Its limit is checked where it is used, so that the form can come back with the text still in it.
Prose = Annotated[str, Form()]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
