"""Slack as the directory: its accounts are the people, and its user groups their groups."""

import logging
from collections.abc import Collection

from pydantic import BaseModel

from agent.access.identity import Profile
from agent.domain.people import Group
from connectors.caching import remembered
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import SlackRefused
from connectors.slack.workspace import Workspace

log = logging.getLogger("proviso.slack")


class _UserGroup(BaseModel):
    users: frozenset[str]


class SlackDirectory:
    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        self._workspace = Workspace(settings, cache_seconds)
        self._members = remembered(self._read_members, cache_seconds)

    def find(self, profile: Profile) -> Profile | None:
        if profile.slack_id:
            return self._workspace.by_id(profile.slack_id)
        return self._workspace.by_email(profile.email.lower()) if profile.email else None

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        return [group for group in among if any(entry.slack_id in self._members(each) for each in group.slack_ids)]

    def _read_members(self, user_group: str) -> frozenset[str]:
        try:
            return self._workspace.api.call(
                "usergroups.users.list", _UserGroup, usergroup=user_group, include_disabled=False
            ).users
        except SlackRefused as refusal:
            if refusal.code != "no_such_subteam":
                raise
        # That is an answer, not an outage: one disabled group must not lock everybody out.
        log.warning("groups.csv names the Slack user group %s, which is disabled or does not exist", user_group)
        return frozenset()
