import pytest

from connectors.slack.platform import SlackPlatform
from tests.support.slack import FakeSlack


@pytest.fixture(autouse=True)
def no_real_slack(monkeypatch):
    for name in ("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET", "SLACK_APP_TOKEN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def platform(slack):
    return SlackPlatform(slack.settings(), 60)
