"""A strong model's replies to some of the clinic's questions, kept so that they outlast a change to a prompt.

A reply is filed under its question, and a pick by its words in place of its number. To record anew, set a model
and ingest the clinic. Then run: proviso ask --batch FILE | python -m tests.support.recordings
"""

import json
import sys
from pathlib import Path

from agent.runtime import Runtime
from agent.settings import Settings
from tests.support.audit import read_record
from tests.support.chat_models import ScriptedModel, numbered_texts, numbers_of

RECORDING = Path(__file__).parents[1] / "data/clinic-replies.jsonl"
_WITH_NUMBERS = ("picks", "also", "restricting", "bearing")


def recorded():
    return {each["id"]: each["replies"] for each in map(json.loads, RECORDING.read_text(encoding="utf-8").splitlines())}


class RecordedModel(ScriptedModel):
    def play(self, replies):
        """Which verdicts are checked can differ between CPUs, so a check that was not recorded finds nothing."""
        (read,) = [each["reply"] for each in replies if each["purpose"] == "read"] or [None]
        checks = [_numbered(each["reply"]) for each in replies if each["purpose"] == "check"]
        findings = (_numbered(each["reply"]) for each in replies if each["purpose"] in ("find", "repair"))
        self.script(*findings, read=read, checked=next(iter(checks), None))


def _numbered(reply):
    return lambda sent: reply | {name: numbers_of(reply[name], sent) for name in _WITH_NUMBERS if name in reply}


def _in_words(call):
    reply, texts = json.loads(call["received"]), numbered_texts(call["sent"])
    picks = {name: [texts[number] for number in reply[name]] for name in _WITH_NUMBERS if name in reply}
    return {"purpose": call["purpose"], "reply": reply | picks}


if __name__ == "__main__":
    answers = [json.loads(line) for line in sys.stdin]
    with Runtime(Settings.from_environment()) as runtime, runtime.database.connection() as connection:
        calls = {each["id"]: read_record(connection, each["trace_id"])["chat_model"]["calls"] for each in answers}
    lines = (
        json.dumps({"id": key, "replies": [*map(_in_words, own)]}, ensure_ascii=False) for key, own in calls.items()
    )
    RECORDING.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
