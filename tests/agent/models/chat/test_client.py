"""One call to each of the four providers, and what leaves the machine."""

import json
from contextlib import closing
from typing import Literal

import pytest
from pydantic import Field

from agent import retries
from agent.models.chat.client import ChatModel, ChatRequest, Shape
from tests.support.chat_providers import AZURE_V1, KEY, PATHS, Ended, RepliesInTurn, Status, Trickle


class Colour(Shape):
    title: Literal["colour"] = "colour"
    name: str = Field(max_length=10)


class Palette(Shape):
    main: Colour = Field(description="The one that covers most.")
    others: list[Colour] = Field(max_length=2)


REQUEST = ChatRequest.of("read", "Name the colours.", Palette, {"known": ["grün", "red"]}, {"thing": "a lawn"})
GREEN = {"main": {"title": "colour", "name": "grün"}, "others": []}

each_provider = pytest.mark.parametrize("provider", PATHS)


class CalledServer(RepliesInTurn):
    def call(self, provider, *replies, seconds=60, request=REQUEST, **settings):
        self.give(*replies)
        with closing(ChatModel(self.settings(provider, **settings))) as model:
            return model.call(request, seconds)


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(retries, "sleep", taken.append)
    return taken


@pytest.fixture
def server():
    with CalledServer() as server:
        yield server


@each_provider
def test_each_provider_replies_and_gets_nothing_from_stray_variables(server, receiver, monkeypatch, provider):
    addresses = (
        "OPENAI_BASE_URL OPENAI_API_BASE OPENAI_PROXY AZURE_OPENAI_ENDPOINT ANTHROPIC_BASE_URL ANTHROPIC_API_URL"
    )
    addresses += " ANTHROPIC_PROXY OLLAMA_HOST LANGSMITH_ENDPOINT LANGCHAIN_ENDPOINT LANGSMITH_GATEWAY"
    secrets = "OPENAI_API_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID AZURE_OPENAI_AD_TOKEN ANTHROPIC_AUTH_TOKEN OLLAMA_API_KEY"
    secrets += " OPENAI_API_VERSION LANGSMITH_API_KEY LANGSMITH_GATEWAY_API_KEY"
    for names, value in (
        (addresses, receiver.url),
        (secrets, "stray"),
        ("OPENAI_CUSTOM_HEADERS ANTHROPIC_CUSTOM_HEADERS", "x-other: stray"),
        ("LANGSMITH_TRACING LANGCHAIN_TRACING_V2", "true"),
    ):
        for name in names.split():
            monkeypatch.setenv(name, value)
    call = server.call(provider, GREEN)
    assert (call.failure, call.reply, call.input_tokens, call.output_tokens) == (None, Palette(**GREEN), 11, 7)
    assert call.cached_tokens == (0 if provider == "ollama" else 5)
    assert receiver.requests == []
    assert "stray" not in repr(server.requests) and KEY not in repr(call)


@each_provider
def test_a_redirect_is_not_followed(server, receiver, provider):
    call = server.call(provider, Status(307, (("location", receiver.url),)))
    assert (call.failure, len(server.requests), receiver.requests) == ("HTTP 307", 1, [])


def test_bounds_are_told_in_words_and_checked_after_the_reply(server):
    call = server.call("openai", GREEN | {"others": [GREEN["main"]] * 3})
    assert (call.failure, call.reply, call.output_tokens) == ("malformed output", None, 7)
    (request,) = server.requests
    assert request.body["response_format"]["json_schema"]["schema"]["properties"]["others"] == {
        "type": "array",
        "description": "(maxItems: 2)",
        "items": {"$ref": "#/$defs/Colour"},
    }
    assert request.body["messages"] == [
        {"role": "system", "content": REQUEST.instructions},
        {"role": "user", "content": REQUEST.material},
    ]


def test_the_stable_part_of_the_material_comes_first():
    assert REQUEST.material[: REQUEST.stable_characters] == '{"known": ["grün", "red"]'
    assert json.loads(REQUEST.material) == {"known": ["grün", "red"], "thing": "a lawn"}


def test_anthropic_is_told_where_the_stable_parts_end(server):
    server.call("anthropic", GREEN)
    body, cached = server.requests[0].body, {"cache_control": {"type": "ephemeral"}}
    assert body["system"] == [{"type": "text", "text": "Name the colours.", **cached}]
    assert body["messages"][0]["content"] == [
        {"type": "text", "text": '{"known": ["grün", "red"]', **cached},
        {"type": "text", "text": ', "thing": "a lawn"}'},
    ]
    assert server.call("anthropic", GREEN, request=ChatRequest("read", "Name them.", "{}", Palette)).failure is None


