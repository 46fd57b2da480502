"""What Teams, Entra ID and SharePoint share: the app's token, how replies are read, and Microsoft Graph."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, cast

import httpx
from pydantic import BaseModel, Field, HttpUrl

from agent.access.identity import Profile
from agent.errors import DeliveryFailed
from agent.language.words import LANGUAGES
from agent.retries import TRANSIENT
from connectors.http import TIMEOUT_SECONDS, CamelCased, Item, Shape, checked, parsed, reaching, tls_context

GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Teams answers 412 when two writes to a conversation collide.
MICROSOFT_TRANSIENT = TRANSIENT | {412}

_LOGIN = "Microsoft's login service"
_RENEW_EARLY_SECONDS = 300
GRAPH = "Microsoft Graph"
USER_FIELDS = "id,accountEnabled,userType,mail,userPrincipalName,displayName,preferredLanguage"

Headers = Mapping[str, str] | None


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


class GraphUser(CamelCased):
    id: str
    # Null if the app may read only basic profiles, which must not pass for enabled.
    account_enabled: bool
    user_type: str | None
    user_principal_name: str
    mail: str | None = None
    display_name: str | None = None
    preferred_language: str | None = None

    def profile(self) -> Profile:
        is_member = self.user_type == "Member" and not is_invited(self.user_principal_name)
        language = (self.preferred_language or "")[:2].lower()
        return Profile(
            status="deactivated" if not self.account_enabled else "member" if is_member else "outsider",
            # Not everyone has a mailbox.
            email=(self.mail or self.user_principal_name).lower(),
            name=self.display_name or "",
            language=language if language in LANGUAGES else None,
            teams_id=self.id.lower(),
        )


class GraphPage(CamelCased, Generic[Item]):
    value: list[Item]
    next_link: str | None = Field(default=None, alias="@odata.nextLink")
    # On the last page of a feed of changes.
    delta_link: str | None = Field(default=None, alias="@odata.deltaLink")


@dataclass
class GraphClient:
    """The caller says how a URL is read and how that fails: an asker waits for the directory, nobody for a sync."""

    base_url: HttpUrl
    # Takes a URL, the reply's model and headers. It must keep the token from going to another host.
    read: Callable[[str, Any, Headers], Any]
    failure: Callable[[str], Exception]
    max_pages: int

    def url(self, path: str) -> str:
        """`path` may also be a link that Graph has sent."""
        return f"{str(self.base_url).rstrip('/')}/v1.0{path}" if path.startswith("/") else path

    def one(self, path: str, shape: type[Shape], headers: Headers = None) -> Shape:
        return cast(Shape, self.read(self.url(path), shape, headers))

    def pages(self, path: str, shape: type[GraphPage[Item]], headers: Headers = None) -> Iterator[GraphPage[Item]]:
        for _ in range(self.max_pages):
            yield (page := self.one(path, shape, headers))
            if page.next_link is None:
                return
            path = page.next_link
        raise self.failure(f"{GRAPH} sent more than {self.max_pages:,} pages")

    def all(self, path: str, shape: type[GraphPage[Item]]) -> Iterator[Item]:
        return (item for page in self.pages(path, shape) for item in page.value)
