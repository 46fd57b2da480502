"""Checks the token that comes with an activity. This is all use of the archived Bot Framework SDK."""

import asyncio
import time
from types import SimpleNamespace

import httpx
import jwt
from botframework.connector.auth import JwtTokenExtractor, VerifyOptions
from pydantic import BaseModel, HttpUrl

from agent.errors import DeliveryFailed
from connectors.http import one_field, reaching, tls_context
from connectors.microsoft import read_reply
from connectors.teams.settings import TeamsSettings

CHANNEL = "msteams"

_SERVICE = "The Bot Framework's key server"
# Two requests must fit into the 15 seconds that Teams waits.
_TIMEOUT_SECONDS = 5
_KEEP_SECONDS = 24 * 3600
# Anyone can send a token with an unknown key id.
_SEARCH_EVERY_SECONDS = 60
_CLOCK_SKEW_SECONDS = 300


class _PublishedKey(BaseModel, extra="allow"):
    kid: str = ""
    endorsements: list[str] | None = None


_KEYS_URL, _KEYS = one_field(HttpUrl, "jwks_uri"), one_field(list[_PublishedKey], "keys")


class Authenticator:
    """Built on the SDK's extractor. Its adapters also let in emulator and skill tokens, for any service URL."""

    def __init__(self, settings: TeamsSettings) -> None:
        self._app_id, self.keys = settings.teams_app_id, SigningKeys(str(settings.teams_openid_url))
        options = VerifyOptions([settings.teams_issuer], None, _CLOCK_SKEW_SECONDS, ignore_expiration=False)
        self._extractor = JwtTokenExtractor(options, str(settings.teams_openid_url), ["RS256"])
        self._extractor.open_id_metadata = self.keys

    async def service_url(self, authorization: str) -> str:
        """The one that the token vouches for. Raises PermissionError, or DeliveryFailed if the keys are missing."""
        try:
            identity = await self._extractor.get_identity_from_auth_header(authorization, CHANNEL)
        except (DeliveryFailed, PermissionError):
            raise
        except Exception as error:
            # The SDK raises a bare Exception for some tokens.
            raise PermissionError(f"the token is not valid ({type(error).__name__})") from None
        if identity is None:
            raise PermissionError("there is no token from the Bot Framework")
        if not self._app_id or identity.claims.get("aud") != self._app_id:
            raise PermissionError("the token is for another app")
        service_url = identity.claims.get("serviceurl")
        if "exp" not in identity.claims or not service_url or not isinstance(service_url, str):
            raise PermissionError("the token lacks an expiry or a service URL")
        return service_url


class SigningKeys:
    """The keys that are endorsed for Teams. The SDK's own store blocks, has no timeout and misses a new key."""

    def __init__(self, metadata_url: str) -> None:
        self._metadata_url, self._tls = metadata_url, tls_context()
        self._keys: dict[str, object] = {}
        self._fresh_until = self._next_search = float("-inf")
        self._download: asyncio.Task[None] | None = None

    async def get(self, key_id: str | None) -> SimpleNamespace:
        """Called by the SDK."""
        await self.load()
        if key_id not in self._keys and time.monotonic() >= self._next_search:
            await self.load(afresh=True)
            self._next_search = time.monotonic() + _SEARCH_EVERY_SECONDS
        if key_id not in self._keys:
            raise PermissionError("the key is unknown, or not endorsed for Teams")
        return SimpleNamespace(public_key=self._keys[key_id], endorsements=[CHANNEL])

    async def load(self, afresh: bool = False) -> None:
        if afresh or time.monotonic() >= self._fresh_until:
            # Requests that arrive together share one download.
            if self._download is None or self._download.done():
                self._download = asyncio.create_task(self._fetch())
            await asyncio.shield(self._download)

    async def _fetch(self) -> None:
        with reaching(_SERVICE):
            async with httpx.AsyncClient(timeout=_TIMEOUT_SECONDS, verify=self._tls) as client:
                url = read_reply(_SERVICE, await client.get(self._metadata_url), _KEYS_URL).value
                published = read_reply(_SERVICE, await client.get(str(url)), _KEYS).value
        endorsed = [key.model_dump() for key in published if key.kid and CHANNEL in (key.endorsements or ())]
        try:
            usable = jwt.PyJWKSet(endorsed).keys
        except jwt.PyJWTError as error:
            raise DeliveryFailed(f"{_SERVICE} has no usable key for Teams") from error
        self._keys = {str(key.key_id): key.key for key in usable}
        self._fresh_until = time.monotonic() + _KEEP_SECONDS
