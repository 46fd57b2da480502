"""What Teams, Entra ID and SharePoint share: the app's cached token, and how Microsoft's replies are read."""

import re
import time
from collections.abc import Callable

import httpx
from pydantic import BaseModel, Field, HttpUrl, ValidationError

from agent.errors import DeliveryFailed
from connectors.http import TIMEOUT_SECONDS, Shape, reaching, refused_by, tls_context

GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

_LOGIN = "Microsoft's login service"
_RENEW_EARLY_SECONDS = 300
# Teams answers 412 when two writes to a conversation collide.
_PASSING = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.PRECONDITION_FAILED, httpx.codes.TOO_MANY_REQUESTS)


class _Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float


def is_invited(principal_name: str | None) -> bool:
    """Entra ID marks the name of an account whose home is another organisation, even once it is made a member."""
    return "#ext#" in (principal_name or "").lower()


def checked(service: str, response: httpx.Response) -> httpx.Response:
    if not response.is_success:
        is_passing = response.is_server_error or response.status_code in _PASSING
        raise refused_by(service, response, is_final=not is_passing)
    return response


def parsed(service: str, response: httpx.Response, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate_json(checked(service, response).content)
    except ValidationError:
        # Not chained, since the error quotes the reply.
        raise DeliveryFailed(f"{service} sent an incomplete reply", is_final=True) from None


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

    def token(self, timeout: float = TIMEOUT_SECONDS) -> str:
        token, until = self._token_until
        if token and time.time() < until:
            return token
        with reaching(_LOGIN):
            form = self._grant | self._prove(self._url)
            response = httpx.post(self._url, data=form, timeout=timeout, verify=tls_context())
        issued = parsed(_LOGIN, response, _Token)
        self._token_until = issued.access_token, time.time() + issued.expires_in - _RENEW_EARLY_SECONDS
        return issued.access_token

    def forget(self) -> None:
        self._token_until = "", 0.0
