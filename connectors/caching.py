"""Keeps what a directory or a chat product has said, for a while."""

import threading
from collections.abc import Callable
from typing import TypeVar

from cachetools import TTLCache, cached

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def remembered(look_up: Callable[[_Key], _Value], seconds: int) -> Callable[[_Key], _Value]:
    """An expired answer is gone, so it cannot stand in when the service fails."""
    return cached(TTLCache(10_000, ttl=seconds), lock=threading.Lock())(look_up)
