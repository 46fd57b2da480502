"""The workspace that the bot token belongs to, and who its accounts are."""

from collections.abc import Collection

from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from connectors.caching import remembered
from connectors.http import TIMEOUT_SECONDS, at, one_field
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import MemberPage, WebApi

# Up to so many accounts are looked up one by one. users.info allows about 100 calls a minute.
_FEW_ACCOUNTS = 20
SLACKBOT = "USLACKBOT"


class Installation(BaseModel):
    team_id: str = Field(min_length=1)
    # Proviso's own account.
    user_id: str = Field(min_length=1)
    enterprise_id: str | None = None

    def is_same_organisation(self, team_id: str | None, enterprise_id: str | None) -> bool:
        return team_id == self.team_id or (bool(enterprise_id) and enterprise_id == self.enterprise_id)


class _SlackUser(BaseModel):
    id: str
    team_id: str | None = None
    enterprise_id: str | None = at("enterprise_user", "enterprise_id", default=None)
    deleted: bool = False
    is_bot: bool = False
    is_restricted: bool = False
    is_ultra_restricted: bool = False
    is_stranger: bool = False
    locale: str | None = None
    email: str | None = at("profile", "email", default=None)
    name: str | None = at("profile", "real_name", default=None)

    def profile(self, home: Installation) -> Profile:
        is_guest = self.is_restricted or self.is_ultra_restricted or self.is_stranger
        is_member = home.is_same_organisation(self.team_id, self.enterprise_id) and not is_guest
        is_bot, language = self.is_bot or self.id == SLACKBOT, (self.locale or "").partition("-")[0]
        return Profile(
            status="deactivated" if self.deleted else "bot" if is_bot else "member" if is_member else "outsider",
            email=self.email or "",
            name=self.name or "",
            language=language if language in LANGUAGES else None,
            slack_id=self.id,
        )


_USER = one_field(_SlackUser, "user")


class Workspace:
    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        if settings.bot_token is None:
            raise Refusal("Set SLACK_BOT_TOKEN: Proviso cannot ask Slack anything without it.")
        self.api = WebApi(settings.slack_api_url, settings.bot_token)
        self._installation: Installation | None = None
        self.by_id = remembered(self._by_id, cache_seconds)
        self.by_email = remembered(self._by_email, cache_seconds)
        self._everyone_in = remembered(self._list, cache_seconds)

    def installation(self, timeout: float = TIMEOUT_SECONDS) -> Installation:
        if self._installation is None:
            self._installation = self.api.call("auth.test", Installation, timeout)
        return self._installation

    def profiles(self, accounts: Collection[str]) -> list[Profile]:
        listed = self._everyone_in(self.installation().team_id) if len(accounts) > _FEW_ACCOUNTS else {}
        # The list lacks those who have just joined, and the other workspaces of a Grid.
        return [listed.get(account) or self.by_id(account) for account in accounts]

    def _by_id(self, account: str) -> Profile:
        absent = {"user_not_found", "user_not_visible"}
        user = self.api.find("users.info", _USER, absent, user=account, include_locale=True)
        return user.profile(self.installation()) if user else Profile("outsider", slack_id=account)

    def _by_email(self, email: str) -> Profile | None:
        user = self.api.find("users.lookupByEmail", _USER, {"users_not_found"}, email=email)
        return user.profile(self.installation()) if user else None

    def _list(self, team_id: str) -> dict[str, Profile]:
        users = self.api.members("users.list", MemberPage[_SlackUser], team_id=team_id)
        return {user.id: user.profile(self.installation()) for user in users}
