"""Activities become events."""

import pytest

from agent.chat.platform import Button, ChatMessage
from agent.domain.chat_events import ChatAddress, Clicked, Said
from agent.errors import Refusal
from connectors.teams.cards import render
from tests.support.teams import BOT, TENANT, Post, User
from tests.support.teams_activities import activity, click, event_of, mention, message


def test_each_kind_of_conversation_has_its_address(microsoft):
    mia, channel, group = microsoft.users["mia"], microsoft.room("mia"), microsoft.room("mia", ending="thread.v2")
    personal, in_group, root, reply = (
        event_of(message(microsoft, "mia", "Hallo", room)) for room in (None, group, channel, f"{channel};messageid=7")
    )
    assert (personal.setting, personal.address) == ("private", ChatAddress(place=mia.chat))
    assert (personal.account, personal.language) == (f"{TENANT}:{mia.object_id}", "de")
    assert (in_group.setting, in_group.address) == ("room", ChatAddress(place=group))
    assert (root.setting, root.address) == ("room", ChatAddress(place=channel, thread=root.message))
    assert reply.address == ChatAddress(place=channel, thread="7")


def test_a_personal_chat_that_is_also_a_group_is_not_private(microsoft):
    sent = message(microsoft, "mia", "Hallo", microsoft.room("mia", ending="thread.v2"))
    sent["conversation"]["conversationType"] = "personal"
    assert event_of(sent).setting == "room"


def test_a_malformed_channel_does_not_pass_for_a_standard_one(microsoft):
    sent = message(microsoft, "mia", "Hallo", microsoft.room("mia"))
    sent["channelData"]["channel"] = "shared"
    with pytest.raises(Refusal, match="not an activity"):
        event_of(sent)


def test_ids_and_accounts_do_not_collide(microsoft):
    visitors = [microsoft.add(User(name, None, role="anonymous")) for name in ("one", "two")]
    first, second = (event_of(activity(microsoft, user.name, id="1", text="Hallo")) for user in visitors)
    assert first.id != second.id
    assert first.account != second.account


def test_only_the_mention_of_the_bot_is_removed(microsoft):
    text = "<at>Proviso</at> asks: <at>Proviso</at> may <at>Tom</at> use Proviso?"
    entities = [mention("29:namesake", "Proviso"), mention(BOT, "Proviso"), mention("29:tom", "Tom")]
    event = event_of(activity(microsoft, "mia", microsoft.room("mia"), text=text, entities=entities))
    assert event.body == Said(text="Proviso asks:  may Tom use Proviso?")


@pytest.mark.parametrize(
    ("text_format", "text", "typed"),
    [
        ("plain", "Is a <b and c> 5 &amp; d&nbsp;&lt; 3?\r\n", "Is a <b and c> 5 & d < 3?"),
        ("plain", "See ?a=1&para=2 or &amp;lt;", "See ?a=1&para=2 or &lt;"),
        ("plain", '<quoted messageId="17"/> And under UVG?', "And under UVG?"),
        ("xml", "<p>Is <b>this</b></p><p>&lt;allowed&gt;?</p>", "Is this\n<allowed>?"),
        ("plain", "a\0b\ud83d", "ab?"),
    ],
)
def test_text_is_what_was_typed(microsoft, text_format, text, typed):
    assert event_of(activity(microsoft, "mia", text=text, textFormat=text_format)).body == Said(text=typed)


def test_both_kinds_of_button_give_the_same_click(microsoft):
    post = Post("1", microsoft.users["mia"].chat, *render(ChatMessage("Well?", choices=[Button("Yes", "a:1")])))
    (button,) = post.buttons
    for action in (button, button["fallback"]):
        assert event_of(click(microsoft, "mia", post, action)).body == Clicked(value="a:1")


def test_only_a_personal_installation_is_greeted(microsoft):
    installed = {"type": "installationUpdate", "action": "add"}
    assert event_of(activity(microsoft, "mia", **installed)).body == Said(text="")
    assert event_of(activity(microsoft, "mia", microsoft.room("mia"), **installed)) is None
    assert event_of(activity(microsoft, "mia", **installed | {"action": "remove"})) is None


def test_what_is_not_a_persons_word_to_the_bot_is_no_event(microsoft):
    assert event_of(activity(microsoft, "mia", microsoft.room("mia"), text="Lunch, anyone?")) is None
    assert event_of(message(microsoft, "mia", "Hallo") | {"from": {"id": "28:another-bot"}}) is None
