"""What a run has asked of the chat model, as its answers' audit records have it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, Field


class AnswerUse(BaseModel):
    calls: int
    # The input counts the cached ones too.
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    failures: list[str]

    @classmethod
    def recorded(cls, chat_model: Mapping[str, Any]) -> "AnswerUse":
        calls, tokens = chat_model["calls"], {f"{kind}_tokens": n for kind, n in chat_model["tokens"].items()}
        return cls(calls=len(calls), failures=[each["failure"] for each in calls if each["failure"]], **tokens)


class Spread(BaseModel):
    median: int
    most: int
    total: int


class RunUse(BaseModel):
    calls: Spread = Field(title="Calls")
    tokens: Spread = Field(title="Tokens")
    input_tokens: Spread = Field(title="Input tokens")
    cached_tokens: Spread = Field(title="Input tokens from the cache")
    output_tokens: Spread = Field(title="Output tokens")


def use_per_answer(uses: Sequence[AnswerUse]) -> RunUse | None:
    """None without a chat model."""
    if not uses:
        return None
    counts = [each.model_dump() | {"tokens": each.input_tokens + each.output_tokens} for each in uses]
    return RunUse(**{name: _spread(sorted(each[name] for each in counts)) for name in RunUse.model_fields})


def by_cause(failures: Sequence[str]) -> str:
    return ", ".join(f"{cause}: {count}" for cause, count in Counter(failures).most_common())


def _spread(ordered: Sequence[int]) -> Spread:
    return Spread(median=ordered[len(ordered) // 2], most=ordered[-1], total=sum(ordered))
