"""An approved resolution as a document."""

from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from agent.documents.document import Document, Original, read_document
from agent.documents.report import BadFile
from agent.domain.people import Person
from agent.domain.readers import Readers
from agent.domain.review_items import Item
from agent.domain.sources import RESOLUTIONS
from agent.errors import Refusal
from agent.ingest.permissions.access_file import Principals
from agent.stores.database import Connection
from agent.stores.ledger import Ledger
from agent.stores.sources import begin_scan
from graph_schema.validation import explain

MAX_CHARACTERS = 20_000


def draft_of(item: Item) -> str:
    return f"# {item.question}\n\n{item.answer}\n" if item.question else ""


def document_of(ticket: str, text: str) -> Document:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    try:
        document = read_document(Original(f"{RESOLUTIONS}/{ticket}.md", text.encode(errors="replace")))
    except BadFile as error:
        raise Refusal(f"The text cannot be read: {error}.") from None
    if not document.passages:
        raise Refusal("The text is empty: it needs a sentence below its title.")
    return document


def readers_of(given: Iterable[str], reviewer: Person) -> Readers:
    try:
        principals: tuple[str, ...] = TypeAdapter(Principals).validate_python(list(given))
    except ValidationError as error:
        raise Refusal(f"Readers: {explain(error)}.") from None
    if set(principals).isdisjoint(reviewer.principals):
        raise Refusal("The readers must include the reviewer, who could not take the document back otherwise.")
    return (principals,)


def enter(connection: Connection, document: str, audience: int) -> None:
    """Call in the transaction that publishes it."""
    begin_scan(connection, RESOLUTIONS)
    Ledger(connection).note_readers(RESOLUTIONS, {document: audience}, {})
