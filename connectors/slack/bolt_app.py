"""The Bolt app behind both transports. It stores an event and only then acknowledges it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncApp
from slack_bolt.middleware.async_middleware import AsyncMiddleware
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.web.async_client import AsyncWebClient

from agent.chat.intake import Inbox
from agent.chat.notices import notice_language
from agent.domain.chat_events import Event
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, Unavailable
from connectors.slack.payloads import is_command, read_event
from connectors.slack.settings import SlackSettings
from connectors.slack.workspace import Workspace

# Slack waits three seconds for an acknowledgement.
PATIENCE_SECONDS = 2

log = logging.getLogger("proviso.slack")


def bolt_app(settings: SlackSettings, inbox: Inbox, workspace: Workspace) -> AsyncApp:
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
            home = await asyncio.to_thread(self._workspace.installation, PATIENCE_SECONDS)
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
