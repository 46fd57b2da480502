"""`proviso console` and `proviso keys`: who may use the console and the HTTP API."""

import sys
from typing import Annotated

from typer import Argument, Option, Typer

from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.credentials import LINK_MINUTES, PAGE_ROLES, Role, create_key, list_keys, revoke_key
from connectors.cli.home import open_database
from connectors.cli.terminal import as_person, person_called
from connectors.console.settings import ROOT, ConsoleSettings

console, keys = Typer(), Typer()


@console.command()
def link(
    person: Annotated[str | None, as_person("Who signs in. Without it: an anonymous reader.")] = None,
    role: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="employee, auditor, reviewer, desk, admin (the default), unrestricted. Repeatable."
        ),
    ] = None,
    port: Annotated[int, Option(min=1, max=65535, help="Used without PROVISO_CONSOLE_URL.")] = 8000,
) -> None:
    """Print a link that signs in once."""
    names = role or ["admin"]
    if unknown := [name for name in names if name not in list(Role)]:
        raise Refusal(f"There is no role {unknown[0]!r}. The roles are {', '.join(Role)}.")
    if not (roles := set(map(Role, names))) & PAGE_ROLES:
        raise Refusal("`unrestricted` opens no page. Add --role auditor.")
    settings = ConsoleSettings.from_environment()
    with open_database() as database:
        email = None if person is None else person_called(person, database).email
        token = settings.sessions(database).create_link(email, roles)
    print(f"{settings.origin or f'http://127.0.0.1:{port}'}{ROOT}/sign-in/link?token={token}")
    print(f"It works once, within {LINK_MINUTES} minutes, while `proviso serve` runs.", file=sys.stderr)


@console.command()
def sessions() -> None:
    """Show who is signed in."""
    with open_database() as database:
        found = ConsoleSettings.from_environment().sessions(database).live()
    for each in found:
        times = f"since {each.began_at.astimezone():%Y-%m-%d %H:%M}, last seen {each.seen_at.astimezone():%H:%M %Z}"
        print(f"{each.email or 'a link without a person'}  {','.join(sorted(each.roles))}  {times}")
    if not found:
        print("Nobody is signed in.")


@console.command()
def sign_out(
    email: Annotated[str | None, Argument()] = None,
    everybody: Annotated[bool, Option("--all", help="In place of one person.")] = False,
) -> None:
    """End a person's sessions and unused links, at once."""
    if everybody == (email is not None):
        raise Refusal("Give either an email address or --all.")
    with open_database() as database:
        ended = ConsoleSettings.from_environment().sessions(database).end_all(email and clean(email).lower())
    print(f"Sessions and links ended: {ended}.")


@keys.command()
def create(
    email: Annotated[str | None, as_person("Whom the key asks as.")] = None,
    for_others: Annotated[bool, Option("--for-others", help="It may ask as anyone, and read as they do.")] = False,
    name: Annotated[str, Option(help="What it is for.")] = "",
) -> None:
    """Print a new key."""
    with open_database() as database:
        person = None if email is None else person_called(email, database).email
        print(create_key(database, clean(name), person, for_others))
    print("Keep it safe: it cannot be shown again.", file=sys.stderr)


@keys.command("list")
def show_keys() -> None:
    """Show each key's id and rights."""
    with open_database() as database:
        found = list_keys(database)
    for key in found:
        asks_as = ", ".join(filter(None, [key.person, "for others" if key.asks_for_others else None]))
        state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else f"since {key.created_at:%Y-%m-%d}"
        print(f"{key.id}  {state}  {asks_as}  {key.name}".rstrip())
    if not found:
        print("There are no keys.")


@keys.command()
def revoke(key_id: str) -> None:
    """End a key, at once."""
    with open_database() as database:
        revoke_key(database, clean(key_id))
    print(f"{key_id} is revoked.")
