"""Slack's way in: signed requests, Socket Mode, or both."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import APIRouter, Request, Response
from slack_bolt.adapter.starlette.async_handler import to_async_bolt_request, to_starlette_response
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from agent.chat.intake import Inbox
from agent.errors import DeliveryFailed, Refusal
from connectors.slack.bolt_app import PATIENCE_SECONDS, bolt_app
from connectors.slack.manifest import EVENTS_PATH
from connectors.slack.platform import SlackPlatform
from connectors.slack.settings import SlackSettings
from connectors.slack.socket_mode import socket_mode
from connectors.slack.web_api import WebApi

log = logging.getLogger("proviso.slack")


class SlackFrontEnd:
    def __init__(self, settings: SlackSettings, inbox: Inbox, platform: SlackPlatform) -> None:
        self._settings, self._workspace = settings, platform.workspace
        self._app = bolt_app(settings, inbox, platform.workspace)
        self._socket: SocketModeClient | None = None
        self.router = APIRouter()
        if settings.signing_secret:
            self.router.add_api_route(EVENTS_PATH, self._receive, methods=["POST"], include_in_schema=False)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await asyncio.to_thread(self._workspace.installation)
        except DeliveryFailed as failure:
            if failure.is_final:
                hint = "It must be the Bot User OAuth Token (xoxb-…) of the installed app."
                raise Refusal(f"SLACK_BOT_TOKEN does not work. {failure}. {hint}") from None
            log.warning("SLACK_BOT_TOKEN is not checked yet: %s", failure)
        async with AsyncExitStack() as stack:
            if token := self._settings.app_token:
                api = WebApi(str(self._settings.slack_api_url), token)
                self._socket = await stack.enter_async_context(socket_mode(self._app, api))
            yield

    async def is_ready(self) -> bool:
        try:
            await asyncio.to_thread(self._workspace.installation, PATIENCE_SECONDS)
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
