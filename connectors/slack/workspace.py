"""The workspace that the bot token belongs to, and who its accounts are."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.errors import Refusal
from agent.language.words import LANGUAGES
from connectors.caching import remembered
from connectors.http import TIMEOUT_SECONDS
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import SlackPage, SlackRefused, WebApi

# Up to so many accounts are looked up one by one. users.info allows about 100 calls a minute.
_FEW_ACCOUNTS = 20
_SLACKBOT = "USLACKBOT"


class Installation(BaseModel):
    team_id: str = Field(min_length=1)
    # Proviso's own account.
    user_id: str = Field(min_length=1)
    enterprise_id: str | None = None

    def is_same_organisation(self, team_id: str | None, enterprise_id: str | None) -> bool:
        return team_id == self.team_id or (bool(enterprise_id) and enterprise_id == self.enterprise_id)


class _Details(BaseModel):
    email: str | None = None
    real_name: str | None = None


class _GridAccount(BaseModel):
    enterprise_id: str | None = None


class _User(BaseModel):
    id: str
    team_id: str | None = None
    enterprise_user: _GridAccount | None = None
    deleted: bool = False
    is_bot: bool = False
    is_restricted: bool = False
    is_ultra_restricted: bool = False
    is_stranger: bool = False
    locale: str | None = None
    profile: _Details | None = None

    def status(self, home: Installation) -> Literal["member", "outsider", "deactivated", "bot"]:
        if self.deleted:
            return "deactivated"
        if self.is_bot or self.id == _SLACKBOT:
            return "bot"
        is_ours = home.is_same_organisation(self.team_id, (self.enterprise_user or _GridAccount()).enterprise_id)
        is_guest = self.is_restricted or self.is_ultra_restricted or self.is_stranger
        return "member" if is_ours and not is_guest else "outsider"


class _OneUser(BaseModel):
    user: _User


class _Users(SlackPage):
    members: list[_User]


class Workspace:
    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        if settings.bot_token is None:
            raise Refusal("Set SLACK_BOT_TOKEN: Proviso cannot ask Slack anything without it.")
        self.api = WebApi(str(settings.slack_api_url), settings.bot_token)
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
        try:
            user = self.api.call("users.info", _OneUser, user=account, include_locale=True).user
        except SlackRefused as refusal:
            if refusal.code in ("user_not_found", "user_not_visible"):
                return Profile("outsider", slack_id=account)
            raise
        return self._profile(user)

    def _by_email(self, email: str) -> Profile | None:
        try:
            user = self.api.call("users.lookupByEmail", _OneUser, email=email).user
        except SlackRefused as refusal:
            if refusal.code == "users_not_found":
                return None
            raise
        return self._profile(user)

    def _list(self, team_id: str) -> dict[str, Profile]:
        pages = self.api.pages("users.list", _Users, team_id=team_id)
        return {user.id: self._profile(user) for page in pages for user in page.members}

    def _profile(self, user: _User) -> Profile:
        details, language = user.profile or _Details(), (user.locale or "").partition("-")[0]
        return Profile(
            status=user.status(self.installation()),
            email=details.email or "",
            name=details.real_name or "",
            language=language if language in LANGUAGES else None,
            slack_id=user.id,
        )
