"""`proviso ask` and `proviso chat`."""

import sys
import uuid
from collections.abc import Iterator

from agent.domain.answers import Answer, Question, Strategy, checked
from agent.domain.people import Person
from agent.drafting.citations import by_document, whereabouts
from agent.errors import DeliveryFailed, Refusal, Unavailable
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from agent.tickets.delivery import deliver
from connectors.assistant import open_assistant
from connectors.cli.explaining import explain
from connectors.cli.stores import load_settings
from connectors.tickets.desks import configured_desk


def ask_once(text: str, asker: str | None, strategy: Strategy, as_json: bool, explains: bool) -> None:
    checked(Question(text))
    with open_assistant(load_settings()) as assistant:
        answer, delivery = ask_and_deliver(assistant, Question(text, asker, strategy=strategy))
        print(answer.model_dump_json() if as_json else render(answer, delivery))
        if explains:
            with assistant.runtime.database.connection() as connection:
                record = chain.read(connection, answer.trace_id)
            print(f"\n{explain(record)}", file=sys.stderr if as_json else sys.stdout)


def chat(asker: str | None) -> None:
    with open_assistant(load_settings()) as assistant:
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
