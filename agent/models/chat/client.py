"""One call to the chat model. It never raises: a call that fails says why."""

import json
import logging
import re
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import anyio
import langsmith
from anyio.from_thread import start_blocking_portal
from opentelemetry.trace import SpanKind, StatusCode
from pydantic import BaseModel, ConfigDict

from agent.models.chat.failures import MALFORMED as MALFORMED
from agent.models.chat.failures import detail_of, failure_of
from agent.models.chat.schemas import format_option
from agent.models.chat.settings import ChatSettings
from agent.telemetry.tracing import span

Purpose = Literal["read", "find", "check", "repair", "exam", "extract", "word"]

_KEPT_CHARACTERS = 20_000
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]|\\u0000")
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
        return cls(
            purpose, instructions, material, shape, len(opening) if stable and material.startswith(opening) else 0
        )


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

    def call(self, request: ChatRequest[Any], seconds: float) -> Call:
        settings, started = self.settings, time.monotonic()
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": _PROVIDER_NAMES.get(settings.provider, settings.provider),
            "gen_ai.request.model": settings.name,
            "proviso.purpose": request.purpose,
        }
        text, reply, failure, detail, tokens = "", None, None, None, (0, 0, 0)
        with span(f"chat {settings.name}", attributes, SpanKind.CLIENT) as current:
            try:
                message = self._portal.call(self._invoke, request, seconds)
                used = message.usage_metadata or {}
                cached = used.get("input_token_details", {}).get("cache_read") or 0
                tokens = (used.get("input_tokens", 0), used.get("output_tokens", 0), cached)
                current.set_attributes({f"gen_ai.usage.{n}": used.get(n, 0) for n in ("input_tokens", "output_tokens")})
                text = _UNSTORABLE.sub("", message.text)
                reply = request.shape.model_validate_json(text)
            except Exception as error:  # Each library has errors of its own, and all mean "go on without it".
                failure, detail = failure_of(error), detail_of(error, settings.chat_api_key)
                current.set_attribute("error.type", failure)
                current.set_status(StatusCode.ERROR)
                _log.warning("The chat model %s failed (%s). Going on without it.", settings.chat_model, failure)
        elapsed_ms = round((time.monotonic() - started) * 1000)
        return Call(request, text[:_KEPT_CHARACTERS], reply, failure, elapsed_ms, *tokens, detail)

    def close(self) -> None:
        self._opened.close()

    async def _invoke(self, request: ChatRequest[Any], seconds: float) -> Any:
        form = format_option(self.settings.provider, request.shape)
        with anyio.fail_after(seconds), langsmith.tracing_context(enabled=False):
            return await self._model.ainvoke([("system", request.instructions), ("human", request.material)], **form)
