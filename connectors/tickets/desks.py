"""The desk that the settings name."""

from typing import TypeVar

from pydantic import HttpUrl

from agent.domain.tickets import Desk
from agent.errors import Refusal
from agent.settings import EnvironmentSettings, Settings
from connectors.http import TIMEOUT_SECONDS, may_carry_secrets
from connectors.tickets.jira import JiraDesk, JiraSettings
from connectors.tickets.servicenow import ServiceNowDesk, ServiceNowSettings
from connectors.tickets.webhook import TicketWebhook

_DeskSettings = TypeVar("_DeskSettings", bound=EnvironmentSettings)


def configured_desk(settings: Settings, timeout: float = TIMEOUT_SECONDS) -> Desk | None:
    if settings.jira_url:
        return JiraDesk(*_site(settings.jira_url, "PROVISO_JIRA_URL", JiraSettings), timeout)
    if settings.servicenow_url:
        return ServiceNowDesk(*_site(settings.servicenow_url, "PROVISO_SERVICENOW_URL", ServiceNowSettings), timeout)
    if settings.ticket_webhook_url and (secret := settings.ticket_webhook_secret):
        return TicketWebhook(str(settings.ticket_webhook_url), secret.get_secret_value(), timeout)
    return None


def _site(url: HttpUrl, variable: str, kind: type[_DeskSettings]) -> tuple[str, _DeskSettings]:
    """The desk's address, once it is fit for a password, and the settings that go with it."""
    if not may_carry_secrets(url):
        raise Refusal(f"{variable} must begin with https://, since a password is sent to it.")
    if url.username or url.password or url.query or url.fragment:
        raise Refusal(f"{variable} must be the site's address alone, without a login, a query or a fragment.")
    try:
        return str(url).rstrip("/"), kind.from_environment()
    except Refusal as refusal:
        needed = ", ".join(kind.variable(name) for name, field in kind.model_fields.items() if field.is_required())
        raise Refusal(f"{refusal}. {variable} needs {needed}.") from None
