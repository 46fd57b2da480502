"""`proviso eval` and `proviso calibrate` with a chat model."""

import json
import re
from contextlib import closing

import pytest

from agent.domain.answers import Question
from agent.service.assistant import Assistant
from agent.stores import calibrations
from tests.support.chat_providers import KEY, Status
from tests.support.exams import ExaminedModel, count_as_examined, found, read
from tests.support.site import run_command

CLERK = {"as": "clerk@example.org", "outcome": "answered"}
HOURS = CLERK | {"id": "hours", "question": "When does the reading room close?", "contains": ["18:30"]}
LIFT = CLERK | {"id": "lift", "question": "When is the lift in the reading room serviced?", "outcome": "escalated"}


def always_the_hours(sent):
    if "passages" not in sent:
        return read(kind="text", permission=None, queries=[HOURS["question"]])
    picks = [n for each in sent["passages"] for n, text in each["sentences"].items() if "18:30" in text]
    return found(picks, confidence=0.96 if sent["question"] == HOURS["question"] else 0.8)


@pytest.fixture
def site(shared_library):
    shared_library.sql("DELETE FROM exam_results")
    yield shared_library
    shared_library.sql("DELETE FROM calibrations")


@pytest.fixture
def server():
    with ExaminedModel(otherwise=always_the_hours) as server:
        yield server


@pytest.fixture
def command(site, server, tmp_path):
    (tmp_path / "q.jsonl").write_text(f"{json.dumps(HOURS)}\n{json.dumps(LIFT)}")
    chat = {"chat_model": "openai:scripted", "chat_url": f"{server.url}/v1", "chat_api_key": KEY}

    def run(name, *options, catalogue=True):
        return run_command(name, *[tmp_path / "q.jsonl"] * catalogue, *options, **site.settings, **chat)

    return run


def test_eval_says_the_exam_s_result_and_the_calls_and_tokens_per_answer(command, tmp_path):
    shown = command("eval", "--html", tmp_path / "page.html").stdout
    assert shown.startswith("openai:scripted passed the exam")
    assert re.search(r"\nCalls +2 +2 +4\nTokens +36 +36 +72\n(.*\n)+Failed calls +0\n", shown)
    assert "Median per answer" in (tmp_path / "page.html").read_text()
    report = json.loads(command("eval", "--json").stdout)
    assert report["exam"]["has_passed"]
    assert report["strategies"]["graph"]["chat_model"]["cached_tokens"] == {"median": 10, "most": 10, "total": 20}


def test_failed_calls_are_counted_by_eval_and_end_a_calibration(site, server, command):
    server.otherwise = lambda sent: Status(401)
    assert "2 of the calls to the chat model failed (HTTP 401: 2)" in command("eval").stderr
    refused = command("calibrate")
    assert refused.returncode == 1 and "failed (HTTP 401) at question hours" in refused.stderr
    assert not site.sql("SELECT 1 FROM calibrations")


def test_without_a_result_of_the_exam_eval_warns_and_calibrate_refuses(server, command):
    server.in_exam = lambda item: Status(404)
    warned, refused = command("eval"), command("calibrate")
    assert (warned.returncode, refused.returncode) == (0, 1)
    assert all("could not take the exam, since a call failed (HTTP 404)" in each.stderr for each in (warned, refused))


def test_a_calibration_rests_on_the_model_s_figures_and_goes_stale_with_its_exam(site, server, command):
    calibrated = json.loads(command("calibrate", "--json").stdout)
    assert (calibrated["threshold"], calibrated["with_chat_model"]) == (0.88, True)
    assert "stale" not in command("calibrate", catalogue=False).stderr
    count_as_examined(site, server.settings(), has_passed=False)
    assert "changed since: chat model's exam." in command("calibrate", catalogue=False).stderr


@pytest.mark.parametrize("state", ["working", "down", "failed", "off"])
def test_a_threshold_from_a_model_s_answers_is_not_lowered_for_local_ones(site, server, monkeypatch, state):
    # Above any confidence, so that the outcome tells which threshold held.
    monkeypatch.setattr(calibrations, "SHIPPED_THRESHOLD", 1.01)
    calibrations.store_calibration(site.runtime.database, 0.1, {"versions": {}, "with_chat_model": True})
    count_as_examined(site, server.settings(), has_passed=state != "failed")
    if state == "down":
        server.otherwise = lambda sent: Status(401)
    with closing(Assistant(site.runtime, chat=None if state == "off" else server.settings())) as assistant:
        answer = assistant.ask(Question(HOURS["question"], HOURS["as"], opens_ticket=False))
    expected = ("answered", 0.1) if state == "working" else ("escalated", 1.01)
    assert (answer.outcome, site.audit(answer)["threshold"]) == expected
