"""The API's requests and replies, apart from the answer itself."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from agent.domain.answers import MAX_QUESTION_CHARACTERS, TicketStatus
from agent.review.feedback import MAX_COMMENT_CHARACTERS, Rating


class _Request(BaseModel):
    # A misspelt `as` must not be answered for the key's own person.
    model_config = ConfigDict(extra="forbid")

    asker: str | None = Field(
        default=None, alias="as", description="An email address. Only a key that may ask for others can name another."
    )


class AskRequest(_Request):
    question: str = Field(
        default="", description="Leave it out with `choice`.", json_schema_extra={"maxLength": MAX_QUESTION_CHARACTERS}
    )
    id: str | int | None = Field(default=None, description="Comes back in the answer.")
    conversation: str | None = Field(default=None, description="Any name. Questions under it follow each other.")
    follows: str | None = Field(default=None, description="The `trace_id` of the answer to go on from.")
    choice: str | None = Field(default=None, description="The `key` of one of that answer's `options`, or `human`.")


class FeedbackRequest(_Request):
    trace_id: str
    rating: Rating
    comment: str = Field(default="", json_schema_extra={"maxLength": MAX_COMMENT_CHARACTERS})


class TicketState(BaseModel):
    id: str
    trace_id: str
    status: TicketStatus
    opened_at: datetime
    number: str | None = Field(description="The desk's own number for it.")
    url: str | None
    resolution: str | None
    resolved_at: datetime | None
