"""A server on loopback that speaks the chat APIs of OpenAI, Azure OpenAI, Anthropic and Ollama."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from agent.models.chat.settings import ChatSettings
from tests.support.http import LocalServer, QuietHandler

KEY, MODEL = "own-key", "scripted"
PATHS = {
    "openai": "/v1/chat/completions",
    "azure_openai": f"/openai/deployments/{MODEL}/chat/completions",
    "anthropic": "/v1/messages",
    "ollama": "/api/chat",
}
AZURE_V1 = "/openai/v1/chat/completions"
KEY_HEADERS = {"azure_openai": ("api-key", KEY), "anthropic": ("x-api-key", KEY)}
# What all strict modes accept in a schema.
KEYWORDS = {"type", "description", "enum", "anyOf", "items", "properties", "required", "additionalProperties"}
KEYWORDS |= {"$ref", "$defs"}
EFFORTS = {"anthropic": ("low", "medium", "high", "xhigh", "max"), "ollama": (True, False, "low", "medium", "high")}
ANTHROPIC_ENDINGS = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}


@dataclass
class Status:
    code: int
    headers: tuple = ()
    message: str = "failed"
    error_code: str | None = None


@dataclass
class Ended:
    """A reply with more to it than its text. The reason is `stop`, `length`, `refusal` or `content_filter`."""

    text: str
    reason: str = "stop"
    thoughts: str = ""


class Trickle:
    """A reply that never ends."""


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def sent(self):
        content = self.body["messages"][-1]["content"]
        return json.loads(content if isinstance(content, str) else "".join(block["text"] for block in content))


class ProviderServer(LocalServer):
    """Its model is a reasoning model. Of the 11 tokens of each prompt, 5 come from the cache."""

    def __init__(self):
        super().__init__(_Handler)
        self.requests = []

    def reply_to(self, sent):
        """From the material that was sent to JSON, raw text, an `Ended`, a `Status` or a `Trickle`."""
        raise NotImplementedError

    def settings(self, provider="openai", **more):
        url = f"{self.url}/v1" if provider == "openai" else self.url
        return ChatSettings(**{"chat_model": f"{provider}:{MODEL}", "chat_url": url, "chat_api_key": KEY} | more)


class RepliesInTurn(ProviderServer):
    """Gives its replies one after the other, and the last one from then on."""

    def give(self, *replies):
        self.requests, self.replies = [], replies

    def reply_to(self, sent):
        return self.replies[min(len(self.requests), len(self.replies)) - 1]


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.read_body())
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(received)
        providers = {path: name for name, path in PATHS.items()} | {AZURE_V1: "azure_openai"}
        provider = providers.get(urlsplit(self.path).path)
        reply = _refusal(provider, received) or self.server.reply_to(received.sent)
        with suppress(ConnectionError):
            if isinstance(reply, Status):
                error = {"type": "api_error", "message": reply.message, "code": reply.error_code}
                self._send(reply.code, {"error": reply.message if provider == "ollama" else error}, reply.headers)
            elif isinstance(reply, Trickle):
                self._trickle()
            elif isinstance(reply, Ended):
                self._send(200, _envelope(provider, reply))
            else:
                self._send(200, _envelope(provider, Ended(reply if isinstance(reply, str) else json.dumps(reply))))

    def _send(self, status, content, headers=()):
        body = json.dumps(content).encode() + b"\n"
        self.respond(status, {"content-type": "application/json", **dict(headers)}, body)

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        while not threading.Event().wait(0.05):
            self.wfile.write(b" ")


def _refusal(provider, received):
    address = urlsplit(received.path)
    (version,) = parse_qs(address.query).get("api-version", [""])
    is_dated = address.path == PATHS["azure_openai"]
    if provider is None or (is_dated and not version[:4].isdecimal()):
        return Status(404, message="Resource not found")
    name, key = KEY_HEADERS.get(provider, ("authorization", f"Bearer {KEY}"))
    if received.headers.get(name, key if provider in ("openai", "ollama") else None) != key:
        return Status(401, message=f"Incorrect API key provided: {received.headers.get(name)}")
    if is_dated and version < "2024-12-01":
        return Status(400, message="The model is enabled only for api versions 2024-12-01-preview and later")
    fault = next(_faults(provider, received), None)
    return fault and Status(400, message=fault)


def _faults(provider, received):
    body = received.body
    if provider == "ollama":
        schema, effort = body["format"], body.get("think")
    elif provider == "anthropic":
        schema, effort = body["output_config"]["format"]["schema"], body["output_config"].get("effort")
        if "max_tokens" not in body or "anthropic-version" not in received.headers:
            yield "max_tokens and anthropic-version are required"
        if any(isinstance(block, dict) and not block["text"] for block in body["messages"][-1]["content"]):
            yield "text content blocks must be non-empty"
    else:
        form = body["response_format"]["json_schema"]
        schema, effort = form["schema"], None
        yield from (f"Unsupported parameter: '{name}'" for name in ("max_tokens", "temperature") if name in body)
        if not form["strict"]:
            yield "The schema is not strict"
    if effort is not None and effort not in EFFORTS[provider]:
        yield f"Invalid effort: {effort}"
    yield from _schema_faults(schema)


def _schema_faults(schema):
    yield from (f"'{name}' is not permitted" for name in schema.keys() - KEYWORDS)
    if "$ref" in schema and len(schema) > 1:
        yield "$ref cannot have keywords"
    fields = schema.get("properties", {})
    is_closed = schema.get("additionalProperties") is False and set(schema.get("required", ())) == set(fields)
    if schema.get("type") == "object" and not is_closed:
        yield "An object must be closed, and require all of its fields"
    items = [schema["items"]] if "items" in schema else []
    for part in (*fields.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ()), *items):
        yield from _schema_faults(part)


def _envelope(provider, reply):
    message = {"role": "assistant", "content": reply.text}
    if provider == "ollama":
        done = {"done": True, "done_reason": reply.reason, "prompt_eval_count": 11, "eval_count": 7}
        message |= {"thinking": reply.thoughts}
        return {"model": MODEL, "created_at": "2030-01-01T00:00:00Z", "message": message, **done}
    if provider == "anthropic":
        thoughts = [{"type": "thinking", "thinking": reply.thoughts, "signature": "c2ln"}] if reply.thoughts else []
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": MODEL,
            "stop_reason": ANTHROPIC_ENDINGS[reply.reason],
            "content": thoughts + ([{"type": "text", "text": reply.text}] if reply.text else []),
            "usage": {"input_tokens": 6, "cache_read_input_tokens": 5, "output_tokens": 7},
        }
    is_refusal = reply.reason == "refusal"
    message |= {"content": None, "refusal": reply.text} if is_refusal else {"refusal": None}
    usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": MODEL,
        "choices": [{"index": 0, "message": message, "finish_reason": "stop" if is_refusal else reply.reason}],
        "usage": usage | {"prompt_tokens_details": {"cached_tokens": 5}},
    }
