"""A server on loopback that speaks the chat APIs of OpenAI, Azure OpenAI, Anthropic and Ollama."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from agent.models.chat.settings import ChatSettings
from tests.support.http import LocalServer, QuietHandler

KEY, MODEL = "own-key", "scripted"
PATHS = {
    "openai": "/v1/chat/completions",
    "azure_openai": f"/openai/deployments/{MODEL}/chat/completions",
    "anthropic": "/v1/messages",
    "ollama": "/api/chat",
}
KEY_HEADERS = {"azure_openai": ("api-key", KEY), "anthropic": ("x-api-key", KEY)}
# Anthropic and Azure refuse these in a schema.
BOUNDS = ("maxItems", "maxLength", "minimum", "maximum")


@dataclass
class Status:
    code: int
    headers: tuple = ()


class Trickle:
    """A reply that never ends."""


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def sent(self):
        return json.loads(self.body["messages"][-1]["content"])


class ProviderServer(LocalServer):
    def __init__(self):
        super().__init__(_Handler)
        self.requests = []

    def reply_to(self, sent):
        """From the material that was sent to JSON, raw text, a `Status` or a `Trickle`."""
        raise NotImplementedError

    def settings(self, provider="openai", **more):
        url = f"{self.url}/v1" if provider == "openai" else self.url
        return ChatSettings(**{"chat_model": f"{provider}:{MODEL}", "chat_url": url, "chat_api_key": KEY} | more)


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.read_body())
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(received)
        provider = next((name for name, path in PATHS.items() if path == urlsplit(self.path).path), None)
        reply = _refusal(provider, received) or self.server.reply_to(received.sent)
        with suppress(ConnectionError):
            if isinstance(reply, Status):
                error = "failed" if provider == "ollama" else {"type": "api_error", "message": "failed"}
                self._send(reply.code, {"error": error}, reply.headers)
            elif isinstance(reply, Trickle):
                self._trickle()
            else:
                self._send(200, _envelope(provider, reply if isinstance(reply, str) else json.dumps(reply)))

    def _send(self, status, content, headers=()):
        body = json.dumps(content).encode() + b"\n"
        self.respond(status, {"content-type": "application/json", **dict(headers)}, body)

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        while not threading.Event().wait(0.05):
            self.wfile.write(b" ")


def _refusal(provider, received):
    if provider is None or (provider == "azure_openai" and "api-version=" not in received.path):
        return Status(404)
    name, key = KEY_HEADERS.get(provider, ("authorization", f"Bearer {KEY}"))
    if received.headers.get(name, key if provider in ("openai", "ollama") else None) != key:
        return Status(401)
    return None if _is_well_formed(provider, received) else Status(400)


def _is_well_formed(provider, received):
    body = received.body
    if provider == "ollama":
        return body["format"]["type"] == "object"
    if provider == "anthropic":
        form = body["output_config"]["format"]
        has_basics = "max_tokens" in body and "anthropic-version" in received.headers
        return has_basics and form["type"] == "json_schema" and not _has_bounds(form)
    form = body["response_format"]["json_schema"]
    return form["strict"] and _is_strict(form["schema"]) and not _has_bounds(form)


def _has_bounds(form):
    return any(f'"{name}":' in json.dumps(form) for name in BOUNDS)


def _is_strict(schema):
    """Every object is closed, and requires all of its fields."""
    if isinstance(schema, dict) and schema.get("type") == "object":
        is_closed = schema.get("additionalProperties") is False
        if not is_closed or set(schema["required"]) != set(schema["properties"]):
            return False
    parts = schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ()
    return all(map(_is_strict, parts))


def _envelope(provider, text):
    message = {"role": "assistant", "content": text}
    if provider == "ollama":
        done = {"done": True, "done_reason": "stop", "prompt_eval_count": 11, "eval_count": 7}
        return {"model": MODEL, "created_at": "2030-01-01T00:00:00Z", "message": message, **done}
    if provider == "anthropic":
        content = {"content": [{"type": "text", "text": text}], "usage": {"input_tokens": 11, "output_tokens": 7}}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": MODEL,
            "stop_reason": "end_turn",
        } | content
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": MODEL,
        "choices": [{"index": 0, "message": message | {"refusal": None}, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18},
    }
