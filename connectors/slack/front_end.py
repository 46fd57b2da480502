"""Slack's way in: signed requests, Socket Mode, or both. An event is stored, and only then acknowledged."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from fastapi import APIRouter, Request, Response
from slack_bolt import BoltResponse
from slack_bolt.adapter.starlette.async_handler import to_async_bolt_request, to_starlette_response
from slack_bolt.async_app import AsyncApp
from slack_bolt.middleware.async_middleware import AsyncMiddleware
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient

from agent.chat.intake import Inbox
from agent.chat.messages import notice_language
from agent.domain.chat_events import Event
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, Unavailable
from connectors.http import checking_credentials
from connectors.slack.manifest import EVENTS_PATH
from connectors.slack.payloads import is_command, read_event
from connectors.slack.platform import SlackPlatform
from connectors.slack.settings import SlackSettings
from connectors.slack.socket_mode import socket_mode
from connectors.slack.web_api import WebApi
from connectors.slack.workspace import Workspace

# Slack waits three seconds for an acknowledgement.
_PATIENCE_SECONDS = 2
_WRONG_TOKEN = "SLACK_BOT_TOKEN does not work. %s. It must be the Bot User OAuth Token (xoxb-…) of the installed app."

log = logging.getLogger("proviso.slack")


class SlackFrontEnd:
    def __init__(self, settings: SlackSettings, inbox: Inbox, platform: SlackPlatform) -> None:
        self._settings, self._workspace = settings, platform.workspace
        self._app = _bolt_app(settings, inbox, platform.workspace)
        self._socket: SocketModeClient | None = None
        self.router = APIRouter()
        if settings.signing_secret:
            self.router.add_api_route(EVENTS_PATH, self._receive, methods=["POST"], include_in_schema=False)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with checking_credentials(_WRONG_TOKEN, log, "SLACK_BOT_TOKEN is not checked yet: %s"):
            await asyncio.to_thread(self._workspace.installation)
        async with AsyncExitStack() as stack:
            if token := self._settings.app_token:
                api = WebApi(self._settings.slack_api_url, token)
                self._socket = await stack.enter_async_context(socket_mode(self._app, api))
            yield

    async def is_ready(self) -> bool:
        try:
            await asyncio.to_thread(self._workspace.installation, _PATIENCE_SECONDS)
        except DeliveryFailed:
            return False
        return not self._settings.app_token or (self._socket is not None and await self._socket.is_connected())

    async def _receive(self, request: Request) -> Response:
        body = await request.body()
        try:
            parsed = to_async_bolt_request(request, body)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            # Bolt reads fields of the body before it checks anything.
            return Response(status_code=400)
        return to_starlette_response(await self._app.async_dispatch(parsed))


def _bolt_app(settings: SlackSettings, inbox: Inbox, workspace: Workspace) -> AsyncApp:
    # Bolt and the SDK log request bodies and socket addresses, which hold questions and credentials.
    silent = logging.Logger("slack", logging.CRITICAL)
    silent.disabled = True
    token = settings.bot_token.get_secret_value() if settings.bot_token else None
    return AsyncApp(
        # Bolt silences the logger of this name too, so it must not be Proviso's.
        name="slack_bolt.app",
        logger=silent,
        client=AsyncWebClient(token, base_url=str(settings.slack_api_url), logger=silent),
        signing_secret=settings.signing_secret.get_secret_value() if settings.signing_secret else "",
        # After the signature check, and in place of Bolt's authorisation, which acknowledges when it fails.
        before_authorize=_Intake(inbox, workspace),
    )


class _Intake(AsyncMiddleware):
    def __init__(self, inbox: Inbox, workspace: Workspace) -> None:
        self._inbox, self._workspace = inbox, workspace

    async def async_process(
        self, *, req: AsyncBoltRequest, resp: BoltResponse, next: Callable[[], Awaitable[BoltResponse]]
    ) -> BoltResponse:
        if req.body.get("type") == "url_verification":
            challenge = req.body.get("challenge")
            is_valid = isinstance(challenge, str)
            return BoltResponse(status=200, body={"challenge": challenge}) if is_valid else BoltResponse(status=400)
        try:
            return await self._take(req.body)
        except Exception as error:
            # Bolt would report it to the silenced logger. The error's text may quote the message.
            log.error("An event from Slack was not stored (%s)", type(error).__name__)
            return BoltResponse(status=500)

    async def _take(self, payload: dict[str, Any]) -> BoltResponse:
        event = None
        try:
            home = await asyncio.to_thread(self._workspace.installation, _PATIENCE_SECONDS)
            try:
                event = read_event(payload, home)
            except ValueError:
                log.warning("A malformed payload from Slack was refused")
                return BoltResponse(status=400)
            if event:
                await self._inbox.accept(event)
        except (DeliveryFailed, Unavailable) as failure:
            log.warning("An event from Slack was not stored: %s", failure)
            # Slack sends an event again, but not a command.
            return await _ephemeral(event, "unavailable") if is_command(payload) else BoltResponse(status=503)
        return await _ephemeral(event, "answer_follows") if event and is_command(payload) else BoltResponse(status=200)


async def _ephemeral(event: Event | None, notice: str) -> BoltResponse:
    # Telling the language can load a classifier.
    text = await asyncio.to_thread(lambda: Wording(notice_language(event) if event else "en").say(notice))
    return BoltResponse(status=200, body={"response_type": "ephemeral", "text": text})
