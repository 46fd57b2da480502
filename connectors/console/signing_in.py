"""Signing in, by OIDC or by a one-time link, and signing out."""

import logging
import secrets
from urllib.parse import quote, unquote

from fastapi import APIRouter, HTTPException, Request, Response, status
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from agent.access.sessions import PAGE_ROLES
from agent.errors import Refusal
from connectors.console.cookies import proves
from connectors.console.fields import Field, Word
from connectors.console.oidc import Provider, SignedInAccount
from connectors.console.rendering import redirect, render
from connectors.console.settings import ROOT, ConsoleSettings
from connectors.console.visits import Console, Shared, Visiting

_ATTEMPT_SECONDS = 600

log = logging.getLogger("proviso.console")


def router(settings: ConsoleSettings) -> APIRouter:
    routes = APIRouter()
    provider = Provider(settings) if settings.oidc_issuer else None

    @routes.get("/sign-in")
    def sign_in(next: str = "", done: Word = "") -> Response:
        return render("sign_in", has_provider=provider is not None, next=_own_page(next), has_left=done == "out")

    @routes.get("/sign-in/link")
    def offer_link(token: Word = "") -> Response:
        """Only the button uses the link up, so a program that previews it does not."""
        return render("link", token=token)

    @routes.post("/sign-in/link")
    def redeem_link(request: Request, console: Shared, token: Field = "") -> Response:
        return _enter(request, console, console.sessions.redeem(token), "")

    @routes.post("/sign-out")
    def sign_out(visit: Visiting, console: Shared) -> Response:
        console.sessions.end(console.session_cookie.read(visit.request))
        response = redirect("sign-in", done="out")
        console.session_cookie.clear(response)
        return response

    if provider is None:
        return routes

    @routes.get("/sign-in/start")
    async def start(console: Shared, next: str = "") -> Response:
        attempt = secrets.token_urlsafe(32)
        response = RedirectResponse(await provider.address(attempt), status.HTTP_303_SEE_OTHER)
        console.attempt_cookie.set(response, f"{attempt}.{quote(_own_page(next), safe='')}", _ATTEMPT_SECONDS)
        return response

    @routes.get("/sign-in/callback")
    async def finish(request: Request, console: Shared, state: Word = "", code: str = "", error: Word = "") -> Response:
        attempt, _, wanted = console.attempt_cookie.read(request).partition(".")
        if not proves(state, attempt, "state"):
            raise Refusal("This sign-in was not begun in this browser, or took too long. Begin again.")
        if error or not code:
            raise Refusal(f"The identity provider did not sign you in ({error[:100] or 'no code'}).")
        secret = await run_in_threadpool(_admit, console, await provider.account(attempt, code))
        response = await run_in_threadpool(_enter, request, console, secret, unquote(wanted))
        console.attempt_cookie.clear(response)
        return response

    return routes


def _admit(console: Console, account: SignedInAccount) -> str:
    roles = console.settings.roles_of(account.groups)
    if not roles & PAGE_ROLES:
        log.info("%s has no role in the console; the provider named %d groups", account.email, len(account.groups))
        raise HTTPException(status.HTTP_403_FORBIDDEN, "None of your groups has a role in the console.")
    return console.sessions.begin(console.assistant.identities.by_email(account.email).email or account.email, roles)


def _enter(request: Request, console: Console, secret: str, wanted: str) -> Response:
    if earlier := console.session_cookie.read(request):
        console.sessions.end(earlier)
    response = RedirectResponse(_own_page(wanted), status.HTTP_303_SEE_OTHER)
    console.session_cookie.set(response, secret)
    return response


def _own_page(wanted: str) -> str:
    """Never another site, and short enough for a cookie."""
    is_own = wanted.startswith(f"{ROOT}/") and wanted.isascii() and wanted.isprintable() and len(wanted) < 1000
    return wanted if is_own else f"{ROOT}/"
