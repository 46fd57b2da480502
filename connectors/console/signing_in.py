"""Signing in, by a one-time link or by OpenID Connect, and signing out."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, unquote

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from agent.errors import DeliveryFailed, Refusal
from agent.language.words import clean
from agent.stores.credentials import PAGE_ROLES
from connectors.console.rendering import redirect, render
from connectors.console.settings import ROOT
from connectors.console.visits import Console, Cookie, Field, Visiting, Word, derived, proves
from connectors.http import TIMEOUT_SECONDS

_ATTEMPT_SECONDS = 600
_COOKIE_CHARACTERS = 3500

log = logging.getLogger("proviso.console")


def router(console: Console) -> APIRouter:
    routes, has_provider = APIRouter(), console.settings.oidc_issuer is not None
    # The address that was asked for, until a link is redeemed in this browser.
    wanted = Cookie("proviso_wanted", console.settings.origin)

    @routes.get("/sign-in")
    def sign_in(next: str = "", done: Word = "") -> Response:
        page = render("sign_in", has_provider=has_provider, next=_own_page(next), has_left=done == "out")
        return wanted.set(page, quote(_own_page(next), safe=""), _ATTEMPT_SECONDS)

    @routes.get("/sign-in/link")
    def offer_link(token: Word = "") -> Response:
        """Only the button uses the link up, so a program that previews it does not."""
        return render("link", token=token)

    @routes.post("/sign-in/link")
    def redeem_link(request: Request, token: Field = "") -> Response:
        entered = _enter(request, console, console.sessions.redeem(token), unquote(wanted.read(request)))
        return wanted.set(entered, "", seconds=0)

    @routes.post("/sign-out")
    def sign_out(request: Request, visit: Visiting) -> Response:
        console.sessions.end(console.session_cookie.read(request))
        return console.session_cookie.set(redirect("sign-in", done="out"), "", seconds=0)

    if has_provider:
        _add_oidc(routes, console)
    return routes


def _add_oidc(routes: APIRouter, console: Console) -> None:
    """The code flow with PKCE. Authlib checks the ID token."""
    settings = console.settings
    assert settings.oidc_client_secret
    # It holds the attempt's secret, so that any replica can finish what another began.
    cookie, callback = Cookie("proviso_sign_in", settings.origin), f"{settings.origin}{ROOT}/sign-in/callback"
    provider = OAuth().register(
        "provider",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret.get_secret_value(),
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": settings.oidc_scopes, "code_challenge_method": "S256", "timeout": TIMEOUT_SECONDS},
    )

    @routes.get("/sign-in/start")
    async def start(next: str = "") -> Response:
        attempt = secrets.token_urlsafe(32)
        proofs = {name: derived(attempt, name) for name in ("state", "nonce", "code_verifier")}
        with _provider_errors():
            response = RedirectResponse((await provider.create_authorization_url(callback, **proofs))["url"], 303)
        return cookie.set(response, f"{attempt}.{quote(_own_page(next), safe='')}", _ATTEMPT_SECONDS)

    @routes.get("/sign-in/callback")
    async def finish(request: Request, state: Word = "", code: str = "", error: Word = "") -> Response:
        attempt, _, wanted = cookie.read(request).partition(".")
        if not proves(state, attempt, "state"):
            raise Refusal("This sign-in was not begun in this browser, or took too long. Begin again.")
        if error or not code:
            raise Refusal(f"The identity provider did not sign you in ({error[:100] or 'no code'}).")
        with _provider_errors():
            verifier = derived(attempt, "code_verifier")
            token = await provider.fetch_access_token(callback, code=code, code_verifier=verifier)
            if "id_token" not in token:
                raise Refusal("The identity provider sent no ID token.")
            token["userinfo"] = await provider.parse_id_token(token, nonce=derived(attempt, "nonce"))
            claims = dict(token["userinfo"])
            # Some providers keep the ID token small.
            missing = {settings.oidc_email_claim, settings.oidc_groups_claim} - claims.keys()
            if missing and "userinfo_endpoint" in provider.server_metadata:
                claims = {**await provider.userinfo(token=token), **claims}
        secret = await run_in_threadpool(_begin_session, console, claims)
        return cookie.set(await run_in_threadpool(_enter, request, console, secret, unquote(wanted)), "", seconds=0)


def _begin_session(console: Console, claims: dict[str, object]) -> str:
    email_claim = console.settings.oidc_email_claim
    claimed, listed = claims.get(email_claim), claims.get(console.settings.oidc_groups_claim)
    if not isinstance(claimed, str) or not (email := clean(claimed)):
        raise Refusal(f"The identity provider did not say who you are: the claim `{email_claim}` is missing.")
    if email_claim == "email" and claims.get("email_verified", True) not in (True, "true"):
        raise Refusal("The identity provider has not verified your email address.")
    groups = [group for group in (listed if isinstance(listed, list) else [listed]) if isinstance(group, str)]
    if not (roles := console.settings.roles_of(groups)) & PAGE_ROLES:
        log.info("%s has no role in the console; the provider named %d groups", email, len(groups))
        raise HTTPException(403, "None of your groups has a role in the console.")
    return console.sessions.begin(console.assistant.identities.by_email(email).email or email, roles)


def _enter(request: Request, console: Console, secret: str, wanted: str) -> Response:
    if earlier := console.session_cookie.read(request):
        console.sessions.end(earlier)
    return console.session_cookie.set(RedirectResponse(_own_page(wanted), 303), secret)


def _own_page(wanted: str) -> str:
    """Never another site, and short enough for a cookie."""
    is_own = wanted.startswith(f"{ROOT}/") and wanted.isascii() and wanted.isprintable()
    return wanted if is_own and len(quote(wanted, safe="")) < _COOKIE_CHARACTERS else f"{ROOT}/"


@contextmanager
def _provider_errors() -> Iterator[None]:
    try:
        yield
    except AuthlibBaseError as error:
        raise Refusal(f"The identity provider's answer was not accepted ({clean(str(error))[:200]}).") from error
    except (httpx2.HTTPError, ValueError) as error:
        raise DeliveryFailed(f"The identity provider gives no usable answer ({type(error).__name__})") from error
