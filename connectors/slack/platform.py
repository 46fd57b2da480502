"""What Proviso asks of Slack: who its accounts are, who reads a channel, and to post."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.chat.platform import MAX_ROOM_MEMBERS, Posted
from agent.domain.chat_events import ChatAddress, Event
from agent.domain.people import Group, ProfileField
from agent.errors import DeliveryFailed, Refusal
from agent.language.words import LANGUAGES
from connectors.http import TIMEOUT_SECONDS, Flattened, at, one_field, remembered, text_at
from connectors.slack import blocks
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import MemberPage, SlackReply, WebApi

# In `Event.route` if Slack said that the channel is shared with another organisation.
SHARED_OUTSIDE = "shared_outside"
_REACTION_SECONDS = 2
_AS_IT_IS = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
# Up to so many accounts are looked up one by one. users.info allows about 100 calls a minute.
_FEW_ACCOUNTS = 20
SLACKBOT = "USLACKBOT"

log = logging.getLogger("proviso.slack")


class Installation(BaseModel):
    team_id: str = Field(min_length=1)
    # Proviso's own account.
    user_id: str = Field(min_length=1)
    enterprise_id: str | None = None

    def is_same_organisation(self, team_id: str | None, enterprise_id: str | None) -> bool:
        return team_id == self.team_id or (bool(enterprise_id) and enterprise_id == self.enterprise_id)


class _SlackUser(Flattened):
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


_USER, _GROUP_MEMBERS = one_field(_SlackUser, "user"), one_field(frozenset[str], "users")
_PROFILE = one_field(dict[str, object], "profile")


class Workspace:
    """The one that the bot token belongs to. It can serve as the directory, with its user groups as the groups."""

    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        if settings.bot_token is None:
            raise Refusal("Set SLACK_BOT_TOKEN: Proviso cannot ask Slack anything without it.")
        self._api = WebApi(settings.slack_api_url, settings.bot_token)
        self._installation: Installation | None = None
        self._by_id = remembered(self._read_by_id, cache_seconds)
        self._by_email = remembered(self._read_by_email, cache_seconds)
        self._everyone_in = remembered(self._read_everyone, cache_seconds)
        self._members = remembered(self._read_members, cache_seconds)
        self._fields = remembered(self._read_fields, cache_seconds)

    def installation(self, timeout: float = TIMEOUT_SECONDS) -> Installation:
        if self._installation is None:
            self._installation = self._api.call("auth.test", Installation, timeout)
        return self._installation

    def find(self, profile: Profile) -> Profile | None:
        if profile.slack_id:
            return self._by_id(profile.slack_id)
        return self._by_email(profile.email.lower()) if profile.email else None

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        return [group for group in among if any(entry.slack_id in self._members(each) for each in group.slack_ids)]

    def fields(self, entry: Profile, among: Collection[ProfileField]) -> dict[ProfileField, str]:
        names = {field: field.slack_field for field in among if field.slack_field}
        own = self._fields(entry.slack_id) if names else {}
        return {field: text_at(own, ["fields", name, "value"]) or text_at(own, [name]) for field, name in names.items()}

    def _read_fields(self, account: str) -> dict[str, object]:
        # users.info leaves out the workspace's custom fields.
        return self._api.call("users.profile.get", _PROFILE, user=account).value

    def _read_by_id(self, account: str) -> Profile:
        absent = {"user_not_found", "user_not_visible"}
        user = self._api.find("users.info", _USER, absent, user=account, include_locale=True)
        return user.profile(self.installation()) if user else Profile("outsider", slack_id=account)

    def _read_by_email(self, email: str) -> Profile | None:
        user = self._api.find("users.lookupByEmail", _USER, {"users_not_found"}, email=email)
        return user.profile(self.installation()) if user else None

    def _read_everyone(self, team_id: str) -> dict[str, Profile]:
        users = self._api.members("users.list", MemberPage[_SlackUser], team_id=team_id)
        return {user.id: user.profile(self.installation()) for user in users}

    def _read_members(self, group: str) -> frozenset[str]:
        absent = {"no_such_subteam"}
        found = self._api.find("usergroups.users.list", _GROUP_MEMBERS, absent, usergroup=group, include_disabled=False)
        if found is None:
            # That is an answer, not an outage: one disabled group must not lock everybody out.
            log.warning("groups.csv names the Slack user group %s, which is disabled or does not exist", group)
        return found or frozenset()


class _Channel(BaseModel):
    is_shared: bool = at("channel", "is_ext_shared")
    will_be_shared: bool = at("channel", "is_pending_ext_shared", default=False)
    invited: list[str] = at("channel", "pending_shared", default=[])


class _PostedMessage(BaseModel):
    channel: str = Field(min_length=1)
    ts: str = Field(min_length=1)


class SlackPlatform(Workspace):
    render = staticmethod(blocks.render)

    def profile(self, event: Event) -> Profile:
        return self._by_id(event.account)

    def members(self, event: Event) -> list[Profile]:
        place = event.address.place
        if SHARED_OUTSIDE in event.route or self._is_open_to_outsiders(place):
            return [Profile("outsider")]
        listed = self._api.members("conversations.members", MemberPage[str], channel=place)
        if len(accounts := list(islice(listed, MAX_ROOM_MEMBERS + 1))) > MAX_ROOM_MEMBERS:
            raise DeliveryFailed(f"The Slack channel has more than {MAX_ROOM_MEMBERS} members", is_final=True)
        if not accounts:
            raise DeliveryFailed("Slack lists nobody in the channel, not even the asker", is_final=True)
        known = self._everyone_in(self.installation().team_id) if len(accounts) > _FEW_ACCOUNTS else {}
        # The list lacks those who have just joined, and the other workspaces of a Grid.
        return [known.get(account) or self._by_id(account) for account in accounts]

    @contextmanager
    def working(self, event: Event) -> Iterator[None]:
        self._react("reactions.add", event)
        try:
            yield
        finally:
            self._react("reactions.remove", event)

    def post(self, event: Event, to: ChatAddress, rendered: dict[str, Any]) -> Posted:
        where = {"channel": to.place or event.account} | ({"thread_ts": to.thread} if to.thread else {})
        arguments: dict[str, Any] = rendered | where | _AS_IT_IS
        sent = self._api.call("chat.postMessage", _PostedMessage, **arguments)
        return Posted(sent.channel, sent.ts)

    def _is_open_to_outsiders(self, place: str) -> bool:
        channel = self._api.call("conversations.info", _Channel, channel=place)
        return channel.is_shared or channel.will_be_shared or bool(channel.invited)

    def _react(self, method: str, event: Event) -> None:
        # In a room, how long the reaction stays would tell others something about the answer.
        if event.setting != "private" or not event.message:
            return
        reaction = {"channel": event.address.place, "timestamp": event.message, "name": "eyes"}
        try:
            self._api.call(method, SlackReply, _REACTION_SECONDS, **reaction)
        except DeliveryFailed as failure:
            log.info("The sign of work in progress was not changed: %s", failure)
