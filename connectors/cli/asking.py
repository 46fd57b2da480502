"""`proviso ask` and `proviso chat`."""

import json
import sys
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from typer import Argument, Option

from agent.domain.answers import Answer, Question, Strategy, checked
from agent.domain.people import Person
from agent.drafting.citations import by_document, whereabouts
from agent.errors import DeliveryFailed, Refusal, Unavailable
from agent.evaluation.catalogue import conversation_in
from agent.faults import OUTAGES, describe
from agent.service.assistant import Assistant
from agent.stores.audit import chain
from agent.tickets.delivery import deliver
from connectors.assistant import open_assistant
from connectors.cli.terminal import AsJson, as_person
from connectors.jsonl import numbered_lines
from connectors.tickets.desks import configured_desk
from graph_schema.validation import explain as explain_invalid

Asker = Annotated[str | None, as_person("Who asks. Without it: no role, and what everyone may read.")]


class _Identified(BaseModel):
    id: int | str | None = Field(default=None, union_mode="smart")


class _BatchLine(_Identified):
    question: str
    asker: str | None = Field(default=None, alias="as")
    conversation: int | str | None = None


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
        return _ask_batch(batch, asker, strategy)
    asked = Question(question or "", asker, strategy=strategy)
    checked(asked)  # Before the stores start.
    with open_assistant() as assistant:
        answer, delivery = ask_and_deliver(assistant, asked)
        print(answer.model_dump_json() if as_json else render(answer, delivery))
        if explain:
            with assistant.runtime.database.connection() as connection:
                record = chain.by_trace_id(connection, answer.trace_id).content
            print(f"\n{explanation(record)}", file=sys.stderr if as_json else sys.stdout)
    return 0


def chat(asker: Asker = None) -> None:
    with open_assistant() as assistant:
        person = assistant.identities.by_email(asker) if asker is not None else Person()
        name = person.name or person.email or "a reader of what everyone may read"
        print(f"Asking as {name}. End with Ctrl-D or /quit.")
        conversation = f"terminal {uuid.uuid4()}"
        for line in _typed_lines():
            try:
                answer, delivery = ask_and_deliver(assistant, Question(line, asker, conversation=conversation))
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
                continue
            print(f"{render(answer, delivery)}\n")
            # A question back without a prompt has its options in its text.
            if answer.prompt or (answer.options and answer.outcome == "answered"):
                options = (f"  {n}. {each.name}" for n, each in enumerate(answer.options, 1))
                print(*filter(None, [answer.prompt]), *options, sep="\n")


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
        # A text fragment would repeat the quote, and fill the line.
        url = (own[0].url or "").partition(":~:")[0].removesuffix("#")
        about = " · ".join([*whereabouts(own, answer.language), *filter(None, [url])])
        lines.append(f"  {document}  [{', '.join(each.tag for each in own)}]  {about}".rstrip())
    if answer.ticket:
        lines.append(f"  ticket {answer.ticket.id} {delivery}")
    return "\n".join([*lines, f"  {answer.outcome} · confidence {answer.confidence:.2f} · trace {answer.trace_id}"])


def _ask_batch(path: Path, default_asker: str | None, strategy: Strategy) -> int:
    """One line out for each line in. A line that is refused or fails does not stop the rest; an outage does."""
    lines, unanswered, run = numbered_lines(path), 0, uuid.uuid4()
    with open_assistant() as assistant:
        for number, line in lines:
            line_id = None
            try:
                line_id = _Identified.model_validate_json(line).id
                asked = _BatchLine.model_validate_json(line)
                asker, thread = asked.asker or default_asker, conversation_in(run, asked.conversation)
                question = Question(asked.question, asker, line_id, strategy, opens_ticket=False, conversation=thread)
                reply = assistant.ask(question).model_dump_json()
            except Exception as error:
                if isinstance(error, OUTAGES) and not isinstance(error, Refusal):
                    raise
                outcome, reason = _why(error)
                reply = json.dumps({"id": line_id, "outcome": outcome, "text": reason})
                print(f"{path}: line {number}: {reason}", file=sys.stderr)
                unanswered += 1
            print(reply, flush=True)
    return 1 if unanswered else 0


def _why(error: Exception) -> tuple[str, str]:
    """The line's outcome and its reason."""
    if isinstance(error, ValidationError) and error.title in (_Identified.__name__, _BatchLine.__name__):
        return "refused", explain_invalid(error)
    return "refused" if isinstance(error, Refusal) else "failed", describe(error)


def _typed_lines() -> Iterator[str]:
    try:
        while (line := input("> ").strip()) not in ("/quit", "/exit", "quit", "exit"):
            if line:
                yield line
    except (EOFError, KeyboardInterrupt):
        print()


def explanation(record: Mapping[str, Any]) -> str:
    """How an answer came about, from its audit record."""
    sections = {
        "Anchors": _anchors(record),
        "Candidate plans": _candidates(record),
        "Cypher": (line for query in record["cypher"] for line in (query["text"], f"  {query['parameters']}")),
        "Ranks": _ranks(record),
    }
    return "\n\n".join("\n  ".join([title, *(list(lines) or ["none"])]) for title, lines in sections.items())


def _anchors(record: Mapping[str, Any]) -> Iterator[str]:
    for each in record["anchors"]:
        yield f"{each['confidence']:.2f}  {each['key']} ({each['type']}, by {each['method']})"
    yield from (f"      {code} is not known" for code in record["unknown_identifiers"])


def _candidates(record: Mapping[str, Any]) -> Iterator[str]:
    for each in record["candidates"]:
        score = "" if each["score"] is None else f"score {each['score']:.2f}, "
        left_out = f", leaves out {' '.join(each['unexplained'])}" if each["unexplained"] else ""
        yield f"{each['reading']}\n      {score}confidence {each['confidence']:.2f}{left_out}: {each['fate']}"


def _ranks(record: Mapping[str, Any]) -> Iterator[str]:
    for each in (passage for passage in record["passages"] if "fused" in passage):
        ranks = [f"{name} {rank}" for name, rank in each["ranks"].items()]
        ranks += [] if each["reranker"] is None else [f"reranker {each['reranker']:.1f}"]
        yield f"{each['fused']:.5f}  {each['document']} {each['section']}  ({', '.join(ranks)})"
