"""The directory that PROVISO_DIRECTORY names."""

from agent.access.identity import Directory
from agent.errors import Refusal
from agent.settings import Settings
from connectors.slack.platform import Workspace
from connectors.slack.settings import SlackSettings
from connectors.teams.entra import EntraDirectory
from connectors.teams.settings import TeamsSettings


def configured_directory(settings: Settings) -> Directory | None:
    """None where people.csv alone says who may ask."""
    if settings.directory == "slack":
        if not (slack := SlackSettings.from_environment()).bot_token:
            raise Refusal("PROVISO_DIRECTORY=slack needs SLACK_BOT_TOKEN.")
        return Workspace(slack, settings.directory_cache_seconds)
    if settings.directory == "entra":
        if not (teams := TeamsSettings.from_environment()).is_on:
            raise Refusal("PROVISO_DIRECTORY=entra needs the app registration in PROVISO_TEAMS_APP_ID.")
        return EntraDirectory(teams, settings.directory_cache_seconds)
    return None
