"""`proviso ask` and `proviso chat`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from agent.answers import Answer, Question
from agent.errors import DeliveryFailed, Refusal, Unavailable
from agent.language.words import clean, fold
from agent.retrieval.evidence import Strategy
from agent.runtime import Runtime
from agent.service import Assistant, checked_question
from agent.stores.snapshot import open_snapshot
from agent.tickets import store as tickets
from connectors.cli.stores import load_settings
from connectors.tickets.webhook import TicketWebhook

_AGREEMENT = ("y", "yes", "ja", "oui", "si")


@contextmanager
def open_assistant() -> Iterator[Assistant]:
    with Runtime(load_settings()) as runtime, closing(Assistant(runtime)) as assistant:
        yield assistant


def ask_once(text: str, asker: str | None, strategy: Strategy, as_json: bool) -> None:
    checked_question(text)
    with open_assistant() as assistant:
        answer, delivery = ask_and_deliver(assistant, Question(text, asker, strategy=strategy))
    print(answer.model_dump_json() if as_json else render(answer, delivery))


def chat(asker: str | None) -> None:
    with open_assistant() as assistant:
        with open_snapshot(assistant.runtime.database, asker) as snapshot:
            name = snapshot.person.name or snapshot.person.email or "a reader of what everyone may read"
        print(f"Asking as {name}. End with Ctrl-D or /quit.")
        pending: tuple[Question, Answer] | None = None
        for line in _lines():
            question = (pending and _resolve(line, *pending)) or Question(line, asker)
            try:
                answer, delivery = ask_and_deliver(assistant, question)
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
                continue
            print(f"{render(answer, delivery)}\n")
            pending = (question, answer) if answer.options else None


def ask_and_deliver(assistant: Assistant, question: Question) -> tuple[Answer, str]:
    """The answer, and a line on what became of its ticket, which is tried once."""
    answer = assistant.ask(question)
    if answer.ticket is None:
        return answer, ""
    webhook = TicketWebhook.configured(assistant.runtime.settings)
    if webhook is None:
        return answer, "stored, not sent: PROVISO_TICKET_WEBHOOK_URL is not set; see `proviso tickets list`"
    try:
        tickets.deliver(assistant.runtime.database, answer.ticket.id, webhook.send)
    except (DeliveryFailed, Unavailable) as failure:
        return answer, f"queued, since {failure}; `proviso worker` tries again"
    answer.ticket.status = "delivered"
    return answer, "delivered"


def render(answer: Answer, delivery: str) -> str:
    tags: dict[str, list[str]] = {}
    for citation in answer.citations:
        tags.setdefault(citation.document, []).append(citation.tag)
    lines = [answer.text, "", *(f"  {document}  [{', '.join(own)}]" for document, own in tags.items())]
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


def _resolve(line: str, question: Question, asked_back: Answer) -> Question | None:
    """The earlier question with the option that this line picks, by number or name."""
    reply, options = fold(clean(line)).rstrip(".!"), asked_back.options
    for number, option in enumerate(options, start=1):
        if reply in (str(number), fold(option.name)) or (len(options) == 1 and reply in _AGREEMENT):
            return replace(question, chosen=(*question.chosen, option.key))
    return None
