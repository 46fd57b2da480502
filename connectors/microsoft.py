"""What Teams, Entra ID and SharePoint share: the app's cached token, and how Microsoft's replies are read."""

import re
import time
from collections.abc import Callable

import httpx
from pydantic import BaseModel, Field, HttpUrl

from agent.errors import DeliveryFailed
from agent.retries import TRANSIENT
from connectors.http import TIMEOUT_SECONDS, Shape, checked, parsed, reaching, tls_context

GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Teams answers 412 when two writes to a conversation collide.
MICROSOFT_TRANSIENT = TRANSIENT | {412}

_LOGIN = "Microsoft's login service"
_RENEW_EARLY_SECONDS = 300


class _Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float


def is_invited(principal_name: str | None) -> bool:
    """Entra ID marks the name of an account whose home is another organisation, even once it is made a member."""
    return "#ext#" in (principal_name or "").lower()


def read_reply(service: str, response: httpx.Response, shape: type[Shape]) -> Shape:
    incomplete = DeliveryFailed(f"{service} sent an incomplete reply", is_final=True)
    return parsed(checked(service, response, MICROSOFT_TRANSIENT), shape, incomplete)


class Login:
    """The app's token for one resource. `prove` gives the app's credential, as form fields for the token's URL."""

    def __init__(
        self, login_url: HttpUrl, tenant: str, app_id: str, resource: str, prove: Callable[[str], dict[str, str]]
    ) -> None:
        self._url, self._prove = f"{str(login_url).rstrip('/')}/{tenant}/oauth2/v2.0/token", prove
        scope = f"{resource.rstrip('/')}/.default"
        self._grant = {"grant_type": "client_credentials", "client_id": app_id, "scope": scope}
        # One value, so that threads need no lock and none waits for another's slow login.
        self._token_until = "", 0.0

    def authorization(self, timeout: float = TIMEOUT_SECONDS) -> str:
        token, until = self._token_until
        if time.time() >= until:
            with reaching(_LOGIN):
                form = self._grant | self._prove(self._url)
                response = httpx.post(self._url, data=form, timeout=timeout, verify=tls_context())
            issued = read_reply(_LOGIN, response, _Token)
            token = issued.access_token
            self._token_until = token, time.time() + issued.expires_in - _RENEW_EARLY_SECONDS
        return f"Bearer {token}"

    def forget(self) -> None:
        self._token_until = "", 0.0


class MicrosoftService:
    """Calls to one of Microsoft's services as the app, one attempt each."""

    def __init__(self, name: str, login: Login) -> None:
        self._name, self.login, self._client = name, login, httpx.Client()

    def request(self, method: str, url: str, body: object = None, timeout: float = TIMEOUT_SECONDS) -> httpx.Response:
        """Returns whatever the status is."""
        headers = {"authorization": self.login.authorization(timeout)}
        with reaching(self._name):
            response = self._client.request(method, url, json=body, headers=headers, timeout=timeout)
        if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            # A permission that an admin grants now shows only in a new token.
            self.login.forget()
        return response

    def call(self, method: str, url: str, shape: type[Shape], body: object = None) -> Shape:
        return read_reply(self._name, self.request(method, url, body), shape)
