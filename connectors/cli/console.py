"""`proviso console`."""

import sys

from agent.access.sessions import LINK_MINUTES, PAGE_ROLES, Role
from agent.errors import Refusal
from agent.language.words import clean
from connectors.cli.people import person_called
from connectors.cli.stores import open_database
from connectors.console.settings import ROOT, ConsoleSettings


def link(person: str | None, names: list[str], port: int) -> None:
    if unknown := [name for name in names if name not in list(Role)]:
        raise Refusal(f"There is no role {unknown[0]!r}. The roles are {', '.join(Role)}.")
    if not (roles := set(map(Role, names))) & PAGE_ROLES:
        raise Refusal("`unrestricted` opens no page. Add --role auditor.")
    console = ConsoleSettings.from_environment()
    with open_database() as database:
        email = None if person is None else person_called(person, database).email
        token = console.sessions(database).create_link(email, roles)
    print(f"{console.origin or f'http://127.0.0.1:{port}'}{ROOT}/sign-in/link?token={token}")
    print(f"It works once, within {LINK_MINUTES} minutes, while `proviso serve` runs.", file=sys.stderr)


def list_sessions() -> None:
    with open_database() as database:
        found = ConsoleSettings.from_environment().sessions(database).live()
    for each in found:
        times = f"since {each.began_at.astimezone():%Y-%m-%d %H:%M}, last seen {each.seen_at.astimezone():%H:%M %Z}"
        print(f"{each.email or 'a link without a person'}  {','.join(sorted(each.roles))}  {times}")
    if not found:
        print("Nobody is signed in.")


def sign_out(email: str | None, everybody: bool) -> None:
    if everybody == (email is not None):
        raise Refusal("Give either an email address or --all.")
    with open_database() as database:
        ended = ConsoleSettings.from_environment().sessions(database).end_all(email and clean(email).lower())
    print(f"Sessions and links ended: {ended}.")
