"""`proviso init`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from agent.errors import Refusal

_STARTER = Path(__file__).parents[1] / "starter" / "knowledge"


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    try:
        # Hidden entries may stay, so that a new git repository counts as empty.
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise Refusal(f"{folder} is not empty. Name a new folder.")
        # Not copytree, which would pass on the modes of a read-only installation.
        for source in filter(Path.is_file, _STARTER.rglob("*")):
            target = folder / source.relative_to(_STARTER)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error.strerror}.") from error
    quoted = shlex.quote(str(folder))
    print(
        f"Wrote a knowledge folder to {folder}. Try it, then put your own documents, people and rules in its place:\n\n"
        f"  proviso ingest {quoted}\n"
        '  proviso ask "May I book business class?" --as ann@example.org\n'
        f"  proviso eval {shlex.quote(str(folder / 'questions.jsonl'))}\n\n"
        "An ingest replaces the knowledge folder that this home held before."
    )
