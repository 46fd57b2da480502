import pytest

from agent.domain.chat_events import ChatAddress
from connectors.slack.payloads import as_typed, read_event
from connectors.slack.platform import Installation
from tests.support.slack import BOT, MIA, TEAM, FakeSlack, Post, direct
from tests.support.slack_people import click, command, envelope, mention, message

HOME = Installation(team_id=TEAM, user_id=BOT)
BUTTON = {"type": "button", "action_id": "a", "text": {"type": "plain_text", "text": "Yes"}, "value": "v"}


@pytest.fixture
def slack():
    fake = FakeSlack()
    fake.url = ""
    return fake


def with_button(channel, thread=None):
    return Post(channel, thread, "5.5", [{"type": "actions", "elements": [BUTTON]}], {})


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        (f"<@{BOT}>: a &lt; b &amp;&amp; c &amp;lt; d &copy;", "a < b && c &lt; d &copy;"),
        (f"Hi <@{BOT}|proviso> may <@U1|ann> ask <@U2> in <#C1|desk>?", "Hi may @ann ask @U2 in #desk?"),
        ("<http://tardoc.ch|tardoc.ch> <https://a.ch/?b=1&amp;c=:x:>", "tardoc.ch https://a.ch/?b=1&c=:x:"),
        ("<mailto:a@b.ch|a@b.ch> <tel:00.0010|00.0010>", "a@b.ch 00.0010"),
        ("<!here> <!subteam^S1|@desk> &lt;@U1&gt;", "@here @desk <@U1>"),
        ("danke:pray: :+1::skin-tone-3: :our_logo:", "danke🙏 👍 :our_logo:"),
        ("1:100:5 at 12:30:45", "1:100:5 at 12:30:45"),
    ],
)
def test_markup_becomes_what_was_typed(sent, typed):
    assert as_typed(sent, BOT) == typed


def test_where_each_kind_of_event_belongs(slack):
    def placed(payload):
        event = read_event(payload, HOME)
        return event.setting, event.address

    assert placed(message(slack, MIA, "a", subtype="file_share")) == ("private", ChatAddress(place=direct(MIA)))
    assert placed(mention(slack, MIA, "C1", "a", thread_ts="1.1")) == ("room", ChatAddress(place="C1", thread="1.1"))
    assert placed(command(slack, MIA, "C1", "a")) == ("aside", ChatAddress(place="C1"))
    assert placed(command(slack, MIA, "D0COLLEAGUE", "a")) == ("private", ChatAddress())
    assert placed(click(slack, MIA, with_button("C1", "1.1"), "Yes")) == (
        "aside",
        ChatAddress(place="C1", thread="1.1"),
    )
    assert placed(click(slack, MIA, with_button("D1", "5.5"), "Yes")) == ("private", ChatAddress(place="D1"))


def test_a_click_keeps_its_id_and_the_next_has_another(slack):
    first, second = (click(slack, MIA, with_button("D1"), "Yes") for _ in range(2))
    assert read_event(first, HOME).id == read_event(first, HOME).id != read_event(second, HOME).id


def test_what_is_not_for_proviso_is_ignored(slack):
    clicked = click(slack, MIA, with_button("D1"), "Yes")
    ignored = [
        message(slack, MIA, "a", bot_id="B1"),
        message(slack, BOT, "a"),
        message(slack, MIA, "a", channel="C1", channel_type="channel"),
        envelope({"type": "message", "subtype": "message_changed", "channel_type": "im", "message": {"text": "a"}}),
        envelope({"type": "user_change", "user": {"id": MIA}}),
        message(slack, MIA, "a") | {"authorizations": [{"team_id": "T0OTHER"}]},
        message(slack, MIA, "a") | {"authorizations": [], "team_id": "T0OTHER"},
        command(slack, MIA, "C1", "a") | {"team_id": "T0OTHER"},
        clicked | {"team": {"id": "T0OTHER"}},
        clicked | {"container": clicked["container"] | {"type": "message_attachment"}},
        {"type": "app_rate_limited"},
    ]
    assert [read_event(payload, HOME) for payload in ignored] == [None] * len(ignored)
