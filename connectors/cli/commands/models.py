"""Commands on the embedder."""

import typer

app = typer.Typer()


@app.command()
def reindex() -> None:
    """Change the stored vectors to those of PROVISO_EMBEDDER."""
    from agent.ingest import reindex
    from agent.runtime import Runtime
    from connectors.cli.progress import show_progress
    from connectors.cli.stores import load_settings

    with Runtime(load_settings()) as runtime, show_progress() as progress:
        done = reindex.reindex(runtime, progress)
    if done.before == done.after:
        print(f"Nothing to do: the stored vectors are those of {done.after}.")
        return
    print(f"Changed from {done.before} to {done.after}. Texts embedded: {done.embedded}.")
    print("Restart every server and worker with these settings.")
    print("The threshold was set with another embedder: run `proviso calibrate` again.")
