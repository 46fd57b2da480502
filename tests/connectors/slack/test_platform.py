import pytest
from pydantic import ValidationError

from agent.chat.platform import MAX_ROOM_MEMBERS, ChatMessage, Posted
from agent.domain.chat_events import ChatAddress, Event, Said
from agent.errors import DeliveryFailed
from connectors.slack.platform import SlackPlatform
from connectors.slack.web_api import MemberPage
from tests.support.slack import MIA, TOM, direct


def event(account=MIA, place="C1", setting="room"):
    where = {"address": ChatAddress(place=place), "message": "1.1", "setting": setting}
    return Event(id="1", platform="slack", account=account, body=Said(text="?"), **where)


def say(platform, place=""):
    return platform.post(event(), ChatAddress(place=place), platform.render(ChatMessage("Hello"))[0])


@pytest.mark.parametrize("path", ["/api", "/api/"])
def test_the_empty_place_is_the_private_chat(slack, path):
    posted = say(SlackPlatform(slack.settings(slack_api_url=slack.url + path), 60))

    (post,) = slack.posts
    assert posted == Posted(direct(MIA), post.ts)
    as_it_is = {"unfurl_links": "false", "unfurl_media": "false", "mrkdwn": "false", "parse": "none", "text": "Hello"}
    assert as_it_is.items() <= post.arguments.items()


@pytest.mark.parametrize(
    ("reply", "retry_after", "is_final"),
    [
        ((429, {"retry-after": "30"}, {"ok": False, "error": "ratelimited"}), 30, False),
        ((503, {}, "Try later"), None, False),
        ((None, {}, "The connection breaks"), None, False),
        ((200, {}, "A proxy's page"), None, False),
        ((200, {}, {"ok": False, "error": "internal_error"}), None, False),
        ((200, {}, {"ok": False, "error": "is_archived"}), None, True),
        ((200, {}, {"ok": True}), None, True),
    ],
)
def test_a_failed_post_is_tried_once_and_says_whether_to_try_again(slack, platform, reply, retry_after, is_final):
    slack.replies["chat.postMessage"].append(reply)
    with pytest.raises(DeliveryFailed) as failure:
        say(platform)
    assert (failure.value.retry_after, failure.value.is_final) == (retry_after, is_final)
    assert slack.calls == ["chat.postMessage"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, "member"),
        ({"is_restricted": True}, "outsider"),
        ({"is_ultra_restricted": True}, "outsider"),
        ({"team_id": "T0OTHER", "is_stranger": False}, "outsider"),
        ({"team_id": None}, "outsider"),
        ({"team_id": "T0OTHER", "enterprise_user": {"enterprise_id": "E0OTHER"}}, "outsider"),
        ({"team_id": "T0SISTER", "enterprise_user": {"enterprise_id": "E0OURS"}}, "member"),
        ({"deleted": True}, "deactivated"),
        ({"is_bot": True}, "bot"),
    ],
)
def test_status(slack, platform, fields, status):
    slack.enterprise = "E0OURS"
    slack.add_user("U1", "ann@example.org", locale="fr-FR", **fields)
    profile = platform.profile(event("U1"))
    assert (profile.status, profile.email, profile.language) == (status, "ann@example.org", "fr")


def test_outside_a_grid_another_team_or_an_unknown_account_is_an_outsider(slack, platform):
    slack.add_user("U1", "ann@example.org", team_id="T0OTHER")
    assert {platform.profile(event(account)).status for account in ("U1", "U0UNKNOWN")} == {"outsider"}


def test_a_room_is_read_fresh_and_its_profiles_from_the_cache(slack, platform):
    slack.add_channel("C1", MIA)
    assert [each.status for each in platform.members(event())] == ["bot", "member"]
    slack.add_user("U0GUEST", is_restricted=True)
    slack.add_channel("C1", MIA, "U0GUEST")
    assert [each.status for each in platform.members(event())] == ["bot", "member", "outsider"]
    assert slack.calls.count("users.info") == 3


def test_a_large_room_is_read_from_the_list_of_users(slack, platform):
    accounts = [f"U{number}" for number in range(50)]
    for account in accounts:
        slack.add_user(account, is_restricted=account == "U49")
    slack.add_user("U0VISITOR", team_id="T0OTHER")
    slack.add_channel("C1", *accounts, "U0VISITOR")

    members = platform.members(event())

    assert len(members) == 52
    assert [each.slack_id for each in members if each.status == "outsider"] == ["U49", "U0VISITOR"]
    assert slack.calls.count("users.info") == 1


@pytest.mark.parametrize(
    "fields", [{"is_ext_shared": True}, {"is_pending_ext_shared": True}, {"pending_shared": ["T1"]}]
)
def test_a_shared_channel_has_an_outsider_before_one_joins(slack, platform, fields):
    slack.add_channel("C1", MIA, TOM, **fields)
    assert [each.status for each in platform.members(event())] == ["outsider"]


@pytest.mark.parametrize(
    ("method", "body"),
    [
        ("conversations.info", {"ok": True, "channel": {"id": "C1"}}),
        ("conversations.info", {"ok": False, "error": "channel_not_found"}),
        ("conversations.members", {"ok": True}),
        ("conversations.members", {"ok": True, "members": []}),
        ("conversations.members", {"ok": True, "members": [MIA] * (MAX_ROOM_MEMBERS + 1)}),
        ("users.info", {"ok": True, "user": {}}),
    ],
)
def test_a_room_that_cannot_be_told_fails_for_good(slack, platform, method, body):
    slack.add_channel("C1", MIA)
    slack.replies[method].append((200, {}, body))
    with pytest.raises(DeliveryFailed) as failure:
        platform.members(event())
    assert failure.value.is_final


def test_the_reaction_shows_in_private_only_and_never_fails(slack, platform):
    private = event(place=direct(MIA), setting="private")
    with pytest.raises(KeyError), platform.working(private):
        assert slack.reactions == {(direct(MIA), "1.1")}
        raise KeyError
    with platform.working(event()):
        assert slack.reactions == set()
    slack.fail("reactions.add", 500)
    with platform.working(private):
        assert slack.reactions == set()


def test_a_malformed_cursor_does_not_end_a_list_of_members():
    with pytest.raises(ValidationError):
        MemberPage[str].model_validate_json('{"members": ["U1"], "response_metadata": [{"next_cursor": "2"}]}')
