"""The Entra ID directory."""

import pytest

from agent.access.identity import Identities, Profile
from agent.domain.people import Group
from agent.errors import DeliveryFailed, Refusal, UnknownPerson
from connectors.teams.entra import EntraDirectory
from connectors.teams.settings import TeamsSettings
from tests.support.folders import BOARD as MINUTES
from tests.support.folders import library
from tests.support.teams import User, error
from tests.support.workshop import workshop

SOMEONE = "0b1ec700-0000-4000-8000-000000000001"
FINANCE, BOARD = Group(name="finance", entra_ids=("f1", "f2")), Group(name="board", entra_ids=("b1",))


@pytest.fixture
def directory(microsoft):
    return EntraDirectory(microsoft.settings(), cache_seconds=0)


@pytest.fixture
def mia(microsoft):
    return microsoft.users["mia"]


def entry(user):
    return Profile(teams_id=user.object_id)


def test_a_person_is_found_by_id_or_else_by_address(directory, mia):
    mia.graph["preferredLanguage"] = "fr-CH"
    found = Profile(email=mia.email, name="mia", language="fr", teams_id=mia.object_id)
    assert directory.find(Profile(teams_id=mia.object_id.upper(), email="tom.wyss@example.org")) == found
    assert directory.find(Profile(email="Mia.Steiner@example.org")) == found
    assert directory.find(Profile(teams_id=SOMEONE, email=mia.email)) is None
    assert directory.find(Profile(teams_id=mia.principal_name)) is None
    assert directory.find(Profile()) is None


def test_the_principal_name_is_the_address_only_of_someone_without_a_mailbox(microsoft, directory, mia):
    porter = microsoft.add(User("porter", SOMEONE))
    assert directory.find(Profile(email=porter.principal_name)).teams_id == SOMEONE
    assert directory.find(Profile(email=mia.principal_name)) is None


def test_an_address_is_only_text(microsoft, directory):
    user = microsoft.add(User("sean", SOMEONE, "o'neil+a&b#c@example.org"))
    assert directory.find(Profile(email=user.email)).teams_id == SOMEONE
    assert directory.find(Profile(email="x' or mail eq 'mia.steiner@example.org")) is None


def test_an_address_that_two_accounts_have_is_nobodys(microsoft, directory, mia):
    microsoft.add(User("twin", SOMEONE, mia.email))
    assert directory.find(Profile(email=mia.email)) is None


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"accountEnabled": False}, "deactivated"),
        ({"userType": "Guest"}, "outsider"),
        ({"userType": None}, "outsider"),
        ({"userPrincipalName": "mia_elsewhere.example#EXT#@example.org"}, "outsider"),
    ],
)
def test_only_an_enabled_member_is_a_member(directory, mia, fields, status):
    mia.graph = fields
    assert directory.find(entry(mia)).status == status


def test_groups_are_nested_and_read_past_full_and_empty_pages(microsoft, directory, mia):
    mia.groups = [f"other-{number}" for number in range(1200)]
    microsoft.parent_groups["other-7"] = ["F2"]
    role = {"@odata.type": "#microsoft.graph.directoryRole", "id": "b1"}
    link = {"@odata.nextLink": f"{microsoft.memberships_url(mia)}?$top=999"}
    microsoft.faults["memberships"] += [(200, {"value": value, **link}, {}) for value in ([role], [])]
    assert directory.groups(entry(mia), [FINANCE, BOARD]) == [FINANCE]


def test_the_token_does_not_follow_a_link_to_another_origin(microsoft, directory, mia, receiver):
    microsoft.faults["memberships"].append((200, {"value": [], "@odata.nextLink": f"{receiver.url}/graph/"}, {}))
    with pytest.raises(DeliveryFailed, match="another host"):
        directory.groups(entry(mia), [FINANCE])


