"""One call to each of the four providers, and what leaves the machine."""

import json
from contextlib import closing
from typing import Literal

import pytest
from pydantic import Field

from agent.models.chat.client import ChatModel, ChatRequest, Shape
from tests.support.chat_providers import KEY, PATHS, ProviderServer, Status


class Colour(Shape):
    title: Literal["colour"] = "colour"
    name: str = Field(max_length=10)


class Palette(Shape):
    main: Colour = Field(description="The one that covers most.")
    others: list[Colour] = Field(max_length=2)


REQUEST = ChatRequest.of("read", "Name the colours.", Palette, {"known": ["grün", "red"]}, {"thing": "a lawn"})
GREEN = {"main": {"title": "colour", "name": "grün"}, "others": []}

each_provider = pytest.mark.parametrize("provider", PATHS)


class InTurn(ProviderServer):
    """Gives its replies one after the other, and the last one from then on."""

    def reply_to(self, sent):
        return self.replies[min(len(self.requests), len(self.replies)) - 1]

    def call(self, provider, *replies, seconds=60, **settings):
        self.requests, self.replies = [], replies
        with closing(ChatModel(self.settings(provider, **settings))) as model:
            return model.call(REQUEST, seconds)


@pytest.fixture
def server():
    with InTurn() as server:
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
