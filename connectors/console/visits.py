"""What a request to the console brings: who is visiting, whether they may, and what their forms may hold."""

import hmac
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import Depends, Form, HTTPException, Query, Request, Response
from pydantic import AfterValidator

from agent.audit.trail import Trail
from agent.console.vocabulary import unheld_roles
from agent.domain.answers import Named
from agent.domain.people import Person
from agent.errors import Refusal
from agent.language.words import clean
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from agent.stores.audit.search import Auditor
from agent.stores.credentials import Role, actor
from agent.stores.record import KnowledgeStore
from agent.stores.snapshot import Snapshot, open_snapshot
from connectors.api import status_of
from connectors.console.rendering import render
from connectors.console.settings import ROOT, ConsoleSettings

_STAFF = {Role.AUDITOR, Role.REVIEWER, Role.DESK}
# By path and in the order of the navigation, the roles of which any opens it. An admin opens all.
SECTIONS = {
    "ask": {*_STAFF, Role.EMPLOYEE},
    "documents": {*_STAFF, Role.EMPLOYEE},
    "knowledge": _STAFF,
    "review": {Role.REVIEWER},
    "rules": {Role.REVIEWER},
    "vocabulary": {Role.REVIEWER},
    "desk": {Role.DESK},
    "traces": {Role.AUDITOR},
    "overview": _STAFF,
}
_LONGEST = 1000
_SIGNED_OUT = "Nothing was sent. Sign in in another tab, then go back, copy your text and load the page again."

Word = Annotated[str, Query(max_length=_LONGEST), AfterValidator(clean)]
Field = Annotated[str, Form(max_length=_LONGEST), AfterValidator(clean)]
# Its limit is checked where it is used, so that the form can come back with the text still in it.
Prose = Annotated[str, Form()]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


class Cookie:
    def __init__(self, name: str, origin: str | None) -> None:
        self._is_https = (origin or "").startswith("https:")
        # The prefix keeps a neighbouring subdomain from setting it.
        self._name = f"__Host-{name}" if self._is_https else name

    def read(self, request: Request) -> str:
        return request.cookies.get(self._name, "")

    def set(self, response: Response, value: str, seconds: int | None = None) -> Response:
        response.set_cookie(self._name, value, seconds, secure=self._is_https, httponly=True, samesite="lax")
        return response


def derived(secret: str, purpose: str) -> str:
    """A value that may be shown, and that only the holder of a cookie can work out. So no replica needs a key."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()


def proves(given: str, secret: str, purpose: str) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(errors="replace"), derived(secret, purpose).encode())


class Console:
    """What all requests share."""

    def __init__(self, assistant: Assistant, settings: ConsoleSettings) -> None:
        self.assistant, self.settings = assistant, settings
        self.sessions = settings.sessions(assistant.runtime.database)
        self.session_cookie = Cookie("proviso_session", settings.origin)


async def _sent_token(request: Request) -> str:
    return "" if request.method == "GET" else str((await request.form()).get("csrf", ""))


class Visit:
    """A request within a session. A form must carry that session's token."""

    def __init__(self, request: Request, token: Annotated[str, Depends(_sent_token)]) -> None:
        console: Console = request.app.state.console
        secret = console.session_cookie.read(request)
        if not secret or not (session := console.sessions.find(secret)):
            raise HTTPException(401, _SIGNED_OUT)
        self.assistant, self.settings = console.assistant, console.settings
        self.runtime, self.database = console.assistant.runtime, console.assistant.runtime.database
        # Anew for each request, so that a lost group or a closed account holds at once.
        self.person = self.assistant.identities.by_email(session.email) if session.email else Person()
        self.session, self.actor, self.csrf = session, actor(self.person.email), derived(secret, "csrf")
        self.is_admin, self.may_reveal = Role.ADMIN in session.roles, Role.UNRESTRICTED in session.roles
        self.is_employee = not (self.is_admin or session.roles & _STAFF)
        self.sections = [name for name, roles in SECTIONS.items() if self.is_admin or session.roles & roles]
        self.section = request.url.path.removeprefix(f"{ROOT}/").partition("/")[0]
        request.state.visit = self
        if request.method != "GET" and not proves(token, secret, "csrf"):
            raise HTTPException(403, "This form is not from your session. Load the page again.")

    def has_knowledge(self) -> bool:
        with self.database.connection() as connection:
            return KnowledgeStore(connection).published().generation > 0

    def trail(self, reason_to_reveal: str | None = None) -> Trail:
        if reason_to_reveal is not None and not self.may_reveal:
            raise HTTPException(403, "Restricted content needs the role unrestricted.")
        via = None if self.person.email else self.actor
        return Trail(self.database, Auditor(self.person, reason_to_reveal is not None, reason_to_reveal or "", via))

    def snapshot(self) -> AbstractContextManager[Snapshot]:
        return open_snapshot(self.database, self.person)

    def unheld_roles(self) -> list[Named]:
        """Those that have rules and no people."""
        if not self.has_knowledge():
            return []
        with self.snapshot() as snapshot:
            return unheld_roles(snapshot)

    def audit(self, event: str, summary: str | None, about: str | None = None) -> None:
        with self.database.connection() as connection:
            chain.append_event(connection, event, {"summary": summary}, actor=self.actor, about=about)

    def page(self, template: str, refusal: Refusal | None = None, /, **values: object) -> Response:
        """A refusal gives the page its status and its `problem`."""
        code, problem = (status_of(refusal), str(refusal)) if refusal else (200, "")
        return render(template, code, visit=self, problem=problem, **values)


Visiting = Annotated[Visit, Depends()]


def admitting(section: str) -> Callable[[Visit], None]:
    def admit(visit: Visiting) -> None:
        if section not in visit.sections:
            raise HTTPException(403, f"{section.capitalize()} needs the role {' or '.join(sorted(SECTIONS[section]))}.")

    return admit


def from_this_site(request: Request) -> None:
    """Also for the forms that come before a session, and so have no token."""
    if request.method != "GET" and request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, "This form was sent from another site.")
