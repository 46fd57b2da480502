"""What came back from a provider, in one form for all four."""

import re
from dataclasses import dataclass
from typing import Any

from agent.models.chat.failures import CUT_OFF, EMPTY, FILTERED, REFUSED, TIMEOUT, message_of, name_of

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]|\\u0000")
# A server without a reasoning parser leaves the thoughts before the reply. The opening tag can be part of the prompt.
_THOUGHTS = re.compile(r"\A\s*+(?:(?!\{).*?</think>|<think>.*)", re.DOTALL)
_REASON_FIELDS = ("finish_reason", "stop_reason", "done_reason")
_BAD_ENDINGS = {
    "length": CUT_OFF,
    "max_tokens": CUT_OFF,
    "model_context_window_exceeded": CUT_OFF,
    "refusal": REFUSED,
    "content_filter": FILTERED,
}


@dataclass(frozen=True)
class Completion:
    text: str = ""
    failure: str | None = None
    # The provider's or the model's own words on the failure, as they came.
    message: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0


def from_message(message: Any) -> Completion:
    """Of LangChain's message, whose `text` has no thinking blocks."""
    text, used = _reply_in(message.text), message.usage_metadata or {}
    reasons = (message.response_metadata.get(name) for name in _REASON_FIELDS)
    ending = next((_BAD_ENDINGS[reason] for reason in reasons if reason in _BAD_ENDINGS), None)
    refusal = str(message.additional_kwargs.get("refusal") or "")
    failure = REFUSED if refusal else ending or (None if text else EMPTY)
    cached = used.get("input_token_details", {}).get("cache_read") or 0
    return Completion(text, failure, refusal, used.get("input_tokens", 0), used.get("output_tokens", 0), cached)


def from_error(error: Exception) -> Completion:
    # OpenAI's library raises for a reply that was cut off or filtered, and hands that reply along.
    if (stopped := getattr(error, "completion", None)) is None:
        failure = name_of(error)
        return Completion(failure=failure, message="" if failure == TIMEOUT else message_of(error))
    choice, used = stopped.choices[0], stopped.model_dump(include={"usage"}, warnings=False)["usage"] or {}
    return Completion(
        _reply_in(getattr(choice.message, "content", None) or ""),
        _BAD_ENDINGS.get(choice.finish_reason, CUT_OFF),
        input_tokens=used.get("prompt_tokens") or 0,
        output_tokens=used.get("completion_tokens") or 0,
        cached_tokens=(used.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
    )


def _reply_in(text: str) -> str:
    return _THOUGHTS.sub("", _UNSTORABLE.sub("", text)).strip()
