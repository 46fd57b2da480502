"""The settings of Teams, and of the app registration that the Entra ID directory uses too."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, model_validator
from pydantic_settings import NoDecode

from agent.errors import Refusal
from agent.settings import EnvironmentSettings, listed
from connectors.http import SecureUrl, requiring
from connectors.microsoft import GUID, Login, MicrosoftService

_NEEDED = "PROVISO_TEAMS_APP_ID, PROVISO_TEAMS_APP_PASSWORD and PROVISO_TEAMS_TENANTS"
_LOWER = AfterValidator(lambda written: written.strip().lower())
_APP_ID = requiring(GUID.fullmatch, "must be the application (client) ID, which is a GUID")
_TENANT_ID = requiring(GUID.fullmatch, "must list directory (tenant) IDs, which are GUIDs, not domain names")


class TeamsSettings(EnvironmentSettings):
    teams_app_id: Annotated[str, _LOWER, _APP_ID] = Field(default="", validate_default=False)
    teams_app_password: SecretStr | None = None
    # The first is the one that the app is registered in.
    teams_tenants: Annotated[tuple[Annotated[str, _LOWER, _TENANT_ID], ...], NoDecode, BeforeValidator(listed)] = ()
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
        secret = {"client_secret": self.teams_app_password.get_secret_value()}
        login = Login(self.teams_login_url, self.teams_tenants[0], self.teams_app_id, resource, lambda _: secret)
        return MicrosoftService(name, login)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        password = self.teams_app_password and self.teams_app_password.get_secret_value().strip()
        if self.model_fields_set and not (self.teams_app_id and password and self.teams_tenants):
            raise ValueError(f"Teams needs {_NEEDED}")
        return self
