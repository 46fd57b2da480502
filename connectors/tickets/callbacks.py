"""The routes by which the desk reports a resolution."""

from fastapi import APIRouter

from agent.domain.tickets import Desk
from agent.settings import Settings
from agent.stores.database import Database
from connectors.tickets import jira_callback, signed_callback
from connectors.tickets.jira import JiraDesk


def router(database: Database, settings: Settings, desk: Desk | None) -> APIRouter:
    """A route without its secret does not exist."""
    routes = APIRouter(prefix="/v1/tickets", tags=["desk"])
    if secret := settings.ticket_callback_secret or settings.ticket_webhook_secret:
        signed_callback.add_route(routes, database, secret.get_secret_value())
    if isinstance(desk, JiraDesk) and (secret := desk.settings.jira_webhook_secret):
        jira_callback.add_route(routes, database, desk, secret.get_secret_value())
    return routes
