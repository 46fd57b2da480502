"""Settings, read from PROVISO_* environment variables."""

import base64
import binascii
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import quote

import platformdirs
from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from agent.errors import Refusal

MIN_SECRET_BYTES = 24


def listed(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(listed)]


@cache
def own_version() -> str:
    return metadata.version("proviso")


class EnvironmentSettings(BaseSettings):
    """A front end keeps its own settings in a subclass."""

    model_config = SettingsConfigDict(env_prefix="PROVISO_", env_ignore_empty=True, frozen=True)

    @classmethod
    def variable(cls, field: str) -> str:
        alias = cls.model_fields[field].validation_alias if field in cls.model_fields else field
        return str(alias or f"PROVISO_{field}").upper()

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            raise Refusal(cls.explain(error)) from None

    @classmethod
    def explain(cls, error: ValidationError) -> str:
        first = error.errors()[0]
        variable = f"{cls.variable(str(first['loc'][0]))}: " if first["loc"] else ""
        return variable + first["msg"].removeprefix("Value error, ")


class Settings(EnvironmentSettings):
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("proviso"))
    model_cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("proviso") / "models")
    database_url: SecretStr | None = None
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str | None = None
    threshold: float | None = Field(default=None, ge=0, le=1)
    document_url: HttpUrl | None = None
    directory: Literal["people", "slack", "entra"] = "people"
    directory_cache_seconds: int = Field(default=60, ge=0, le=900)
    questions_per_minute: int = Field(default=60, ge=1)
    question_timeout_seconds: float = Field(default=30, gt=0, le=600)
    sharing_channels: CommaList = ()
    acknowledgement: str = Field(default="I will answer you in a private message.", max_length=300)
    desk_groups: CommaList = ()
    ticket_webhook_url: HttpUrl | None = None
    ticket_webhook_secret: SecretStr | None = None
    ticket_callback_secret: SecretStr | None = None
    jira_url: HttpUrl | None = None
    servicenow_url: HttpUrl | None = None

    @property
    def has_desk(self) -> bool:
        return bool(self.ticket_webhook_url or self.jira_url or self.servicenow_url)

    def link_to(self, document: str) -> str | None:
        return f"{str(self.document_url).rstrip('/')}/{quote(document)}" if self.document_url and document else None

    @field_validator("home", "model_cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("ticket_webhook_secret", "ticket_callback_secret")
    @classmethod
    def _is_a_signing_key(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is None:
            return None
        encoded = secret.get_secret_value().removeprefix("whsec_").rstrip("=")
        try:
            length = len(base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))
        except binascii.Error:
            length = 0
        if length < MIN_SECRET_BYTES:
            raise ValueError(f"must be whsec_ followed by at least {MIN_SECRET_BYTES} random bytes in base64")
        return secret

    @model_validator(mode="after")
    def _pairs_are_complete(self) -> Self:
        if self.ticket_webhook_url and not self.ticket_webhook_secret:
            raise ValueError("PROVISO_TICKET_WEBHOOK_URL needs PROVISO_TICKET_WEBHOOK_SECRET: tickets are signed")
        if sum(url is not None for url in (self.ticket_webhook_url, self.jira_url, self.servicenow_url)) > 1:
            raise ValueError("Set only one of PROVISO_TICKET_WEBHOOK_URL, PROVISO_JIRA_URL and PROVISO_SERVICENOW_URL")
        if self.neo4j_uri and not self.neo4j_password:
            raise ValueError("PROVISO_NEO4J_URI needs PROVISO_NEO4J_PASSWORD")
        return self
