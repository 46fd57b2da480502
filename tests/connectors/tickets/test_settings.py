import re
from pathlib import Path

import pytest

from agent.errors import Refusal
from agent.settings import Settings
from connectors.tickets.callbacks import router
from connectors.tickets.desks import configured_desk
from connectors.tickets.jira import JiraSettings
from connectors.tickets.servicenow import ServiceNowSettings


def test_without_settings_there_is_no_desk_and_no_callback():
    assert configured_desk(Settings()) is None
    assert router(None, Settings(), None).routes == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"jira_url": "https://desk.example.org"}, "PROVISO_JIRA_URL needs .*PROVISO_JIRA_REQUEST_TYPE_ID"),
        ({"servicenow_url": "https://desk.example.org"}, "needs PROVISO_SERVICENOW_USER, PROVISO_SERVICENOW_PASSWORD"),
        ({"jira_url": "http://desk.example.org"}, "must begin with https"),
        ({"servicenow_url": "https://me:hush@desk.example.org"}, "without a login"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(Refusal, match=message):
        configured_desk(Settings(**settings))


def test_the_manual_names_exactly_the_settings_of_jira_and_servicenow():
    page = (Path(__file__).parents[3] / "docs/tickets.md").read_text(encoding="utf-8")
    fields = {"jira_url", "servicenow_url", *JiraSettings.model_fields, *ServiceNowSettings.model_fields}
    assert set(re.findall(r"`PROVISO_((?:JIRA|SERVICENOW)_\w+)`", page)) == {name.upper() for name in fields}
