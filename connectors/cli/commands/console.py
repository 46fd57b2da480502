"""Commands on who is signed in to the console."""

from typing import Annotated

import typer

from connectors.cli.options import group

app = typer.Typer()
console_app = group(app, "console", "Sign-in to the console.")


@console_app.command()
def link(
    person: Annotated[
        str | None,
        typer.Option("--as", metavar="EMAIL", help="Who signs in. Without it: an anonymous reader."),
    ] = None,
    role: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="auditor, reviewer, desk, admin (the default) or unrestricted. Repeatable."),
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="Used without PROVISO_CONSOLE_URL.")] = 8000,
) -> None:
    """Print a link that signs in once."""
    from connectors.cli import console

    console.link(person, role or ["admin"], port)


@console_app.command()
def sessions() -> None:
    """Show who is signed in."""
    from connectors.cli import console

    console.list_sessions()


@console_app.command()
def sign_out(
    email: Annotated[str | None, typer.Argument()] = None,
    everybody: Annotated[bool, typer.Option("--all", help="In place of one person.")] = False,
) -> None:
    """End a person's sessions and unused links, at once."""
    from connectors.cli import console

    console.sign_out(email, everybody)
