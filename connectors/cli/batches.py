"""`proviso ask --batch`."""

import json
import sys
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from agent.domain.answers import Question, Strategy
from agent.errors import Refusal
from agent.faults import OUTAGES, describe
from connectors.assistant import open_assistant
from connectors.jsonl import numbered_lines
from graph_schema.validation import explain


class _Identified(BaseModel):
    id: int | str | None = Field(default=None, union_mode="smart")


class _Line(_Identified):
    question: str
    asker: str | None = Field(default=None, alias="as")


def ask_batch(path: Path, default_asker: str | None, strategy: Strategy) -> int:
    """One line out for each line in. A line that is refused or fails does not stop the rest; an outage does."""
    lines, unanswered = numbered_lines(path), 0
    with open_assistant() as assistant:
        for number, line in lines:
            line_id = None
            try:
                line_id = _Identified.model_validate_json(line).id
                asked = _Line.model_validate_json(line)
                question = Question(asked.question, asked.asker or default_asker, line_id, strategy, opens_ticket=False)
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
    if isinstance(error, ValidationError) and error.title in (_Identified.__name__, _Line.__name__):
        return "refused", explain(error)
    return "refused" if isinstance(error, Refusal) else "failed", describe(error)
