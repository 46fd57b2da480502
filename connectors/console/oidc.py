"""Sign-in at an OpenID Connect provider: the code flow with PKCE. Authlib checks the ID token."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth

from agent.errors import DeliveryFailed, Refusal
from agent.language.words import clean
from connectors.console.cookies import derived
from connectors.console.settings import ROOT, ConsoleSettings
from connectors.http import TIMEOUT_SECONDS


@dataclass(frozen=True)
class SignedInAccount:
    email: str
    groups: list[str]


class Provider:
    """`attempt` is a secret in the browser's cookie, so that any replica can finish what another began."""

    def __init__(self, settings: ConsoleSettings) -> None:
        assert settings.oidc_client_secret
        self._settings, self._callback = settings, f"{settings.origin}{ROOT}/sign-in/callback"
        self._client = OAuth().register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret.get_secret_value(),
            server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": settings.oidc_scopes, "code_challenge_method": "S256", "timeout": TIMEOUT_SECONDS},
        )

    async def address(self, attempt: str) -> str:
        """Where the browser is sent to sign in."""
        proofs = {name: derived(attempt, name) for name in ("state", "nonce", "code_verifier")}
        with _explained():
            return str((await self._client.create_authorization_url(self._callback, **proofs))["url"])

    async def account(self, attempt: str, code: str) -> SignedInAccount:
        email_claim, groups_claim = self._settings.oidc_email_claim, self._settings.oidc_groups_claim
        with _explained():
            verifier = derived(attempt, "code_verifier")
            token = await self._client.fetch_access_token(self._callback, code=code, code_verifier=verifier)
            if "id_token" not in token:
                raise Refusal("The identity provider sent no ID token.")
            token["userinfo"] = await self._client.parse_id_token(token, nonce=derived(attempt, "nonce"))
            claims = dict(token["userinfo"])
            # Some providers keep the ID token small.
            if {email_claim, groups_claim} - claims.keys() and "userinfo_endpoint" in self._client.server_metadata:
                claims = {**await self._client.userinfo(token=token), **claims}
        email, groups = claims.get(email_claim), claims.get(groups_claim)
        if not isinstance(email, str) or not clean(email):
            raise Refusal(f"The identity provider did not say who you are: the claim `{email_claim}` is missing.")
        if email_claim == "email" and claims.get("email_verified", True) not in (True, "true"):
            raise Refusal("The identity provider has not verified your email address.")
        listed = groups if isinstance(groups, list) else [groups]
        return SignedInAccount(clean(email), [group for group in listed if isinstance(group, str)])


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except AuthlibBaseError as error:
        raise Refusal(f"The identity provider's answer was not accepted ({clean(str(error))[:200]}).") from error
    except (httpx2.HTTPError, ValueError) as error:
        raise DeliveryFailed(f"The identity provider gives no usable answer ({type(error).__name__})") from error