def test_a_failure_is_neither_an_old_answer_nor_an_empty_one(microsoft, directory, mia):
    mia.groups = ["f1"]
    reads = {
        "user": lambda: directory.find(entry(mia)),
        "users": lambda: directory.find(Profile(email=mia.email)),
        "memberships": lambda: directory.groups(entry(mia), [FINANCE]),
    }
    for route, read in reads.items():
        for fault in (error(503, "Down"), error(403, "Denied"), error(404, "NoSuchPath"), (200, {}, {})):
            assert read()
            microsoft.faults[route].append(fault)
            with pytest.raises(DeliveryFailed):
                read()
    mia.graph["accountEnabled"] = None
    with pytest.raises(DeliveryFailed):
        directory.find(entry(mia))


def test_answers_are_kept_for_the_cache_time(microsoft, mia):
    directory = EntraDirectory(microsoft.settings(), cache_seconds=60)
    mia.groups = ["f1", "b1"]
    for group in (FINANCE, BOARD):
        assert directory.groups(directory.find(entry(mia)), [group]) == [group]
    assert [call.name for call in microsoft.calls] == ["token", "user", "memberships"]


def test_the_directory_needs_the_app_registration():
    with pytest.raises(Refusal, match="PROVISO_TEAMS_APP_ID"):
        EntraDirectory(TeamsSettings(), cache_seconds=60)


def test_the_ids_in_people_csv_outrank_an_address(new_site, microsoft, directory, mia):
    tom, folder = microsoft.users["tom"], library()
    folder.files["people.csv"] = f"email,slack_id,teams_id\n{mia.email},U1,{mia.object_id}\n{tom.email},,{SOMEONE}\n"
    folder.files["groups.csv"] = "group,entra_id\nboard,b1\n"
    identities = Identities(new_site(folder).runtime.database, directory)
    assert identities.resolve(Profile(slack_id="U1", email=tom.email)).email == mia.email
    assert not any(tom.object_id in str(call) for call in microsoft.calls)
    # The address has gone to a new employee, who must not inherit the row.
    with pytest.raises(UnknownPerson):
        identities.by_email(tom.email)


def test_a_command_s_viewer_has_the_directory_s_groups_and_standing(new_site, microsoft, mia, monkeypatch):
    folder = library()
    folder.entity("act.buy", "Action", "Buy maps", source=MINUTES)
    folder.files["groups.csv"] = "group,entra_id\nboard,b1\n"
    folder.files["people.csv"] = f"email\n{mia.email}\n"
    site, mia.groups = new_site(folder), ["b1"]
    for name, value in (microsoft.variables | {"PROVISO_DIRECTORY": "entra"}).items():
        monkeypatch.setenv(name, value)
    assert "act.buy" in site.command("export", "--as", mia.email).stdout
    mia.graph["accountEnabled"] = False
    assert [site.command(each, "--as", mia.email).returncode for each in ("export", "check")] == [2, 2]


def test_fields_give_what_people_csv_does_not(new_site, microsoft, directory, mia, monkeypatch, caplog):
    monkeypatch.setenv("PROVISO_TIME_ZONE", "Europe/Berlin")
    tom, folder = microsoft.users["tom"], workshop()
    folder.files["people.csv"] = f"email,scopes,hired\n{tom.email},site.basel,2001-02-03\n"
    folder.files["profiles.csv"] = """gives,value,entra_field
        site.berlin,Berlin|Berlin Mitte,officeLocation
        contract.fixed,F,onPremisesExtensionAttributes.extensionAttribute1
        hired,,employeeHireDate"""
    fields = {"officeLocation": "berlin mitte", "employeeHireDate": "2021-02-28T23:00:00Z"}
    mia.graph |= fields | {"onPremisesExtensionAttributes": None}
    tom.graph |= fields | {"onPremisesExtensionAttributes": {"extensionAttribute1": "F"}}
    identities = Identities(new_site(folder).runtime.database, directory)

    def profile(user):
        person = identities.by_email(user.email)
        return person.scopes, dict(person.profile)

    assert profile(mia) == (("site.berlin",), {"hired": "2021-03-01"})
    assert profile(tom) == (("site.basel", "contract.fixed"), {"hired": "2001-02-03"})
    microsoft.faults["user"].append(error(503, "Down"))
    assert profile(mia) == ((), {}) and "count as unknown" in caplog.text
