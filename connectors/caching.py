"""Keeps what a directory or a chat product has said, for a while."""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import TTLCache, cached, keys

_Asked = TypeVar("_Asked")
_Answer = TypeVar("_Answer")


def remembered(
    look_up: Callable[[_Asked], _Answer], seconds: int, key: Callable[[_Asked], Hashable] = keys.hashkey
) -> Callable[[_Asked], _Answer]:
    """An expired answer is gone, so it cannot stand in when the service fails."""
    return cached(TTLCache(10_000, ttl=seconds), key, threading.Lock())(look_up)
