"""The calls to the Bot Connector."""

import pytest

from agent.chat.platform import MAX_ROOM_MEMBERS, ChatMessage, Posted
from agent.domain.chat_events import ChatAddress, TicketNews
from agent.errors import DeliveryFailed
from agent.stores.embedded import free_port
from connectors.teams.platform import TeamsPlatform
from tests.support.teams import OTHER_TENANT, User, error
from tests.support.teams_activities import event_of, message

SOMEONE = "0b1ec700-0000-4000-8000-000000000001"


@pytest.fixture
def platform(microsoft):
    return TeamsPlatform(microsoft.settings(), cache_seconds=60)


def said(microsoft, room=None, name="mia"):
    return event_of(message(microsoft, name, "Hallo", room))


def post(platform, event, **address):
    return platform.post(event, ChatAddress(**address), *platform.render(ChatMessage("Hello")))


def failure_of(call, *arguments):
    with pytest.raises(DeliveryFailed) as raised:
        call(*arguments)
    return raised.value


def test_only_a_channel_has_threads(microsoft, platform):
    chat, channel, group = microsoft.users["mia"].chat, microsoft.room("mia"), microsoft.room("mia", ending="thread.v2")
    assert post(platform, said(microsoft, channel), thread="5") == Posted(chat, microsoft.posts[0].id)
    post(platform, said(microsoft, channel), place=channel, thread="5")
    post(platform, said(microsoft, group), place=group, thread="5")
    post(platform, said(microsoft, channel), place=chat, thread="5")
    assert [each.conversation for each in microsoft.posts] == [chat, f"{channel};messageid=5", group, chat]


def test_failures_tell_the_queue_what_to_do(microsoft, platform):
    event = said(microsoft)
    for status in (400, 401, 403, 404, 413, 412, 429, 500, 502, 503, 504):
        microsoft.faults["send"].append(error(status, "Failed", {"retry-after": "7"} if status == 429 else {}))
        failure = failure_of(post, platform, event)
        assert failure.is_final == (status in (400, 401, 403, 404, 413)), status
        assert failure.retry_after == (7 if status == 429 else None)
    assert len(microsoft.called("send")) == 11, "one attempt each"
    event.route["service_url"] = f"http://127.0.0.1:{free_port()}/"
    assert not failure_of(post, platform, event).is_final


def test_a_message_taken_without_an_id_counts_as_posted(microsoft, platform):
    microsoft.faults["send"].append((202, None, {}))
    assert post(platform, said(microsoft)).message == ""


def test_the_token_is_kept_until_it_is_refused_or_about_to_expire(microsoft, platform):
    event = said(microsoft)
    post(platform, event)
    post(platform, event)
    assert len(microsoft.called("token")) == 1
    microsoft.tokens.clear()
    microsoft.token_seconds = 60
    failure_of(post, platform, event)
    post(platform, event)
    post(platform, event)
    assert len(microsoft.called("token")) == 3


def test_typing_is_private_and_never_fails(microsoft, platform):
    microsoft.faults["send"].append(error(500, "ServiceError"))
    for room in (None, None, microsoft.room("mia")):
        with platform.working(said(microsoft, room)):
            pass
    assert microsoft.typing == [microsoft.users["mia"].chat]


@pytest.mark.parametrize(
    "user",
    [
        User("visitor", SOMEONE, "mia.steiner@example.org", role="guest"),
        User("visitor", SOMEONE, "mia.steiner@example.org", tenant=OTHER_TENANT),
        User("visitor", None, role="anonymous"),
        User("visitor", SOMEONE, role="federated"),
        User("visitor_elsewhere.example#EXT#", SOMEONE),
    ],
)
def test_outsiders_are_recognised(microsoft, platform, user):
    room = microsoft.room("mia", microsoft.add(user).name)
    assert platform.profile(said(microsoft, room, user.name)).status == "outsider"
    assert [each.status for each in platform.members(said(microsoft, room))] == ["member", "outsider"]


def test_a_member_who_is_not_the_sender_is_not_taken_for_them(microsoft, platform):
    microsoft.faults["member"].append((200, microsoft.users["reto"].as_member(), {}))
    assert platform.profile(said(microsoft)).status == "outsider"


@pytest.mark.parametrize(("cache_seconds", "then"), [(60, "member"), (0, "outsider")])
def test_a_profile_is_kept_for_the_cache_time(microsoft, cache_seconds, then):
    platform, mia = TeamsPlatform(microsoft.settings(), cache_seconds), microsoft.users["mia"]
    profile = platform.profile(said(microsoft))
    assert (profile.email, profile.teams_id, profile.language) == (mia.email, mia.object_id, "de")
    mia.role = "guest"
    assert platform.profile(said(microsoft)).status == then


def test_news_of_a_ticket_finds_an_asker_who_has_left_the_room(microsoft, platform):
    event = said(microsoft, microsoft.room("tom"))
    assert failure_of(platform.profile, event).is_final
    news = event.model_copy(update={"body": TicketNews(ticket="T-1", trace_id="t", status="resolved")})
    assert platform.profile(news).email == "mia.steiner@example.org"


def test_members_are_read_fresh_to_the_last_page_and_up_to_a_limit(microsoft, platform):
    room = microsoft.room("mia", *["tom"] * (MAX_ROOM_MEMBERS - 2))
    event = said(microsoft, room)
    assert {each.status for each in platform.members(event)} == {"member"}
    microsoft.rooms[room].append(User("visitor", SOMEONE, role="guest"))
    assert platform.members(event)[MAX_ROOM_MEMBERS - 1].status == "outsider"
    microsoft.rooms[room].append(microsoft.users["nora"])
    assert failure_of(platform.members, event).is_final


def test_an_incomplete_roster_is_a_failure(microsoft, platform):
    event, mia = said(microsoft, microsoft.room("mia")), microsoft.users["mia"].as_member()
    for reply in (None, {}, {"members": []}, {"members": [mia, {"id": "29:who"}]}):
        microsoft.faults["members"].append((200, reply, {}))
        assert failure_of(platform.members, event).is_final


def test_a_place_whose_roster_may_hide_readers_has_an_outsider(microsoft, platform):
    shared, channel_meeting = (message(microsoft, "mia", "Hallo", microsoft.room("mia")) for _ in range(2))
    shared["channelData"]["channel"]["type"] = "shared"
    channel_meeting["channelData"]["meeting"] = {"id": "m"}
    meeting = said(microsoft, microsoft.room("mia", prefix="meeting_", ending="thread.v2"))
    pair = said(microsoft, microsoft.room("mia", ending="unq.gbl.spaces"))
    for event in (event_of(shared), event_of(channel_meeting), meeting, pair):
        assert [each.status for each in platform.members(event)] == ["outsider"]
