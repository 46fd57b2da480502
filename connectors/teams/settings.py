"""The settings of Teams, and of the app registration that the Entra ID directory uses too."""

from typing import Self

from pydantic import HttpUrl, SecretStr, field_validator, model_validator

from agent.errors import Refusal
from agent.settings import CommaList, EnvironmentSettings
from connectors.http import SecureUrl
from connectors.microsoft import GUID, Login, MicrosoftService

_NEEDED = "PROVISO_TEAMS_APP_ID, PROVISO_TEAMS_APP_PASSWORD and PROVISO_TEAMS_TENANTS"


class TeamsSettings(EnvironmentSettings):
    teams_app_id: str = ""
    teams_app_password: SecretStr | None = None
    # The first is the one that the app is registered in.
    teams_tenants: CommaList = ()
    # The rest differ only in a national cloud.
    teams_openid_url: SecureUrl = HttpUrl("https://login.botframework.com/v1/.well-known/openidconfiguration")
    teams_login_url: SecureUrl = HttpUrl("https://login.microsoftonline.com")
    teams_graph_url: SecureUrl = HttpUrl("https://graph.microsoft.com")
    # Issues the tokens that come in, and is the resource of those that go out.
    teams_issuer: str = "https://api.botframework.com"

    @property
    def is_on(self) -> bool:
        return bool(self.teams_app_id)

    def service(self, name: str, resource: str) -> MicrosoftService:
        if not self.is_on or self.teams_app_password is None:
            raise Refusal(f"{name} needs {_NEEDED}")
        tenant, secret = self.teams_tenants[0], {"client_secret": self.teams_app_password.get_secret_value()}
        return MicrosoftService(
            name, Login(self.teams_login_url, tenant, self.teams_app_id, resource, lambda _: secret)
        )

    @field_validator("teams_app_id")
    @classmethod
    def _is_an_app_id(cls, written: str) -> str:
        app_id = written.strip().lower()
        if written and not GUID.fullmatch(app_id):
            raise ValueError("must be the application (client) ID, which is a GUID")
        return app_id

    @field_validator("teams_tenants")
    @classmethod
    def _are_tenant_ids(cls, written: tuple[str, ...]) -> tuple[str, ...]:
        tenants = tuple(tenant.lower() for tenant in written)
        if not all(map(GUID.fullmatch, tenants)):
            raise ValueError("must list directory (tenant) IDs, which are GUIDs, not domain names")
        return tenants

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        password = self.teams_app_password and self.teams_app_password.get_secret_value().strip()
        if self.model_fields_set and not (self.teams_app_id and password and self.teams_tenants):
            raise ValueError(f"Teams needs {_NEEDED}")
        return self
