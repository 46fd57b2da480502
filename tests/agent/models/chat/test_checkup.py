"""What `proviso doctor` says of the chat model."""

from contextlib import closing

import pytest

from agent.errors import Unavailable
from agent.models.chat.checkup import check_connection
from agent.models.chat.client import ChatModel
from tests.support.chat_providers import KEY, Ended, RepliesInTurn, Status
from tests.support.site import proviso


@pytest.fixture
def server():
    with RepliesInTurn() as server:
        yield server


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (Ended("", "length"), r"\(cut off\)\. .*Raise PROVISO_CHAT_OUTPUT_TOKENS"),
        ("Ready!", r"\(malformed output\)\. .*JSON-schema"),
        (Status(404, message="No such model"), r'\(HTTP 404\): "No such model"\. .*PROVISO_CHAT_MODEL'),
    ],
)
def test_a_failure_comes_with_what_to_do(server, reply, told):
    server.give(reply)
    with closing(ChatModel(server.settings())) as model, pytest.raises(Unavailable, match=told):
        check_connection(model)


def test_a_server_that_is_down_is_named(server):
    server.stop()
    with closing(ChatModel(server.settings())) as model, pytest.raises(Unavailable) as failed:
        check_connection(model)
    assert server.url in str(failed.value) and "that the server runs" in str(failed.value)


def test_doctor_calls_the_model_and_shows_the_provider_s_error_without_the_key(shared_library, server, monkeypatch):
    monkeypatch.setenv("LANGCHAIN_TRACING", "true")
    server.give({"word": "ready"})
    settings = shared_library.settings | {"chat_model": "openai:scripted", "chat_url": f"{server.url}/v1"}
    assert "ok    chat model openai:scripted replied" in proviso("doctor", **settings, chat_api_key=KEY).stdout
    refused = proviso("doctor", **settings, chat_api_key="old-secret")
    assert refused.returncode == 1 and "old-secret" not in refused.stdout + refused.stderr
    assert '"Incorrect API key provided: Bearer [key]". Check PROVISO_CHAT_API_KEY.' in refused.stdout
