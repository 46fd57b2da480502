"""The endpoint while the services behind it change or fail."""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from agent.errors import Refusal, Unavailable
from connectors.teams import authentication
from connectors.teams.front_end import TeamsFrontEnd
from connectors.teams.platform import TeamsPlatform
from tests.support.teams import error
from tests.support.teams_activities import deliver, message, token


@contextmanager
def endpoint(microsoft, accept=lambda event: None, **changes):
    settings = microsoft.settings(**changes)
    front_end = TeamsFrontEnd(
        settings, SimpleNamespace(accept=mock.AsyncMock(side_effect=accept)), TeamsPlatform(settings, 60)
    )
    app = FastAPI(lifespan=lambda app: front_end.running())
    app.include_router(front_end.router)
    with TestClient(app) as client:
        yield SimpleNamespace(
            status=lambda key_id="first": (
                deliver(client, microsoft, message(microsoft, "mia", "Hallo"), token(microsoft, key_id)).status_code
            ),
            is_ready=lambda: client.portal.call(front_end.is_ready),
        )


def test_a_new_key_is_fetched_but_unknown_keys_cause_no_flood(microsoft):
    with endpoint(microsoft) as teams:
        assert teams.status() == 200
        microsoft.keys["second"] = ["msteams"]
        assert teams.status("second") == 200
        assert [teams.status("unknown") for _ in range(3)] == [401] * 3
    assert len(microsoft.called("keys")) == 2


def test_a_withdrawn_key_stops_working(microsoft):
    with mock.patch.object(authentication, "_KEEP_SECONDS", 0), endpoint(microsoft) as teams:
        assert teams.status() == 200
        microsoft.keys = {"second": ["msteams"]}
        assert teams.status() == 401


def test_a_failing_key_server_is_not_the_senders_fault(microsoft):
    with endpoint(microsoft) as teams:
        microsoft.faults["metadata"] += [error(503, "Down"), error(404, "Gone")]
        microsoft.faults["keys"] += [(200, {}, {}), (200, {"keys": []}, {})]
        assert not teams.is_ready()
        assert [teams.status() for _ in range(4)] == [503, 503, 503, 200]
        microsoft.keys["second"] = ["msteams"]
        microsoft.faults["keys"].append(error(500, "Down"))
        assert [teams.status(key_id) for key_id in ("second", "first", "second")] == [503, 200, 200]
        assert teams.is_ready()


def test_what_cannot_be_stored_is_not_acknowledged(microsoft):
    with endpoint(microsoft, mock.Mock(side_effect=Unavailable("Postgres is down"))) as teams:
        assert teams.status() == 503


def test_a_wrong_password_stops_the_start_but_an_outage_does_not(microsoft):
    with pytest.raises(Refusal, match="PROVISO_TEAMS_APP_PASSWORD"), endpoint(microsoft, teams_app_password="wrong"):
        pass
    microsoft.faults["token"].append(error(503, "Down"))
    with endpoint(microsoft) as teams:
        assert teams.status() == 200
