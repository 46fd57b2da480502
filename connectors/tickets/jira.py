"""Jira Service Management Cloud as the desk."""

import logging
import re
import textwrap
from collections.abc import Iterator

from pydantic import Field, RootModel, SecretStr

from agent.domain.tickets import NotTaken, Receipt, Ticket
from agent.settings import EnvironmentSettings
from connectors.http import CamelCased, Flattened, at, one_field
from connectors.tickets.description import Markup, content_of, description, summary, trace_id_in
from connectors.tickets.rest import RestApi, TicketRejected, receipt

_ISSUE_KEY = r"^[A-Z][A-Z0-9_]*-\d+$"
_SUMMARY_LIMIT, _TEXT_LIMIT = 255, 30_000
_REQUESTS, _SEARCH = "/rest/servicedeskapi/request", "/rest/api/2/search/jql"
_ADVICE = {
    400: "check PROVISO_JIRA_SERVICE_DESK_ID and PROVISO_JIRA_REQUEST_TYPE_ID; the request type must show Summary "
    "and Description, and require no other field",
    401: "check PROVISO_JIRA_EMAIL and PROVISO_JIRA_API_TOKEN, which may have expired",
    403: "make PROVISO_JIRA_EMAIL an agent of the service project",
    404: "check PROVISO_JIRA_URL, PROVISO_JIRA_SERVICE_DESK_ID and PROVISO_JIRA_REQUEST_TYPE_ID",
}

log = logging.getLogger("proviso.tickets")


class JiraSettings(EnvironmentSettings):
    jira_email: str
    jira_api_token: SecretStr
    jira_service_desk_id: int
    jira_request_type_id: int
    jira_webhook_secret: SecretStr | None = Field(default=None, min_length=16)


class _JiraUser(CamelCased):
    account_id: str
    # Jira leaves it out where the profile hides it.
    email_address: str | None = None
    active: bool = True

    def has_address(self, email: str | None) -> bool:
        return bool(email and self.email_address and email.lower() == self.email_address.lower())


class _DeskRequest(CamelCased):
    key: str = Field(alias="issueKey", pattern=_ISSUE_KEY)
    reporter: _JiraUser | None = None
    url: str | None = at("_links", "web", default=None)

    def receipt(self) -> Receipt:
        return receipt(self.key, self.url)


class Issue(Flattened):
    key: str = Field(pattern=_ISSUE_KEY)
    description: str | None = at("fields", "description", default=None)


class _Comment(CamelCased):
    body: str = ""
    public: bool = False
    author: _JiraUser | None = None
    created: int = at("created", "epochMillis")


class _Comments(CamelCased):
    values: list[_Comment]
    is_last_page: bool


def _defuse(text: str) -> str:
    """Nothing may end the block or mention someone. Jira does not wrap the lines of such a block."""
    text = re.sub(r"\[(?=[~@])", "［", re.sub(r"(?i)\{(?=\s*noformat)", "｛", text))
    wrapper = textwrap.TextWrapper(100, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.splitlines()))


_ISSUES = one_field(list[Issue], "issues")
_WIKI = Markup("h3. {heading}\n{{noformat}}\n{text}\n{{noformat}}", _defuse)


class JiraDesk:
    # The search index trails behind what is created.
    lag_seconds = 300.0

    def __init__(self, url: str, settings: JiraSettings, timeout: float) -> None:
        self.settings = settings
        login = (settings.jira_email, settings.jira_api_token.get_secret_value())
        self._api = RestApi("Jira", url, login, _ADVICE, timeout)

    def send(self, ticket: Ticket) -> Receipt:
        desk, kind = str(self.settings.jira_service_desk_id), str(self.settings.jira_request_type_id)
        texts = {"summary": summary(ticket, _SUMMARY_LIMIT), "description": description(ticket, _WIKI, _TEXT_LIMIT)}
        request = {"serviceDeskId": desk, "requestTypeId": kind, "requestFieldValues": texts}
        try:
            if account := self._account(content_of(ticket).asker.email):
                return self._api.call("POST", _REQUESTS, _DeskRequest, request | {"raiseOnBehalfOf": account}).receipt()
        except TicketRejected as refusal:
            # Proviso may not browse users, or the asker is no customer of this project.
            log.warning("%s cannot be raised on behalf of its asker: Jira answered %s", ticket.id, refusal.status)
        return self._api.call("POST", _REQUESTS, _DeskRequest, request).receipt()

    def find(self, ticket: Ticket) -> Receipt | None:
        jql = f'description ~ "{ticket.trace_id}" ORDER BY created ASC'
        # Version 2 gives the description as text. Oldest first, since a clone or a quotation comes later.
        for issue in self._api.call("GET", _SEARCH, _ISSUES, jql=jql, fields="key,description", maxResults=50).value:
            if trace_id_in(issue.description) == ticket.trace_id:
                return self._request(issue.key).receipt()
        return None

    def last_public_reply(self, key: str, asker: str | None) -> tuple[Receipt, str]:
        """The text is empty if the desk wrote nothing that the customer may see."""
        request = self._request(key)
        reporter = request.reporter
        # The asker's address may be hidden on a comment. The reporter is the asker, unless it is Proviso's account.
        customer = reporter.account_id if reporter and not reporter.has_address(self.settings.jira_email) else None
        replies = [
            comment.body
            for comment in sorted(self._comments(key), key=lambda comment: comment.created)
            if comment.public
            and not (comment.author and (comment.author.account_id == customer or comment.author.has_address(asker)))
        ]
        return request.receipt(), replies[-1] if replies else ""

    def _account(self, email: str | None) -> str | None:
        if not email:
            return None
        # The search also matches display names and the beginnings of addresses.
        users = self._api.call("GET", "/rest/api/2/user/search", RootModel[list[_JiraUser]], query=email).root
        exact = [user.account_id for user in users if user.active and user.has_address(email)]
        return exact[0] if len(exact) == 1 else None

    def _request(self, key: str) -> _DeskRequest:
        return self._api.call("GET", f"{_REQUESTS}/{key}", _DeskRequest)

    def _comments(self, key: str) -> Iterator[_Comment]:
        path, start = f"{_REQUESTS}/{key}/comment", 0
        while True:
            page = self._api.call("GET", path, _Comments, public="true", internal="false", start=start)
            yield from page.values
            if page.is_last_page:
                return
            if not page.values:
                raise NotTaken("Jira gave an empty page of comments that is not the last")
            start += len(page.values)
