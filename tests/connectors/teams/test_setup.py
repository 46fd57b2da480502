"""The settings and the app package."""

import io
import json
import os
import re
import struct
import zipfile
from pathlib import Path
from unittest import mock

import pytest

from agent.errors import Refusal
from connectors.teams.manifest import package
from connectors.teams.settings import TeamsSettings
from tests.support.teams import APP_ID, PASSWORD, TENANT

ROOT = Path(__file__).parents[3]
COMPLETE = {"APP_ID": APP_ID, "APP_PASSWORD": PASSWORD, "TENANTS": TENANT}


def settings(given):
    with mock.patch.dict(os.environ, {f"PROVISO_TEAMS_{name}": value for name, value in given.items()}):
        return TeamsSettings.from_environment()


def test_teams_is_on_with_an_app_and_off_without_any_setting():
    assert settings(COMPLETE | {"TENANTS": TENANT.upper()}).teams_tenants == (TENANT,)
    assert settings(COMPLETE).is_on
    assert not settings({}).is_on


@pytest.mark.parametrize(
    ("given", "named"),
    [
        (COMPLETE | {"APP_ID": ""}, "APP_ID"),
        (COMPLETE | {"APP_ID": " "}, "APP_ID"),
        ({"APP_ID": " "}, "APP_ID"),
        ({"ISSUER": "https://api.botframework.us"}, "APP_ID"),
        (COMPLETE | {"APP_PASSWORD": " "}, "APP_PASSWORD"),
        (COMPLETE | {"TENANTS": ","}, "TENANTS"),
        (COMPLETE | {"TENANTS": "example.org"}, "TENANTS"),
        (COMPLETE | {"LOGIN_URL": "http://login.example.org"}, "LOGIN_URL"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, named):
    with pytest.raises(Refusal, match=f"PROVISO_TEAMS_{named}") as raised:
        settings(given)
    assert PASSWORD not in str(raised.value)


def test_every_setting_is_documented():
    page = (ROOT / "docs/teams.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`PROVISO_(TEAMS_\w+)`", page)) == {name.upper() for name in TeamsSettings.model_fields}


def test_the_package_has_a_manifest_and_its_icons():
    archive = zipfile.ZipFile(io.BytesIO(package(APP_ID.upper(), "https://proviso.example.org:8443/bot/")))
    manifest = json.loads(archive.read("manifest.json"))
    (bot,) = manifest["bots"]
    assert (manifest["id"], bot["botId"], bot["scopes"]) == (APP_ID, APP_ID, ["personal", "team", "groupChat"])
    assert manifest["validDomains"] == ["proviso.example.org"]
    assert manifest["developer"]["websiteUrl"] == "https://proviso.example.org:8443/bot"
    assert len(manifest["description"]["short"]) <= 80
    for icon, side in (("color", 192), ("outline", 32)):
        image = archive.read(manifest["icons"][icon])
        assert struct.unpack(">x3s12xII", image[:24]) == (b"PNG", side, side)


@pytest.mark.parametrize(
    ("app_id", "url"),
    [
        ("", "https://example.org"),
        ("proviso", "https://example.org"),
        (APP_ID, "http://example.org"),
        (APP_ID, "example.org"),
        (APP_ID, "https://ann:secret@example.org"),
        (APP_ID, "https://example.org/?a=1"),
    ],
)
def test_a_package_that_cannot_work_is_refused(app_id, url):
    with pytest.raises(Refusal):
        package(app_id, url)


def test_only_one_module_uses_the_archived_sdk():
    sources = [path for package in ("agent", "connectors") for path in (ROOT / package).rglob("*.py")]
    importing = re.compile(r"^\s*(from|import) bot(builder|framework)", re.MULTILINE)
    assert [path.name for path in sources if importing.search(path.read_text(encoding="utf-8"))] == [
        "authentication.py"
    ]
