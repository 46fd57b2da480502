"""Signing in and out, and who gets through to what."""

import os
from unittest import mock

import httpx
import pytest
from fastapi.openapi.utils import get_openapi

from agent.errors import Refusal
from connectors.console.app import create_console
from connectors.console.settings import ConsoleSettings
from tests.support.console import ORIGIN, Visitor, new_link, parsed, replica, text
from tests.support.oidc import IdentityProvider, new_key

ROLES = {"auditor", "reviewer", "desk"}
# Written out here, so that a new section has to be thought about twice.
OPEN_TO = {"knowledge": ROLES, "overview": ROLES}
OPEN_TO |= dict.fromkeys(("", "sign-out", "ask", "documents"), ROLES | {"employee"})
OPEN_TO |= {"traces": {"auditor"}, "review": {"reviewer"}, "desk": {"desk"}}
OPEN_TO |= {"rules": {"reviewer"}}
OPEN_TO |= {"vocabulary": {"reviewer"}}
PUBLIC = {"/sign-in", "/sign-in/link"}


@pytest.fixture(scope="module")
def routes(house):
    app = create_console(house.assistant, ConsoleSettings())
    paths = get_openapi(title="console", version="1", routes=app.routes)["paths"]
    found = [(method.upper(), path) for path, methods in paths.items() for method in methods if path not in PUBLIC]
    assert {path.split("/")[1] for _, path in found} == OPEN_TO.keys()
    return found


@pytest.fixture(scope="module")
def provider():
    with IdentityProvider() as fake:
        yield fake


@pytest.fixture(scope="module")
def replicas(house, provider):
    return [replica(house, **provider.variables(ORIGIN)) for _ in range(2)]


def moved(visitor, app):
    other = Visitor(app)
    other.cookies = visitor.cookies
    return other


def come_back(visitor, wanted=""):
    """The address that the provider sends the browser back to."""
    at_provider = visitor.get("/console/sign-in/start", params={"next": wanted}).headers["location"]
    return httpx.get(at_provider).headers["location"]


def is_signed_in(visitor):
    return visitor.get("/console/ask").status_code == 200


def last_events(house, count):
    return [row["outcome"] for row in house.sql("SELECT outcome FROM audit_records ORDER BY sequence")[-count:]]


def test_every_route_refuses_the_signed_out(app, routes):
    for cookies in ({}, {"proviso_session": "made-up"}):
        stranger = Visitor(app)
        stranger.cookies = cookies
        for method, path in routes:
            response = stranger.request(method, f"/console{path}")
            assert response.status_code == (303 if method == "GET" else 401), path
            assert method != "GET" or response.headers["location"].startswith("/console/sign-in?next=")


@pytest.mark.parametrize("role", [*sorted(ROLES), "admin", "employee"])
def test_every_route_refuses_the_wrong_role_and_only_that(visitor, routes, role):
    person = visitor("clerk", role, "unrestricted")
    for method, path in routes:
        if path != "/sign-out":
            response = person.request(method, f"/console{path}", data={"csrf": person.csrf})
            is_open = role == "admin" or role in OPEN_TO[path.split("/")[1]]
            assert response.status_code in ((200, 303, 404, 422) if is_open else (403,)), path


def test_every_form_needs_its_own_sessions_token_and_site(visitor, routes):
    admin, other = visitor("chief", "admin"), visitor("chief", "admin")
    for path in (f"/console{path}" for method, path in routes if method != "GET"):
        for form in ({}, {"csrf": other.csrf}, {"csrf": "é"}):
            assert admin.post(path, data=form).status_code == 403, path
        assert admin.post(path, data={"csrf": admin.csrf}, headers={"sec-fetch-site": "same-site"}).status_code == 403


def test_pages_errors_and_files_carry_the_policy(visitor):
    desk = visitor("clerk", "desk")
    for path, status in {"ask": 200, "nowhere": 404, "desk?page=0": 422, "static/console.css": 200}.items():
        response = desk.get(f"/console/{path}")
        policy = response.headers["content-security-policy"]
        assert response.status_code == status and "default-src 'none'" in policy and "unsafe" not in policy
        assert (response.headers["cache-control"] == "no-store") != path.startswith("static")
    assert desk.get("/", follow_redirects=True).url.path == "/console/ask"


