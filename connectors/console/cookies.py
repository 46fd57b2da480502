"""The console's two cookies, and what is derived from their secrets. No replica needs a key of its own."""

import hmac
from dataclasses import dataclass

from fastapi import Request, Response


@dataclass(frozen=True)
class Cookie:
    name: str
    is_https: bool

    def read(self, request: Request) -> str:
        return request.cookies.get(self._full_name, "")

    def set(self, response: Response, value: str, seconds: int | None = None) -> None:
        response.set_cookie(self._full_name, value, seconds, secure=self.is_https, httponly=True, samesite="lax")

    def clear(self, response: Response) -> None:
        self.set(response, "", seconds=0)

    @property
    def _full_name(self) -> str:
        # The prefix keeps a neighbouring subdomain from setting it.
        return f"__Host-{self.name}" if self.is_https else self.name


def derived(secret: str, purpose: str) -> str:
    """A value that may be shown, and that only the holder of the secret can work out."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()


def proves(given: str, secret: str, purpose: str) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(errors="replace"), derived(secret, purpose).encode())
