"""`proviso ask` and `proviso chat`."""

import sys
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agent.domain.answers import Answer, Question, Strategy, checked
from agent.domain.people import Person
from agent.drafting.citations import by_document, whereabouts
from agent.errors import DeliveryFailed, Refusal, Unavailable
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from agent.tickets.delivery import deliver
from connectors.assistant import open_assistant
from connectors.cli import explaining
from connectors.cli.batches import ask_batch
from connectors.cli.options import AsJson
from connectors.tickets.desks import configured_desk

Asker = Annotated[
    str | None, Option("--as", metavar="EMAIL", help="Who asks. Without it: no role, and what everyone may read.")
]


def ask(
    question: Annotated[str | None, Argument(help="The question, in quotes.")] = None,
    asker: Asker = None,
    as_json: AsJson = False,
    explain: Annotated[bool, Option("--explain", help="Show anchors, plans, Cypher and ranks.")] = False,
    batch: Annotated[Path | None, Option(help="A JSONL file of questions. Opens no tickets.")] = None,
    strategy: Annotated[Strategy, Option(help="hybrid and vector are baselines.")] = "graph",
) -> int:
    if (question is None) == (batch is None):
        raise Refusal('Give either a question, as in `proviso ask "May I ...?"`, or --batch FILE.jsonl.')
    if batch and explain:
        raise Refusal("--explain is for one question. For a batch line, see `proviso audit show TRACE_ID`.")
    if batch:
        return ask_batch(batch, asker, strategy)
    asked = Question(question or "", asker, strategy=strategy)
    checked(asked)  # Before the stores start.
    with open_assistant() as assistant:
        answer, delivery = ask_and_deliver(assistant, asked)
        print(answer.model_dump_json() if as_json else render(answer, delivery))
        if explain:
            with assistant.runtime.database.connection() as connection:
                record = chain.read(connection, answer.trace_id)
            print(f"\n{explaining.explain(record)}", file=sys.stderr if as_json else sys.stdout)
    return 0


def chat(asker: Asker = None) -> None:
    with open_assistant() as assistant:
        person = assistant.identities.by_email(asker) if asker is not None else Person()
        name = person.name or person.email or "a reader of what everyone may read"
        print(f"Asking as {name}. End with Ctrl-D or /quit.")
        conversation = f"terminal {uuid.uuid4()}"
        for line in _lines():
            try:
                answer, delivery = ask_and_deliver(assistant, Question(line, asker, conversation=conversation))
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
                continue
            print(f"{render(answer, delivery)}\n")
            if answer.prompt:
                print(answer.prompt, *(f"  {n}. {each.name}" for n, each in enumerate(answer.options, 1)), sep="\n")


def ask_and_deliver(assistant: Assistant, question: Question) -> tuple[Answer, str]:
    """The answer, and a line on what became of its ticket, which is tried once."""
    answer = assistant.ask(question)
    if answer.ticket is None:
        return answer, ""
    if answer.ticket.status != "queued":
        return answer, answer.ticket.status
    if (desk := configured_desk(assistant.runtime.settings)) is None:
        return answer, "stored, not sent: no service desk is set up; see `proviso tickets list`"
    try:
        answer.ticket.status = deliver(assistant.runtime.database, answer.ticket.id, desk)
    except (DeliveryFailed, Unavailable) as failure:
        if isinstance(failure, DeliveryFailed) and failure.is_final:
            answer.ticket.status = "failed"
            return answer, f"failed, since {failure}; `proviso tickets resend` sends it again"
        return answer, f"queued, since {failure}; `proviso serve` or `proviso worker` tries again"
    return answer, answer.ticket.status


def render(answer: Answer, delivery: str) -> str:
    lines = [answer.text, ""]
    for document, own in by_document(answer.citations).items():
        about = " · ".join([*whereabouts(own, answer.language), *filter(None, [own[0].url])])
        lines.append(f"  {document}  [{', '.join(each.tag for each in own)}]  {about}".rstrip())
    if answer.ticket:
        lines.append(f"  ticket {answer.ticket.id} {delivery}")
    return "\n".join([*lines, f"  {answer.outcome} · confidence {answer.confidence:.2f} · trace {answer.trace_id}"])


def _lines() -> Iterator[str]:
    while True:
        try:
            line = input("> ").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            return
        if line in ("/quit", "/exit", "quit", "exit"):
            return
        if line:
            yield line
