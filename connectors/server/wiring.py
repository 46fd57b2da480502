"""Builds what the settings turn on. A front end's SDK is imported only then."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from fastapi import APIRouter

from agent.chat.intake import Inbox
from agent.chat.platform import Platform
from agent.domain.answers import Answer
from agent.service.assistant import Assistant
from connectors.console.addresses import with_console_urls
from connectors.console.settings import ConsoleSettings
from connectors.slack.settings import SlackSettings
from connectors.sources.choice import declare, read_declarations
from connectors.sources.declarations import SyncSettings
from connectors.teams.settings import TeamsSettings
from connectors.tickets.desks import configured_desk


class FrontEnd(Protocol):
    """What the server needs of a chat product's inbound side."""

    router: APIRouter

    def running(self) -> AbstractAsyncContextManager[None]:
        """Held while the server runs. Raises Refusal on entry if the settings cannot work."""

    async def is_ready(self) -> bool: ...


class Wiring:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant = assistant
        self.settings, self.database = assistant.runtime.settings, assistant.runtime.database
        slack, teams = SlackSettings.from_environment(), TeamsSettings.from_environment()
        self.console = ConsoleSettings.from_environment()
        sync = SyncSettings.from_environment()
        self.takes_sync_jobs = sync.sync
        if sync.sources_file:
            declare(read_declarations(sync.sources_file), self.database)
        self.desk = configured_desk(self.settings)
        self.platforms: dict[str, Platform] = {}
        self.front_ends: dict[str, FrontEnd] = {}
        self.inbox = Inbox(self.database, self.platforms, self.settings.questions_per_minute)
        if slack.is_on:
            from connectors.slack.front_end import SlackFrontEnd
            from connectors.slack.platform import SlackPlatform

            self.platforms["slack"] = in_slack = SlackPlatform(slack, self.settings.directory_cache_seconds)
            self.front_ends["slack"] = SlackFrontEnd(slack, self.inbox, in_slack)
        if teams.is_on:
            from connectors.teams.front_end import TeamsFrontEnd
            from connectors.teams.platform import TeamsPlatform

            self.platforms["teams"] = in_teams = TeamsPlatform(teams, self.settings.directory_cache_seconds)
            self.front_ends["teams"] = TeamsFrontEnd(teams, self.inbox, in_teams)

    def linked_for_chat(self, answer: Answer) -> Answer:
        return with_console_urls(answer, self.console.origin_for_employees)
