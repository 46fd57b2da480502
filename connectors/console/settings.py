"""The console's settings."""

from collections.abc import Collection
from datetime import timedelta
from pathlib import Path
from typing import Self

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator

from agent.settings import CommaList, EnvironmentSettings
from agent.stores.credentials import PAGE_ROLES, Role, Sessions
from agent.stores.database import Database
from connectors.http import may_carry_secrets

ROOT = "/console"


class ConsoleSettings(EnvironmentSettings):
    console_url: HttpUrl | None = None
    console_session_hours: int = Field(default=8, ge=1, le=168)
    console_idle_minutes: int = Field(default=60, ge=1, le=10_080)
    # The provider's groups, or `everyone` for every known person.
    console_employees: CommaList = ()
    console_auditors: CommaList = ()
    console_reviewers: CommaList = ()
    console_desk: CommaList = ()
    console_admins: CommaList = ()
    console_unrestricted: CommaList = ()
    console_catalogue: Path | None = None
    oidc_issuer: HttpUrl | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_scopes: str = "openid email profile"
    oidc_email_claim: str = "email"
    oidc_groups_claim: str = "groups"

    @property
    def origin(self) -> str | None:
        return str(self.console_url).rstrip("/") if self.console_url else None

    @property
    def origin_for_employees(self) -> str | None:
        """None where a link would lead them to a sign-in that they cannot pass."""
        return self.origin if self.oidc_issuer and self.console_employees else None

    def roles_of(self, groups: Collection[str]) -> set[Role]:
        """From the groups that the identity provider names."""
        mapped = {
            Role.AUDITOR: self.console_auditors,
            Role.REVIEWER: self.console_reviewers,
            Role.DESK: self.console_desk,
            Role.ADMIN: self.console_admins,
            Role.UNRESTRICTED: self.console_unrestricted,
        }
        roles = {role for role, names in mapped.items() if any(name in groups for name in names)}
        is_admitted = any(name == "everyone" or name in groups for name in self.console_employees)
        return roles | {Role.EMPLOYEE} if is_admitted and not roles & PAGE_ROLES else roles

    def sessions(self, database: Database) -> Sessions:
        lifetime, idle = timedelta(hours=self.console_session_hours), timedelta(minutes=self.console_idle_minutes)
        return Sessions(database, lifetime, idle)

    @field_validator("console_url", "oidc_issuer")
    @classmethod
    def _is_encrypted(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and not may_carry_secrets(url):
            raise ValueError("must begin with https://, unless it is on this machine")
        return url

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.console_url and (self.console_url.path not in (None, "/") or self.console_url.query):
            raise ValueError("PROVISO_CONSOLE_URL is the server's address without a path, as in https://example.org")
        needed = ("oidc_issuer", "oidc_client_id", "oidc_client_secret", "console_url")
        missing = [self.variable(name) for name in needed if not getattr(self, name)]
        if missing and (self.oidc_issuer or self.oidc_client_id or self.oidc_client_secret):
            raise ValueError(f"Sign-in by OIDC also needs {' and '.join(missing)}")
        if "openid" not in self.oidc_scopes.split():
            raise ValueError("PROVISO_OIDC_SCOPES is a list with spaces between, and must hold openid")
        return self
