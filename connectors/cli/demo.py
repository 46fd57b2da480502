"""`proviso demo`: ingests the sample and asks it a few questions."""

from dataclasses import replace
from pathlib import Path

from agent.domain.answers import Question
from agent.errors import Refusal
from agent.stores.record import KnowledgeStore
from connectors.assistant import open_assistant
from connectors.cli.asking import ask_and_deliver, render
from connectors.cli.ingesting import ingest_and_report
from connectors.sources.folder import list_folder

SAMPLE = Path(__file__).parents[1] / "demo" / "clinic"
_LOCATION = "the sample clinic"

_RULE = "Darf ich Hilfsmittel abgeben und verrechnen?"
_RESTRICTED = "Wie hoch ist das Lohnband für MPA?"
_TOUR = (
    ("The rule says no, another document says yes if: the occupational therapist", "mia.steiner", _RULE),
    ("The same question from the doctor", "nora.keller", _RULE),
    ("And from the physiotherapist, whose exception has an exception", "julien.favre", _RULE),
    ("A restricted document, for someone in HR", "tom.wyss", _RESTRICTED),
    ("For anyone else, that document does not exist", "sandra.huber", _RESTRICTED),
    ("Two rules conflict, so a person must decide", "julien.favre", "Darf ich Videotherapie nach KVG verrechnen?"),
)


def demo() -> int:
    print((SAMPLE / "README.md").read_text(encoding="utf-8").partition("\n")[2])
    print("The first run sets up the stores and fetches two models (1 GB).", flush=True)
    with open_assistant() as assistant:
        with assistant.runtime.database.connection() as connection:
            folder = KnowledgeStore(connection).folder()
        if folder not in (None, _LOCATION):
            raise Refusal(
                f"This home holds the knowledge of {folder}, which the demo would replace. "
                "Set PROVISO_HOME to another folder for it."
            )
        status = ingest_and_report(replace(list_folder(SAMPLE), location=_LOCATION), assistant.runtime)
        for title, person, text in _TOUR:
            email = f"{person}@example.org"
            print(f'\n── {title}\n$ proviso ask "{text}" --as {email}\n')
            print(render(*ask_and_deliver(assistant, Question(text, email))), flush=True)
    print("\nAsk your own with `proviso chat --as mia.steiner@example.org`. `proviso stop` stops the stores.")
    return status
