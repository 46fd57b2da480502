"""Microsoft Graph, as Entra ID and SharePoint are read through it: its pages and its users."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from pydantic import Field, HttpUrl

from agent.access.identity import Profile
from agent.language.words import LANGUAGES
from connectors.http import Item, Reply, Shape
from connectors.microsoft import is_invited

GRAPH = "Microsoft Graph"
USER_FIELDS = "id,accountEnabled,userType,mail,userPrincipalName,displayName,preferredLanguage"

Headers = Mapping[str, str] | None


class GraphUser(Reply):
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


class GraphPage(Reply, Generic[Item]):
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
        reply: Shape = self.read(self.url(path), shape, headers)
        return reply

    def pages(self, path: str, shape: type[GraphPage[Item]], headers: Headers = None) -> Iterator[GraphPage[Item]]:
        for _ in range(self.max_pages):
            yield (page := self.one(path, shape, headers))
            if page.next_link is None:
                return
            path = page.next_link
        raise self.failure(f"{GRAPH} sent more than {self.max_pages:,} pages")

    def all(self, path: str, shape: type[GraphPage[Item]]) -> Iterator[Item]:
        return (item for page in self.pages(path, shape) for item in page.value)
