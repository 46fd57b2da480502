"""One call to the chat model. It never raises: a call that fails says why."""

import logging
import re
import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import anyio
import langsmith
from anyio.from_thread import start_blocking_portal
from opentelemetry.trace import SpanKind, StatusCode
from pydantic import BaseModel, ConfigDict, ValidationError

from agent.models.chat.settings import ChatSettings
from agent.telemetry.tracing import span

Purpose = Literal["read", "word", "repair", "extract"]

MALFORMED = "malformed output"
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


@dataclass(frozen=True)
class Call:
    request: ChatRequest[Any]
    text: str
    reply: Shape | None
    failure: str | None
    elapsed_ms: int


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
        text, reply, failure = "", None, None
        with span(f"chat {settings.name}", attributes, SpanKind.CLIENT) as current:
            try:
                message = self._portal.call(self._invoke, request, seconds)
                used = message.usage_metadata or {}
                current.set_attributes({f"gen_ai.usage.{n}": used.get(n, 0) for n in ("input_tokens", "output_tokens")})
                text = _UNSTORABLE.sub("", message.text)
                reply = request.shape.model_validate_json(text)
            except Exception as error:  # Each library has errors of its own, and all mean "go on without it".
                failure = _failure(error)
                current.set_attribute("error.type", failure)
                current.set_status(StatusCode.ERROR)
                _log.warning("The chat model %s failed (%s). Going on without it.", settings.chat_model, failure)
        elapsed_ms = round((time.monotonic() - started) * 1000)
        return Call(request, text[:_KEPT_CHARACTERS], reply, failure, elapsed_ms)

    def close(self) -> None:
        self._opened.close()

    async def _invoke(self, request: ChatRequest[Any], seconds: float) -> Any:
        schema = request.shape.model_json_schema()
        strict = {"strict": True} if "openai" in self.settings.provider else {}
        model = self._model.with_structured_output(schema, method="json_schema", include_raw=True, **strict)
        with anyio.fail_after(seconds), langsmith.tracing_context(enabled=False):
            result: Any = await model.ainvoke([("system", request.instructions), ("human", request.material)])
        # The library's parser would mend a reply that was cut off.
        return result["raw"]


def _failure(error: Exception) -> str:
    """Without the error's text, which can quote the prompt or the key."""
    if isinstance(error, ValidationError) or type(error).__name__ == "LengthFinishReasonError":
        return MALFORMED
    if isinstance(error, TimeoutError):
        return "timeout"
    status = getattr(error, "status_code", None)
    return f"HTTP {status}" if status else type(error).__name__
