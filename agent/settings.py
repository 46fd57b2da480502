"""Settings, read from PROVISO_* environment variables."""

import base64
import binascii
from pathlib import Path
from typing import Self

import platformdirs
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from agent.errors import Refusal

MIN_SECRET_BYTES = 24


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PROVISO_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("proviso"))
    model_cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("proviso") / "models")
    database_url: SecretStr | None = None
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str | None = None
    threshold: float = Field(default=0.5, ge=0, le=1)
    ticket_webhook_url: HttpUrl | None = None
    ticket_webhook_secret: SecretStr | None = None

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            first = error.errors()[0]
            variable = f"PROVISO_{str(first['loc'][0]).upper()}: " if first["loc"] else ""
            raise Refusal(variable + first["msg"].removeprefix("Value error, ")) from None

    @field_validator("home", "model_cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("ticket_webhook_secret")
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
        if self.neo4j_uri and not self.neo4j_password:
            raise ValueError("PROVISO_NEO4J_URI needs PROVISO_NEO4J_PASSWORD")
        return self
