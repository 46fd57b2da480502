import json

import pytest

from agent.stores.credentials import create_key
from connectors.console.addresses import source_url
from connectors.server.serving import MAX_BODY_BYTES
from tests.support.folders import MAY_LEND, library
from tests.support.serving import serving

BUDGET = "What is the budget for new maps?"


def bearer(site, person=None, for_others=False):
    key = create_key(site.runtime.database, "test", person and f"{person}@example.org", for_others)
    return {"authorization": f"Bearer {key}"}


@pytest.fixture(scope="module")
def api(shared_library):
    with serving(shared_library, PROVISO_CONSOLE_URL="https://proviso.example.org") as client:
        yield client


def test_a_conversation_with_feedback_and_a_ticket(api, shared_library):
    clerk, chief = bearer(shared_library, "clerk"), bearer(shared_library, "chief")

    def ask(**body):
        return api.post("/v1/ask", json=body, headers=clerk).raise_for_status().json()

    first = ask(question=MAY_LEND, id=7, conversation="c")
    second = ask(choice="yes", follows=first["trace_id"])
    last = ask(question="yes", conversation="c")
    assert (first["id"], second["verdict"], last["verdict"]) == (7, "conditional", "yes")

    cited = first["citations"][0]
    place = source_url(cited["document"], cited["quote"], cited["section"])
    assert cited["console_url"] == f"https://proviso.example.org{place}"

    rating = {"trace_id": last["trace_id"], "rating": "wrong", "comment": "Not\0 so"}
    assert [api.post("/v1/feedback", json=rating, headers=key).status_code for key in (chief, clerk)] == [404, 204]
    stored = shared_library.sql("SELECT rating, comment FROM feedback WHERE trace_id = %s", last["trace_id"])
    assert stored == [{"rating": "wrong", "comment": "Not so"}]

    path = f"/v1/tickets/{ask(choice='human', conversation='c')['ticket']['id']}"
    assert api.get(path, headers=clerk).json()["status"] == "queued"
    assert api.get(path, headers=chief).status_code == api.get("/v1/tickets/T-%00", headers=clerk).status_code == 404


def test_a_key_asks_for_others_only_if_allowed(api, shared_library):
    def ask(key, **body):
        return api.post("/v1/ask", json={"question": BUDGET, **body}, headers=key)

    own, portal = bearer(shared_library, "clerk"), bearer(shared_library, for_others=True)
    assert "7400" not in ask(own, **{"as": "Clerk@example.org"}).raise_for_status().text
    assert ask(own, **{"as": "chief@example.org"}).status_code == 403
    answer = ask(portal, **{"as": "chief@example.org"}).json()
    assert "7400" in answer["text"]
    record = shared_library.sql("SELECT content FROM audit_contents ORDER BY sequence DESC LIMIT 1")[0]["content"]
    assert json.loads(record)["conversation"]["via"] == f"key {portal['authorization'].split('_')[1]}"
    assert [ask(portal, **body).status_code for body in ({}, {"as": "stranger@example.org"}, {"as": ""})] == [
        422,
        403,
        403,
    ]


def test_a_key_is_made_once_stored_as_a_digest_and_revoked_at_once(api, shared_library):
    secret = shared_library.command("keys", "create", "--as", "Clerk@example.org", "--name", "portal").stdout.strip()
    key_id, random_part = secret.split("_", 2)[1:]

    def status(header):
        return api.post("/v1/ask", json={"question": "Hello"}, headers={"authorization": header}).status_code

    assert [status(each) for each in (f"Bearer {secret}", f"Bearer {secret}x", secret, "")] == [200, 401, 401, 401]
    assert random_part not in str(shared_library.sql("SELECT * FROM api_keys, audit_contents"))
    assert "clerk@example.org  portal" in shared_library.command("keys", "list").stdout
    assert shared_library.command("keys", "revoke", key_id).returncode == 0
    assert status(f"Bearer {secret}") == 401


def test_a_repeated_request_gets_the_first_answer_and_no_second_ticket(api, shared_library):
    headers = bearer(shared_library, "clerk") | {"idempotency-key": "once"}
    first, second = (api.post("/v1/ask", json={"question": "Who owns the moon?"}, headers=headers) for _ in range(2))
    assert first.json()["ticket"] and first.json() == second.json()


@pytest.mark.parametrize(
    ("content", "status", "detail"),
    [
        (b'{"question": ""}', 422, "The question is empty"),
        (json.dumps({"question": "x" * 4001}), 422, "the limit is 4,000"),
        (b'{"question": "Why?", "asker": "chief@example.org"}', 422, "body.asker"),
        (b'{"question": "Why?", "choice": "yes"}', 422, "without a question"),
        (b'{"question": "Why?", "conversation": "\\u0000"}', 422, "control character"),
        (b'{"question": "Why?", "\\ud800": 1}', 422, "body"),
        (b'{"choice": "yes", "follows": "nothing"}', 404, "no answer with the trace id"),
        (b"{not json", 422, "JSON"),
        (b" " * (MAX_BODY_BYTES + 1), 413, "limit of 1,048,576 bytes"),
        ([b" " * MAX_BODY_BYTES, b" "], 413, "limit of 1,048,576 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests_are_told_why(api, shared_library, content, status, detail):
    headers = bearer(shared_library, "clerk") | {"content-type": "application/json"}
    response = api.post("/v1/ask", content=content, headers=headers)
    assert response.status_code == status and detail in response.json()["detail"]


def test_the_rate_is_limited_for_each_person_across_keys(new_site):
    site = new_site(library(), questions_per_minute=2)
    with serving(site) as api:

        def ask(person):
            return api.post("/v1/ask", json={"question": "Hello"}, headers=bearer(site, person))

        *admitted, refused, other = map(ask, ["clerk", "clerk", "clerk", "chief"])
        assert [each.status_code for each in (*admitted, refused, other)] == [200, 200, 429, 200]
        assert "more than 2 requests in a minute" in refused.text and refused.headers["retry-after"]
        site.sql("UPDATE rates SET since = since - interval '1 minute'")
        assert ask("clerk").status_code == 200


def test_it_is_alive_at_once_and_ready_with_knowledge_from_its_own_embedder(new_site):
    site = new_site()
    with serving(site) as api:
        assert (api.get("/healthz").status_code, api.get("/readyz").status_code) == (200, 503)
        site.ingest(library())
        assert api.get("/readyz").status_code == 200
        site.sql("""UPDATE published SET space = space || '{"embedder": "another"}'""")
        assert api.get("/readyz").status_code == 503


def test_openapi_describes_the_routes_and_front_ends_without_settings_are_off(api):
    assert {"/v1/ask", "/v1/feedback", "/v1/tickets/{ticket_id}"} <= api.get("/openapi.json").json()["paths"].keys()
    assert api.post("/slack/events").status_code == api.post("/api/messages").status_code == 404
