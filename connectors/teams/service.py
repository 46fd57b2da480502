"""Calls to one of Microsoft's services as the app in the Teams settings, one attempt each."""

from typing import Any

import httpx

from agent.errors import Refusal
from connectors.http import TIMEOUT_SECONDS, reaching
from connectors.microsoft import Login
from connectors.teams.settings import TeamsSettings


class MicrosoftService:
    def __init__(self, name: str, resource: str, settings: TeamsSettings) -> None:
        if not settings.is_on or settings.teams_app_password is None:
            raise Refusal(f"{name} needs PROVISO_TEAMS_APP_ID, PROVISO_TEAMS_APP_PASSWORD and PROVISO_TEAMS_TENANTS")
        self._name, self._client = name, httpx.Client()
        tenant, secret = settings.teams_tenants[0], {"client_secret": settings.teams_app_password.get_secret_value()}
        self._login = Login(settings.teams_login_url, tenant, settings.teams_app_id, resource, lambda _: secret)
        self.token = self._login.token

    def call(
        self, method: str, url: str, body: dict[str, Any] | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> httpx.Response:
        """Returns whatever the status is: pass the response to `checked` or `parsed`."""
        headers = {"authorization": f"Bearer {self.token(timeout)}"}
        with reaching(self._name):
            response = self._client.request(method, url, json=body, headers=headers, timeout=timeout)
        if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            # A permission that an admin grants now shows only in a new token.
            self._login.forget()
        return response
