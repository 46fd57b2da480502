"""The desk that the settings name."""

from pydantic import HttpUrl

from agent.domain.tickets import Desk
from agent.errors import Refusal
from agent.settings import Settings
from connectors.http import TIMEOUT_SECONDS, may_carry_secrets
from connectors.tickets.jira import JiraDesk
from connectors.tickets.servicenow import ServiceNowDesk
from connectors.tickets.settings import JiraSettings, ServiceNowSettings
from connectors.tickets.webhook import TicketWebhook


def configured_desk(settings: Settings, timeout: float = TIMEOUT_SECONDS) -> Desk | None:
    if settings.jira_url:
        url = _fit_for_a_password(settings.jira_url, "PROVISO_JIRA_URL")
        return JiraDesk(url, JiraSettings.needed_by("PROVISO_JIRA_URL"), timeout)
    if settings.servicenow_url:
        url = _fit_for_a_password(settings.servicenow_url, "PROVISO_SERVICENOW_URL")
        return ServiceNowDesk(url, ServiceNowSettings.needed_by("PROVISO_SERVICENOW_URL"), timeout)
    if settings.ticket_webhook_url and (secret := settings.ticket_webhook_secret):
        return TicketWebhook(str(settings.ticket_webhook_url), secret.get_secret_value(), timeout)
    return None


def _fit_for_a_password(url: HttpUrl, variable: str) -> str:
    if not may_carry_secrets(url):
        raise Refusal(f"{variable} must begin with https://, since a password is sent to it.")
    if url.username or url.password or url.query or url.fragment:
        raise Refusal(f"{variable} must be the site's address alone, without a login, a query or a fragment.")
    return str(url)