def test_a_link_from_the_command_line_works_once(app, house):
    link = house.command("console", "link", "--as", "Clerk@example.org", "--role", "desk").stdout.strip()
    address = httpx.URL(link)
    assert str(address.copy_with(query=None)) == "http://127.0.0.1:8000/console/sign-in/link"
    first, second, form = Visitor(app), Visitor(app), dict(address.params)
    assert first.page("sign-in/link", **form).select_one("[name=token]")["value"] == form["token"]
    second.cookies = {"proviso_session": form["token"]}
    assert not is_signed_in(first) and not is_signed_in(second)
    assert first.post(address.path, data=form, headers={"sec-fetch-site": "cross-site"}).status_code == 403
    assert [each.post(address.path, data=form).status_code for each in (first, second)] == [303, 404]
    assert "clerk@example.org desk" in text(first.page("desk"), ".who")
    assert last_events(house, 2) == ["link_created", "signed_in"]
    assert form["token"] not in str(house.sql("SELECT * FROM console_sessions, audit_contents"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["link", "--role", "boss"], "no role 'boss'"),
        (["link", "--role", "unrestricted"], "opens no page"),
        (["link", "--as", "stranger@example.org"], "Unknown person"),
        (["sign-out"], "either"),
    ],
)
def test_the_commands_say_what_is_wrong(house, arguments, cause):
    result = house.command("console", *arguments)
    assert result.returncode == 2 and cause in result.stderr


def test_links_and_sessions_run_out(app, house, visitor):
    token = new_link(house, "clerk", "desk")
    house.sql("UPDATE console_sessions SET ends_at = ends_at - interval '11 minutes'")
    assert Visitor(app).post("/console/sign-in/link", data={"token": token}).status_code == 404
    for change in ("seen_at = seen_at - interval '61 minutes'", "ends_at = ends_at - interval '8 hours'"):
        person = visitor("clerk", "desk")
        house.sql(f"UPDATE console_sessions SET {change}")
        assert not is_signed_in(person)


def test_a_session_holds_on_every_replica_until_it_is_ended(house, visitor):
    clerk, again, chief = visitor("clerk", "desk"), visitor("clerk", "desk"), visitor("chief", "desk")
    copy = moved(clerk, replica(house))
    assert is_signed_in(copy)
    assert "signed out" in text(clerk.send_form("sign-out"))
    assert (is_signed_in(copy), is_signed_in(again), last_events(house, 1)) == (False, True, ["signed_out"])
    assert "clerk@example.org  desk" in house.command("console", "sessions").stdout
    house.command("console", "sign-out", "Clerk@example.org")
    assert (is_signed_in(again), is_signed_in(chief)) == (False, True)
    house.command("console", "sign-out", "--all")
    assert not is_signed_in(chief)


def test_someone_who_leaves_loses_the_console_at_once(house, visitor):
    leaver = visitor("both", "admin")
    house.sql("DELETE FROM people WHERE email = 'both@example.org'")
    assert "Unknown person" in text(leaver.page("desk", 403))


@pytest.mark.parametrize("thin", [(), ("groups", "email", "email_verified")], ids=["id token", "userinfo"])
def test_oidc_begins_on_one_replica_and_ends_on_another(provider, replicas, thin):
    provider.expect("clerk", "Compliance", "Support", "Chess club", email="Clerk@Example.org", only_in_userinfo=thin)
    first = Visitor(replicas[0])
    back = come_back(first, "/console/desk?shelf=failed")
    second = moved(first, replicas[1])
    response = second.get(back)
    assert response.headers["location"] == "/console/desk?shelf=failed"
    cookie = response.headers.get_list("set-cookie")[0]
    assert cookie.startswith("__Host-") and {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))
    assert "clerk@example.org auditor, desk" in text(second.page("desk"), ".who")
    assert "invalid_grant" in text(parsed(first.get(back), 422))


