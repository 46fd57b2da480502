"""The settings of Teams, and of the app registration that the Entra ID directory uses too."""

from typing import Self

from pydantic import SecretStr, model_validator

from agent.settings import CommaList, EnvironmentSettings


class TeamsSettings(EnvironmentSettings):
    teams_app_id: str = ""
    teams_app_password: SecretStr | None = None
    # The first is the one that the app is registered in.
    teams_tenants: CommaList = ()

    @property
    def is_on(self) -> bool:
        return bool(self.teams_app_id)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        given = (self.teams_app_id.strip(), self.teams_app_password, self.teams_tenants)
        if (self.is_on or any(given)) and not all(given):
            raise ValueError("Teams needs PROVISO_TEAMS_APP_ID, PROVISO_TEAMS_APP_PASSWORD and PROVISO_TEAMS_TENANTS")
        return self
