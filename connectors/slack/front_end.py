"""Slack's way in: signed requests, Socket Mode, or both. An event is stored, and only then acknowledged."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from time import time
from typing import Any

from fastapi import APIRouter, Request, Response
from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.adapter.starlette.async_handler import to_async_bolt_request, to_starlette_response
from slack_bolt.async_app import AsyncApp
from slack_bolt.middleware.async_middleware import AsyncMiddleware
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.web.async_client import AsyncWebClient

from agent.chat.intake import Inbox
from agent.chat.messages import notice_language
from agent.domain.chat_events import Event
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, Unavailable
from connectors.http import checking_credentials, one_field
from connectors.slack.manifest import EVENTS_PATH
from connectors.slack.payloads import read_event
from connectors.slack.platform import SlackPlatform
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import WebApi

# Slack waits three seconds for an acknowledgement.
_PATIENCE_SECONDS = 2
_CHECK_SECONDS = 5
_SOCKET_ADDRESS = one_field(str, "url")
_BOT_TOKEN = "SLACK_BOT_TOKEN does not work. %s. It must be the Bot User OAuth Token (xoxb-…) of the installed app."
_APP_TOKEN = (
    "SLACK_APP_TOKEN does not work. %s. It must be an app-level token (xapp-…) with the scope connections:write."
)

log = logging.getLogger("proviso.slack")


class SlackFrontEnd(AsyncMiddleware):
    """Both ways lead through a Bolt app, in which this is the last middleware."""

    def __init__(self, settings: SlackSettings, inbox: Inbox, platform: SlackPlatform) -> None:
        self._settings, self._inbox, self._workspace = settings, inbox, platform
        # Bolt and the SDK log request bodies and socket addresses, which hold questions and credentials.
        silent = logging.Logger("slack", logging.CRITICAL)
        silent.disabled = True
        token = settings.bot_token.get_secret_value() if settings.bot_token else None
        self._app = AsyncApp(
            # Bolt silences the logger of this name too, so it must not be Proviso's.
            name="slack_bolt.app",
            logger=silent,
            client=AsyncWebClient(token, base_url=str(settings.slack_api_url), logger=silent),
            signing_secret=settings.signing_secret.get_secret_value() if settings.signing_secret else "",
            # After the signature check, and in place of Bolt's authorisation, which acknowledges when it fails.
            before_authorize=self,
        )
        self._socket: _Socket | None = None
        self.router = APIRouter()
        if settings.signing_secret:
            self.router.add_api_route(EVENTS_PATH, self._receive, methods=["POST"], include_in_schema=False)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with checking_credentials(_BOT_TOKEN, log, "SLACK_BOT_TOKEN is not checked yet: %s"):
            await asyncio.to_thread(self._workspace.installation)
        if token := self._settings.app_token:
            self._socket = _Socket(self._app, WebApi(self._settings.slack_api_url, token))
        async with self._socket.running() if self._socket else nullcontext():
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

    async def async_process(
        self, *, req: AsyncBoltRequest, resp: BoltResponse, next: Callable[[], Awaitable[BoltResponse]]
    ) -> BoltResponse:
        try:
            return await self._take(req.body)
        except Exception as error:
            # Bolt would report it to the silenced logger. The error's text may quote the message.
            log.error("An event from Slack was not stored (%s)", type(error).__name__)
            return BoltResponse(status=500)

    async def _take(self, payload: dict[str, Any]) -> BoltResponse:
        if payload.get("type") == "url_verification":
            is_valid = isinstance(challenge := payload.get("challenge"), str)
            return BoltResponse(status=200, body={"challenge": challenge}) if is_valid else BoltResponse(status=400)
        event, is_command = None, "command" in payload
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
            return await _ephemeral(event, "unavailable") if is_command else BoltResponse(status=503)
        return await _ephemeral(event, "answer_follows") if event and is_command else BoltResponse(status=200)


async def _ephemeral(event: Event | None, notice: str) -> BoltResponse:
    # Telling the language can load a classifier.
    text = await asyncio.to_thread(lambda: Wording(notice_language(event) if event else "en").say(notice))
    return BoltResponse(status=200, body={"response_type": "ephemeral", "text": text})


class _Socket(SocketModeClient):
    """Socket Mode: Slack's events over a connection that Proviso opens. `api` holds the app-level token."""

    def __init__(self, app: AsyncApp, api: WebApi) -> None:
        super().__init__(app_token="", logger=app.logger, web_client=app.client, ping_interval=_CHECK_SECONDS)
        self._app, self._api = app, api
        self.socket_mode_request_listeners.append(self._dispatch)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Connects in the background, and again whenever the connection ends."""
        tasks: list[asyncio.Task[None]] = []
        try:
            with checking_credentials(_APP_TOKEN, log, "Socket Mode cannot connect yet: %s"):
                self.wss_uri = await self._new_address()
            tasks += map(asyncio.create_task, (self.connect(), self._watch()))  # type: ignore[no-untyped-call]
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.close()  # type: ignore[no-untyped-call]

    async def _new_address(self) -> str:
        return (await asyncio.to_thread(self._api.call, "apps.connections.open", _SOCKET_ADDRESS)).value

    async def issue_new_wss_url(self) -> str:
        try:
            return await self._new_address()
        except DeliveryFailed as failure:
            log.warning("Socket Mode cannot connect: %s", failure)
            await asyncio.sleep(failure.retry_after or 0)
            raise

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            if not await self.is_connected():
                log.warning("Socket Mode is not connected; trying again")
                # An address works once, and the SDK would try a spent one for ever.
                self.wss_uri = None

    async def _dispatch(self, _: object, request: SocketModeRequest) -> None:
        """Anything but a 200 leaves the envelope unacknowledged."""
        await send_async_response(self, request, await run_async_bolt_app(self._app, request), time())