@pytest.mark.parametrize(
    ("changed", "status", "cause"),
    [
        ({"email": "stranger@example.org"}, 403, "Unknown person"),
        ({"email": None}, 422, "is missing"),
        ({"email_verified": False}, 422, "not verified"),
        ({"aud": "another-client"}, 422, "aud"),
        ({"iss": "https://other.example.org"}, 422, "iss"),
        ({"nonce": "another"}, 422, "nonce"),
        ({"exp": 1000}, 422, "expired"),
        ({"key": new_key()}, 422, "signature"),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_oidc_refuses(provider, replicas, changed, status, cause):
    provider.expect("clerk", "Support", **changed)
    person = Visitor(replicas[0])
    assert cause in text(parsed(person.get(come_back(person)), status))
    assert not is_signed_in(person)


@pytest.mark.parametrize("groups", [["Chess club", "support", "everyone"], ["Investigators"], "No Support", None])
def test_a_known_person_without_a_role_is_refused_by_default(provider, replicas, groups):
    provider.expect("clerk", groups=groups)
    person = Visitor(replicas[0])
    assert (person.get(come_back(person)).status_code, is_signed_in(person)) == (403, False)


def test_where_everyone_is_admitted_an_employee_gets_ask_and_documents(house, provider):
    provider.expect("clerk", groups=None)
    person = Visitor(replica(house, PROVISO_CONSOLE_EMPLOYEES="everyone", **provider.variables(ORIGIN)))
    wanted = "/console/documents/read?id=docs%2Frules.md#quote"
    assert person.get(come_back(person, wanted)).headers["location"] == wanted
    assert text(person.page("ask"), ".bar nav") == "Ask Documents"
    provider.expect("stranger", groups=None)
    assert "Unknown person" in text(parsed(person.get(come_back(person)), 403))


def test_employees_can_be_limited_to_groups(house, provider):
    app = replica(house, PROVISO_CONSOLE_EMPLOYEES="Staff", **provider.variables(ORIGIN))
    for group, status in {"Staff": 303, "Support": 303, "Chess club": 403}.items():
        provider.expect("clerk", group)
        person = Visitor(app)
        assert (person.get(come_back(person)).status_code, is_signed_in(person)) == (status, status == 303)


def test_a_chat_links_to_the_console_only_where_employees_can_sign_in(provider, monkeypatch):
    monkeypatch.setenv("PROVISO_CONSOLE_URL", ORIGIN)
    assert ConsoleSettings(console_employees=("everyone",)).origin_for_employees is None
    for name, value in provider.variables(ORIGIN).items():
        monkeypatch.setenv(name, value)
    assert ConsoleSettings().origin_for_employees is None
    assert ConsoleSettings(console_employees=("Staff",)).origin_for_employees == ORIGIN


def test_a_link_leads_to_the_address_that_was_asked_for(app, house):
    person, wanted = Visitor(app), "/console/documents?q=rules"
    person.get(wanted, follow_redirects=True)
    entered = person.post("/console/sign-in/link", data={"token": new_link(house, "clerk", "employee")})
    assert entered.headers["location"] == wanted


def test_oidc_ends_in_the_browser_that_began_it_and_on_a_page_of_the_console(provider, replicas):
    provider.expect("clerk", "Support")
    own, other, fresh = (Visitor(replicas[0]) for _ in range(3))
    back = come_back(own, "//other.example.org/console/")
    come_back(other)
    assert [each.get(back).status_code for each in (other, fresh)] == [422, 422]
    assert own.get(back).headers["location"] == "/console/"


def test_a_provider_that_is_down_gives_a_page_and_no_session(provider, replicas):
    person = Visitor(replicas[0])
    back = come_back(person)
    provider.upset("/token", 502, times=1, body=b"<html>")
    assert "Try again later" in text(parsed(person.get(back), 503))


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"OIDC_ISSUER": "https://id.example.org"}, "also needs PROVISO_OIDC_CLIENT_ID and"),
        ({"OIDC_ISSUER": "http://id.example.org"}, "PROVISO_OIDC_ISSUER: must begin with https"),
        ({"CONSOLE_URL": "https://example.org/console"}, "without a path"),
        ({"OIDC_SCOPES": "openid,email"}, "must hold openid"),
    ],
)
def test_wrong_settings_are_named(variables, cause):
    named = {f"PROVISO_{name}": value for name, value in variables.items()}
    with mock.patch.dict(os.environ, named), pytest.raises(Refusal, match=cause):
        ConsoleSettings.from_environment()
