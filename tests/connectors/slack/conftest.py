import pytest

from connectors.slack.platform import SlackPlatform
from tests.support.slack import FakeSlack


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def platform(slack):
    return SlackPlatform(slack.settings(), 60)
