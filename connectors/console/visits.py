"""Who is visiting, and whether they may. Every page but sign-in is behind `admitting`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, status
from fastapi.responses import HTMLResponse

from agent.access.sessions import Role, Session, actor
from agent.audit.trail import Auditor, Trail
from agent.domain.people import Person
from agent.service.assistant import Assistant
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import Snapshot, open_snapshot
from connectors.console.cookies import Cookie, derived, proves
from connectors.console.navigation import SECTIONS, MenuItem
from connectors.console.rendering import render
from connectors.console.settings import ROOT, ConsoleSettings


class SignedOut(Exception):
    pass


class Console:
    """What all requests share."""

    def __init__(self, assistant: Assistant, settings: ConsoleSettings) -> None:
        self.assistant, self.settings = assistant, settings
        self.sessions = settings.sessions(assistant.runtime.database)
        self.session_cookie = Cookie("proviso_session", settings.is_https)
        self.attempt_cookie = Cookie("proviso_sign_in", settings.is_https)


class Visit:
    def __init__(self, request: Request, assistant: Assistant, session: Session, csrf: str) -> None:
        self.request, self.assistant, self.session, self.csrf = request, assistant, session, csrf
        self.runtime, self.database = assistant.runtime, assistant.runtime.database
        # Anew for each request, so that a lost group or a closed account holds at once.
        self.person = assistant.identities.by_email(session.email) if session.email else Person()
        self.actor = actor(self.person.email)

    @property
    def sections(self) -> dict[str, MenuItem]:
        return {name: section for name, section in SECTIONS.items() if self.session.holds(section.roles)}

    @property
    def section(self) -> str:
        return self.request.url.path.removeprefix(f"{ROOT}/").partition("/")[0]

    @property
    def is_admin(self) -> bool:
        return Role.ADMIN in self.session.roles

    @property
    def may_reveal(self) -> bool:
        return Role.UNRESTRICTED in self.session.roles

    def has_knowledge(self) -> bool:
        with self.database.connection() as connection:
            return KnowledgeStore(connection).published().generation > 0

    def trail(self, reason_to_reveal: str | None = None) -> Trail:
        if reason_to_reveal is not None and not self.may_reveal:
            raise HTTPException(status.HTTP_403_FORBIDDEN, "Restricted content needs the role unrestricted.")
        via = None if self.person.email else self.actor
        return Trail(self.database, Auditor(self.person, reason_to_reveal is not None, reason_to_reveal or "", via))

    def snapshot(self) -> AbstractContextManager[Snapshot]:
        return open_snapshot(self.database, self.person)

    def page(self, template: str, status_code: int = status.HTTP_200_OK, /, **values: object) -> HTMLResponse:
        return render(template, status_code, visit=self, **values)


def _console(request: Request) -> Console:
    console: Console = request.app.state.console
    return console


Shared = Annotated[Console, Depends(_console)]


@dataclass(frozen=True)
class _Sent:
    secret: str
    csrf: str


async def _sent(request: Request, console: Shared) -> _Sent:
    csrf = "" if request.method == "GET" else str((await request.form()).get("csrf", ""))
    return _Sent(console.session_cookie.read(request), csrf)


def _visit(request: Request, console: Shared, sent: Annotated[_Sent, Depends(_sent)]) -> Visit:
    if not sent.secret or not (session := console.sessions.find(sent.secret)):
        raise SignedOut
    visit = request.state.visit = Visit(request, console.assistant, session, derived(sent.secret, "csrf"))
    if request.method != "GET" and not proves(sent.csrf, sent.secret, "csrf"):
        raise HTTPException(status.HTTP_403_FORBIDDEN, "This form is not from your session. Load the page again.")
    return visit


Visiting = Annotated[Visit, Depends(_visit)]


def admitting(section: MenuItem) -> Callable[[Visit], None]:
    def admit(visit: Visiting) -> None:
        if not visit.session.holds(section.roles):
            roles = " or ".join(sorted(section.roles))
            raise HTTPException(status.HTTP_403_FORBIDDEN, f"{section.title} needs the role {roles}.")

    return admit


def from_this_site(request: Request) -> None:
    """Also for the forms that come before a session, and so have no token."""
    if request.method != "GET" and request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(status.HTTP_403_FORBIDDEN, "This form was sent from another site.")