def test_azure_is_reached_by_a_version_that_reasoning_models_accept_or_by_v1(server):
    old = server.call("azure_openai", GREEN, chat_api_version="2024-10-21")
    assert old.failure == "HTTP 400" and "2024-12-01-preview and later" in old.detail
    for settings in ({"chat_api_version": "v1"}, {"chat_url": f"{server.url}/openai/v1/"}):
        assert server.call("azure_openai", GREEN, **settings).failure is None
        assert (server.requests[0].path, server.requests[0].body["model"]) == (AZURE_V1, "scripted")


@pytest.mark.parametrize(
    ("provider", "sent"),
    [
        ("openai", [None, "none", "medium", "max"]),
        ("azure_openai", [None, "none", "medium", "max"]),
        ("anthropic", [None, "low", "medium", "max"]),
        ("ollama", [None, False, "medium", "high"]),
    ],
)
def test_the_effort_and_the_output_limit_are_sent_in_each_provider_s_terms(server, provider, sent):
    for effort, expected in zip((None, "none", "Medium", "max"), sent, strict=True):
        assert server.call(provider, GREEN, chat_reasoning_effort=effort, chat_output_tokens=30_000).failure is None
        body = server.requests[0].body
        body |= body.get("output_config", {}) | body.get("options", {})
        assert [body[name] for name in ("reasoning_effort", "effort", "think") if name in body] == (
            [expected] if effort else []
        )
        assert [body[name] for name in ("max_completion_tokens", "max_tokens", "num_predict") if name in body] == [
            30_000
        ]


@each_provider
def test_thoughts_are_not_taken_for_the_reply(server, provider):
    green, red = json.dumps(GREEN), json.dumps(GREEN).replace("colour", "red")
    for reply in (Ended(green, thoughts=red), f"<think>{red}</think>\n{green}", f"Perhaps {red}</think>{green}"):
        call = server.call(provider, reply)
        assert (call.reply, call.text) == (Palette(**GREEN), green)


def test_a_reply_may_itself_hold_the_tag_that_ends_thoughts(server):
    tagged = GREEN | {"main": {"title": "colour", "name": "</think>"}}
    assert server.call("openai", f"\n {json.dumps(tagged)}").reply == Palette(**tagged)


@each_provider
def test_a_reply_that_is_cut_off_or_empty_is_told_as_that_with_its_tokens(server, provider):
    for reply, failure in (
        (Ended("", "length", thoughts="Let me see"), "cut off"),
        (Ended('{"main": {"ti', "length"), "cut off"),
        (Ended(json.dumps(GREEN), "length"), "cut off"),
        (Ended("", thoughts="Let me see"), "empty reply"),
        ("<think>Let me see", "empty reply"),
        ("Sure!", "malformed output"),
    ):
        call = server.call(provider, reply)
        assert (call.failure, call.reply, call.input_tokens, call.output_tokens) == (failure, None, 11, 7)
        assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("provider", "reply", "failure", "detail"),
    [
        ("openai", Ended("I cannot help.", "refusal"), "refused", "I cannot help."),
        ("anthropic", Ended("", "refusal"), "refused", None),
        ("azure_openai", Ended("", "content_filter"), "content filter", None),
        ("azure_openai", Status(400, message="Filtered.", error_code="content_filter"), "content filter", "Filtered."),
    ],
)
def test_refusals_and_filters_are_named(server, provider, reply, failure, detail):
    call = server.call(provider, reply)
    assert (call.failure, call.detail) == (failure, detail)


@each_provider
def test_the_provider_s_error_is_kept_short_without_the_key_and_out_of_the_log(server, caplog, provider):
    call = server.call(provider, Status(403, message=f"The key {KEY}\n\x1b may not ask of a lawn. " + "x" * 900))
    assert call.detail.startswith("The key [key] may not ask of a lawn. x") and len(call.detail) == 500
    assert "HTTP 403" in caplog.text and "may not ask" not in caplog.text + repr(call)


@each_provider
def test_only_an_overload_or_a_server_s_error_is_tried_again_and_only_once(server, pauses, provider):
    assert (server.call(provider, Status(429), GREEN).failure, len(server.requests)) == (None, 2)
    assert (server.call(provider, Status(503)).failure, len(server.requests)) == ("HTTP 503", 2)
    for status in (400, 408):
        assert (server.call(provider, Status(status)).failure, len(server.requests)) == (f"HTTP {status}", 1)


@pytest.mark.parametrize("provider", ["openai", "azure_openai", "anthropic"])
def test_the_wait_that_a_provider_asks_for_is_kept_if_the_deadline_allows(server, pauses, provider):
    assert server.call(provider, Status(429, (("retry-after", "7"),)), GREEN).failure is None
    assert server.call(provider, Status(429, (("retry-after", "45"),)), GREEN).failure == "HTTP 429"
    assert (pauses, len(server.requests)) == ([7], 1)


@each_provider
def test_the_deadline_ends_a_reply_that_never_does(server, provider):
    call = server.call(provider, Trickle(), seconds=0.3)
    assert (call.failure, call.detail) == ("timeout", None)
