"""The keys that the Bot Framework signs with. The SDK's own store blocks, has no timeout and misses a new key."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import httpx
import jwt
from pydantic import BaseModel, HttpUrl

from agent.errors import DeliveryFailed
from connectors.http import reaching, tls_context
from connectors.microsoft import parsed

CHANNEL = "msteams"

_SERVICE = "The Bot Framework's key server"
# Two requests must fit into the 15 seconds that Teams waits.
_TIMEOUT_SECONDS = 5
_KEEP_SECONDS = 24 * 3600
# Anyone can send a token with an unknown key id.
_SEARCH_EVERY_SECONDS = 60


@dataclass(frozen=True)
class SigningKey:
    public_key: Any
    endorsements: list[str]


class _Metadata(BaseModel):
    jwks_uri: HttpUrl


class _Key(BaseModel, extra="allow"):
    kid: str = ""
    endorsements: list[str] | None = None


class _KeySet(BaseModel):
    keys: list[_Key]


class SigningKeys:
    """Holds only keys that are endorsed for Teams. Raises DeliveryFailed if they are needed and cannot be had."""

    def __init__(self, metadata_url: str) -> None:
        self._metadata_url, self._tls = metadata_url, tls_context()
        self._keys: dict[str, SigningKey] = {}
        self._fresh_until = self._next_search = float("-inf")
        self._download: asyncio.Task[None] | None = None

    async def get(self, key_id: str | None) -> SigningKey:
        await self.load()
        if key_id not in self._keys and time.monotonic() >= self._next_search:
            await self._refresh()
            self._next_search = time.monotonic() + _SEARCH_EVERY_SECONDS
        if key_id not in self._keys:
            raise PermissionError("the key is unknown, or not endorsed for Teams")
        return self._keys[key_id]

    async def load(self) -> None:
        if time.monotonic() >= self._fresh_until:
            await self._refresh()

    async def _refresh(self) -> None:
        # Requests that arrive together share one download.
        if self._download is None or self._download.done():
            self._download = asyncio.create_task(self._fetch())
        await asyncio.shield(self._download)

    async def _fetch(self) -> None:
        with reaching(_SERVICE):
            async with httpx.AsyncClient(timeout=_TIMEOUT_SECONDS, verify=self._tls) as client:
                metadata = parsed(_SERVICE, await client.get(self._metadata_url), _Metadata)
                published = parsed(_SERVICE, await client.get(str(metadata.jwks_uri)), _KeySet)
        endorsed = [key.model_dump() for key in published.keys if key.kid and CHANNEL in (key.endorsements or ())]
        try:
            usable = jwt.PyJWKSet(endorsed).keys
        except jwt.PyJWTError as error:
            raise DeliveryFailed(f"{_SERVICE} has no usable key for Teams") from error
        self._keys = {str(key.key_id): SigningKey(key.key, [CHANNEL]) for key in usable}
        self._fresh_until = time.monotonic() + _KEEP_SECONDS
