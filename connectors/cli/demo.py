"""`proviso demo`: ingests a sample and asks it a few questions."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from agent.domain.answers import Question
from agent.errors import Refusal
from agent.stores.record import KnowledgeStore
from connectors.assistant import open_assistant
from connectors.cli.asking import ask_and_deliver, render
from connectors.cli.ingesting import ingest_and_report
from connectors.sources.folder import list_folder

SAMPLES = Path(__file__).parents[1] / "demo"

_RULE = "Darf ich Hilfsmittel abgeben und verrechnen?"
_RESTRICTED = "Wie hoch ist das Lohnband für MPA?"
_CLINIC = (
    ("The rule says no, another document says yes if: the occupational therapist", "mia.steiner", _RULE),
    ("The same question from the doctor", "nora.keller", _RULE),
    ("And from the physiotherapist, whose exception has an exception", "julien.favre", _RULE),
    ("A restricted document, for someone in HR", "tom.wyss", _RESTRICTED),
    ("For anyone else, that document does not exist", "sandra.huber", _RESTRICTED),
    ("Two rules conflict, so a person must decide", "julien.favre", "Darf ich Videotherapie nach KVG verrechnen?"),
)
_VACATION = "Wie viele Ferientage habe ich?"
_MACHINERY = (
    ("The amount decides whose approval it takes", "anna.baertschi", "Darf ich eine Bestellung für CHF 8000 auslösen?"),
    ("A buyer has other tiers", "miriam.koller", "Darf ich eine Bestellung für CHF 8000 auslösen?"),
    ("An entitlement, by the site and the years of service in the profile", "reto.zollinger", _VACATION),
    ("An apprentice's is another", "noah.frischknecht", _VACATION),
    ("A duty, with its exception", "anna.baertschi", "Muss ich Sicherheitsschuhe tragen?"),
    ("The expenses policy of 2019 has been replaced", "anna.baertschi", "Wie hoch ist die Kilometerentschädigung?"),
)
_TOURS = {"clinic": _CLINIC, "machinery": _MACHINERY}
_HELP = "clinic: roles, exceptions and access. machinery: amounts, sites, duties and dates."


def demo(sample: Annotated[Literal["clinic", "machinery"], typer.Argument(help=_HELP)] = "clinic") -> int:
    location, tour = f"the sample {sample}", _TOURS[sample]
    print((SAMPLES / sample / "README.md").read_text(encoding="utf-8").partition("\n")[2])
    print("The first run sets up the stores and fetches two models (1 GB).", flush=True)
    with open_assistant() as assistant:
        with assistant.runtime.database.connection() as connection:
            folder = KnowledgeStore(connection).folder()
        if folder not in (None, location):
            raise Refusal(
                f"This home holds the knowledge of {folder}, which the demo would replace. "
                "Set PROVISO_HOME to another folder for it."
            )
        status = ingest_and_report(replace(list_folder(SAMPLES / sample), location=location), assistant.runtime)
        for title, person, text in tour:
            email = f"{person}@example.org"
            print(f'\n── {title}\n$ proviso ask "{text}" --as {email}\n')
            print(render(*ask_and_deliver(assistant, Question(text, email))), flush=True)
    print(f"\nAsk your own with `proviso chat --as {tour[0][1]}@example.org`. `proviso stop` stops the stores.")
    return status
