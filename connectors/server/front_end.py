"""What the server needs of a chat product's inbound side."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from fastapi import APIRouter


class FrontEnd(Protocol):
    router: APIRouter

    def running(self) -> AbstractAsyncContextManager[None]:
        """Held while the server runs. Raises Refusal on entry if the settings cannot work."""

    async def is_ready(self) -> bool: ...
