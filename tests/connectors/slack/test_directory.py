import pytest

from agent.access.identity import Identities, Profile
from agent.domain.people import Group
from agent.errors import DeliveryFailed, Refusal
from connectors.slack.platform import Workspace
from tests.support.slack import MIA, TOM
from tests.support.workshop import workshop

HR, BOARD = Group(name="hr", slack_ids=("S1", "S2")), Group(name="board", slack_ids=("S3",))
TOMS = Profile(slack_id=TOM)


def test_an_entry_is_found_by_its_id_before_its_email(slack):
    directory = Workspace(slack.settings(), 60)
    assert directory.find(Profile(email="Mia.Steiner@example.org")).slack_id == MIA
    assert directory.find(Profile(email="mia.steiner@example.org", slack_id=TOM)).email == "tom.wyss@example.org"
    assert directory.find(Profile(email="mia.steiner@example.org", slack_id="U0GONE")).status == "outsider"
    assert directory.find(Profile(email="nobody@example.org")) is None
    assert directory.find(Profile()) is None


def test_disabled_and_deleted_user_groups_have_no_members(slack, caplog):
    slack.user_groups = {"S2": [TOM], "S3": [TOM]}
    slack.disabled_groups = {"S3"}
    directory = Workspace(slack.settings(), 60)

    assert directory.groups(TOMS, [HR, BOARD, Group(name="unmapped")]) == [HR]
    assert directory.groups(Profile(slack_id=MIA), [HR, BOARD]) == []
    assert slack.calls.count("usergroups.users.list") == 3
    assert "user group S1" in caplog.text


@pytest.mark.parametrize("failure", [{"status": 500}, {"error": "missing_scope"}, {"error": "plan_upgrade_required"}])
def test_an_expired_answer_is_not_used_when_slack_fails(slack, failure):
    slack.user_groups = {"S3": [TOM]}
    directory = Workspace(slack.settings(), 0)
    asks = {
        "users.info": lambda: directory.find(TOMS),
        "users.lookupByEmail": lambda: directory.find(Profile(email="tom.wyss@example.org")),
        "usergroups.users.list": lambda: directory.groups(TOMS, [BOARD]),
    }
    for method, ask in asks.items():
        assert ask()
        slack.fail(method, **failure)
        with pytest.raises(DeliveryFailed):
            ask()


def test_the_directory_needs_the_bot_token(slack):
    with pytest.raises(Refusal, match="SLACK_BOT_TOKEN"):
        Workspace(slack.settings(SLACK_BOT_TOKEN=None), 60)


def test_profile_fields_give_scopes_and_quantities_or_are_unknown(new_site, slack, caplog):
    folder = workshop()
    folder.files["profiles.csv"] = "gives,value,slack_field\nsite.berlin,Berlin,Xf01\nhired,,Xf02\n"
    slack.custom_fields[TOM] = {"Xf01": "Berlin", "Xf02": "2022-04-11"}
    site = new_site(folder)
    identities = Identities(site.runtime.database, Workspace(slack.settings(), 0))

    def profile(account):
        person = identities.resolve(Profile(slack_id=account))
        return person.scopes, dict(person.profile)

    assert (profile(TOM), profile(MIA)) == ((("site.berlin",), {"hired": "2022-04-11"}), ((), {}))
    site.command("vocabulary", "link", "site.basel", "everyone")
    assert profile(MIA) == (("site.basel",), {})
    slack.fail("users.profile.get", error="missing_scope")
    assert profile(TOM) == ((), {}) and "missing_scope" in caplog.text
    slack.custom_fields[TOM]["Xf02"] = "04/11/2022"
    assert profile(TOM) == (("site.berlin",), {}) and "04/11" not in caplog.text
