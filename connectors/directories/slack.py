"""Slack as the directory: its accounts are the people, and its user groups their groups."""

import logging
from collections.abc import Collection

from agent.access.identity import Profile
from agent.domain.people import Group
from connectors.caching import remembered
from connectors.http import one_field
from connectors.slack.settings import SlackSettings
from connectors.slack.workspace import Workspace

_USERS = one_field(frozenset[str], "users")

log = logging.getLogger("proviso.slack")


class SlackDirectory(Workspace):
    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        super().__init__(settings, cache_seconds)
        self._members = remembered(self._read_members, cache_seconds)

    def find(self, profile: Profile) -> Profile | None:
        if profile.slack_id:
            return self.by_id(profile.slack_id)
        return self.by_email(profile.email.lower()) if profile.email else None

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        return [group for group in among if any(entry.slack_id in self._members(each) for each in group.slack_ids)]

    def _read_members(self, group: str) -> frozenset[str]:
        absent = {"no_such_subteam"}
        found = self.api.find("usergroups.users.list", _USERS, absent, usergroup=group, include_disabled=False)
        if found is None:
            # That is an answer, not an outage: one disabled group must not lock everybody out.
            log.warning("groups.csv names the Slack user group %s, which is disabled or does not exist", group)
        return found or frozenset()
