"""The endpoint that Teams sends activities to."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from agent.chat.intake import Inbox
from agent.errors import DeliveryFailed, Refusal, Unavailable
from connectors.http import checking_credentials
from connectors.teams.activities import read_activity, to_event
from connectors.teams.authentication import CHANNEL, Authenticator
from connectors.teams.platform import TeamsPlatform
from connectors.teams.settings import TeamsSettings

# Without this body, the client shows the click as failed. The answer follows as a message of its own.
_CLICK_TAKEN = {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": ""}
_WRONG_PASSWORD = (
    "%s. Check PROVISO_TEAMS_APP_ID, that PROVISO_TEAMS_APP_PASSWORD is the value of a secret "
    "that has not expired, and that the app is registered in the first of PROVISO_TEAMS_TENANTS."
)

log = logging.getLogger("proviso.teams")


class TeamsFrontEnd:
    def __init__(self, settings: TeamsSettings, inbox: Inbox, platform: TeamsPlatform) -> None:
        self._tenants, self._inbox, self._platform = set(settings.teams_tenants), inbox, platform
        self._authenticator = Authenticator(settings)
        self.router = APIRouter()
        self.router.add_api_route("/api/messages", self._receive, methods=["POST"], include_in_schema=False)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with checking_credentials(_WRONG_PASSWORD, log, "The app's password could not be checked: %s"):
            await run_in_threadpool(self._platform.connector.login.authorization)
        yield

    async def is_ready(self) -> bool:
        try:
            await self._authenticator.keys.load()
        except DeliveryFailed as failure:
            log.warning("Activities cannot be authenticated: %s", failure)
            return False
        return True

    async def _receive(self, request: Request) -> Response:
        try:
            return await self._accept(request)
        except PermissionError as error:
            return _refused(HTTPStatus.UNAUTHORIZED, str(error))
        except Refusal as error:
            return _refused(HTTPStatus.BAD_REQUEST, str(error))
        except DeliveryFailed as failure:
            return _refused(HTTPStatus.SERVICE_UNAVAILABLE, str(failure))
        except Unavailable:
            return _refused(HTTPStatus.SERVICE_UNAVAILABLE, "the activity cannot be stored")

    async def _accept(self, request: Request) -> Response:
        service_url = await self._authenticator.service_url(request.headers.get("authorization", ""))
        activity = read_activity(await request.body())
        if activity.service_url != service_url:
            raise PermissionError("the token is for another service URL")
        # In the bot's other channels, such as Web Chat, a client can claim to be anyone.
        if activity.channel_id != CHANNEL:
            return _refused(HTTPStatus.FORBIDDEN, "the activity is not from Teams")
        if not activity.tenants or not self._tenants.issuperset(activity.tenants):
            return _refused(HTTPStatus.FORBIDDEN, "the tenant is not in PROVISO_TEAMS_TENANTS")
        if (event := to_event(activity)) is None:
            return Response()
        await self._inbox.accept(event)
        return JSONResponse(_CLICK_TAKEN) if activity.type == "invoke" else Response()


def _refused(status: HTTPStatus, reason: str) -> Response:
    log.warning("An activity was refused with %d: %s", status, reason)
    headers = {"www-authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return JSONResponse({"detail": status.phrase}, status, headers)
