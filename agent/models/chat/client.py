"""One call to the chat model. It never raises: a call that fails says why."""

import json
import logging
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

import anyio
import langsmith
from anyio.from_thread import start_blocking_portal
from opentelemetry.trace import SpanKind, StatusCode
from pydantic import BaseModel, ConfigDict, ValidationError

from agent.errors import DeliveryFailed
from agent.models.chat.completions import Completion, from_error, from_message
from agent.models.chat.failures import MALFORMED, presentable, status_of
from agent.models.chat.schemas import format_option
from agent.models.chat.settings import ChatSettings
from agent.retries import TRANSIENT, RetryPolicy, retry_after
from agent.telemetry.tracing import span

Purpose = Literal["read", "find", "check", "repair", "exam", "extract"]

_KEPT_CHARACTERS = 20_000
# After a 408 the time has been spent already.
_RETRIED = TRANSIENT - {408}
_PAUSE_SECONDS = 0.5
_CACHED = {"cache_control": {"type": "ephemeral"}}
_PROVIDER_NAMES = {"azure_openai": "azure.ai.openai"}

_log = logging.getLogger(__name__)


class Shape(BaseModel):
    """Of a reply. Strict schemas allow no field beyond these, and none that may be left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)


ReplyShape = TypeVar("ReplyShape", bound=Shape)


@dataclass(frozen=True)
class ChatRequest(Generic[ReplyShape]):
    purpose: Purpose
    instructions: str
    # As JSON, in which no document can pass for a part of the prompt.
    material: str
    shape: type[ReplyShape]
    # How many leading characters of the material are the same from one question to the next.
    stable_characters: int = 0

    @classmethod
    def of(
        cls,
        purpose: Purpose,
        instructions: str,
        shape: type[ReplyShape],
        stable: dict[str, Any],
        varying: dict[str, Any],
    ) -> "ChatRequest[ReplyShape]":
        """What is stable comes first, since providers cache the beginning of a prompt."""
        material = json.dumps(stable | varying, ensure_ascii=False)
        opening = json.dumps(stable, ensure_ascii=False).removesuffix("}")
        is_kept = bool(stable) and material.startswith(opening)
        return cls(purpose, instructions, material, shape, len(opening) if is_kept else 0)


@dataclass(frozen=True)
class Call:
    request: ChatRequest[Any]
    text: str
    reply: Shape | None
    failure: str | None
    elapsed_ms: int
    # The input counts the cached tokens too, and the output the thinking. 0 where the provider does not say.
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    # The provider's own error. It can quote the prompt, so it is for `doctor`, and never for a log, span or record.
    detail: str | None = field(default=None, repr=False)


class ChatModel:
    """Safe to share between threads."""

    def __init__(self, settings: ChatSettings) -> None:
        # Imported late: the providers' libraries take seconds to load.
        from agent.models.chat.providers import open_model

        self.settings, self._model = settings, open_model(settings)
        self._opened = ExitStack()
        self._portal = self._opened.enter_context(start_blocking_portal())
        # Closing would otherwise wait for the calls of an exam that is still under way.
        self._opened.callback(self._portal.call, self._portal.stop, True)

    def call(self, request: ChatRequest[Any], seconds: float) -> Call:
        settings, started = self.settings, time.monotonic()
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": _PROVIDER_NAMES.get(settings.provider, settings.provider),
            "gen_ai.request.model": settings.name,
            "proviso.purpose": request.purpose,
        }
        reply = None
        with span(f"chat {settings.name}", attributes, SpanKind.CLIENT) as current:
            got = self._complete(request, seconds)
            if got.failure is None:
                try:
                    reply = request.shape.model_validate_json(got.text)
                except ValidationError:
                    got = replace(got, failure=MALFORMED)
            current.set_attribute("gen_ai.usage.input_tokens", got.input_tokens)
            current.set_attribute("gen_ai.usage.output_tokens", got.output_tokens)
            current.set_attribute("gen_ai.usage.cache_read.input_tokens", got.cached_tokens)
            if got.failure:
                current.set_attribute("error.type", got.failure)
                current.set_status(StatusCode.ERROR)
            # The exam has one warning for all of its calls.
            if got.failure and request.purpose != "exam":
                _log.warning("The chat model %s failed (%s). Going on without it.", settings.chat_model, got.failure)
        elapsed_ms = round((time.monotonic() - started) * 1000)
        tokens = (got.input_tokens, got.output_tokens, got.cached_tokens)
        detail = presentable(got.message, settings.chat_api_key)
        return Call(request, got.text[:_KEPT_CHARACTERS], reply, got.failure, elapsed_ms, *tokens, detail)

    def close(self) -> None:
        self._opened.close()

    def _complete(self, request: ChatRequest[Any], seconds: float) -> Completion:
        deadline, last = time.monotonic() + seconds, Completion()

        def attempt() -> None:
            nonlocal last
            try:
                last = from_message(self._portal.call(self._invoke, request, deadline - time.monotonic()))
            except Exception as error:  # Each library has errors of its own, and all mean "go on without it".
                last = from_error(error)
                if status_of(error) in _RETRIED:
                    response = getattr(error, "response", None)
                    raise DeliveryFailed(str(last.failure), response and retry_after(response)) from None

        # A second attempt that began later would keep the asker waiting, and then hardly end in time.
        with suppress(DeliveryFailed):
            RetryPolicy(attempts=2, pauses=(_PAUSE_SECONDS,), seconds=seconds / 2).run(attempt)
        return last

    async def _invoke(self, request: ChatRequest[Any], seconds: float) -> Any:
        provider = self.settings.provider
        with anyio.fail_after(seconds), langsmith.tracing_context(enabled=False):
            return await self._model.ainvoke(_messages(provider, request), **format_option(provider, request.shape))


def _messages(provider: str, request: ChatRequest[Any]) -> list[Any]:
    if provider != "anthropic":
        return [("system", request.instructions), ("human", request.material)]
    # Anthropic caches only up to a marked block, and refuses an empty one. The others find a prefix themselves.
    stable, varying = request.material[: request.stable_characters], request.material[request.stable_characters :]
    parts = [{"type": "text", "text": text, **mark} for text, mark in ((stable, _CACHED), (varying, {})) if text]
    return [("system", [{"type": "text", "text": request.instructions, **_CACHED}]), ("human", parts)]
