"""Whether facts are extracted, and how long a question waits for that."""

from pydantic import Field

from agent.settings import EnvironmentSettings


class ReviewSettings(EnvironmentSettings):
    extraction: bool = True
    extraction_wait_seconds: float = Field(default=1.0, ge=0, le=30)
