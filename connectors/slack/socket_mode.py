"""Socket Mode: Slack's events over a connection that Proviso opens."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import time

from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from agent.errors import DeliveryFailed
from connectors.http import checking_credentials, one_field
from connectors.slack.web_api import WebApi

_CHECK_SECONDS = 5
_ADDRESS = one_field(str, "url")
_WRONG_TOKEN = (
    "SLACK_APP_TOKEN does not work. %s. It must be an app-level token (xapp-…) with the scope connections:write."
)

log = logging.getLogger("proviso.slack")


class _Client(SocketModeClient):
    def __init__(self, app: AsyncApp, api: WebApi) -> None:
        super().__init__(app_token="", logger=app.logger, web_client=app.client, ping_interval=_CHECK_SECONDS)
        self._app, self._api = app, api
        self.socket_mode_request_listeners.append(self._dispatch)

    async def new_address(self) -> str:
        return (await asyncio.to_thread(self._api.call, "apps.connections.open", _ADDRESS)).value

    async def issue_new_wss_url(self) -> str:
        try:
            return await self.new_address()
        except DeliveryFailed as failure:
            log.warning("Socket Mode cannot connect: %s", failure)
            await asyncio.sleep(failure.retry_after or 0)
            raise

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            if not await self.is_connected():
                log.warning("Socket Mode is not connected; trying again")
                # An address works once, and the SDK would try a spent one for ever.
                self.wss_uri = None

    async def _dispatch(self, client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
        """Anything but a 200 leaves the envelope unacknowledged."""
        await send_async_response(client, request, await run_async_bolt_app(self._app, request), time())


@asynccontextmanager
async def socket_mode(app: AsyncApp, api: WebApi) -> AsyncIterator[SocketModeClient]:
    """Connects in the background, and again whenever the connection ends. `api` holds the app-level token."""
    client = _Client(app, api)
    tasks = []
    try:
        with checking_credentials(_WRONG_TOKEN, log, "Socket Mode cannot connect yet: %s"):
            client.wss_uri = await client.new_address()
        tasks.append(asyncio.create_task(client.connect()))  # type: ignore[no-untyped-call]
        tasks.append(asyncio.create_task(client.watch()))
        yield client
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await client.close()  # type: ignore[no-untyped-call]
