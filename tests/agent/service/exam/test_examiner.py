"""When the exam is taken, who waits for it, and how long its result holds."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent.domain.answers import Question
from agent.service.assistant import Assistant
from agent.service.exam import examiner
from agent.service.exam.items import load_exam
from tests.support.chat_providers import KEY, Status, Trickle
from tests.support.exams import ExaminedModel, item_of, read, right_reply
from tests.support.site import proviso

ITEMS = len(load_exam().items)
QUESTION = Question("Can my dog come to work with me?", opens_ticket=False)


@pytest.fixture
def site(shared_library):
    shared_library.sql("DELETE FROM exam_results")
    return shared_library


@pytest.fixture
def server():
    with ExaminedModel() as server:
        yield server


def opened(site, server, **settings):
    return closing(Assistant(site.runtime, chat=server.settings(**settings)))


def exam_in(site, assistant):
    return site.audit(assistant.ask(QUESTION))["chat_model"]["has_passed_exam"]


def environment(site, server):
    return site.settings | {"chat_model": "openai:scripted", "chat_url": f"{server.url}/v1", "chat_api_key": KEY}


def test_it_is_taken_once_on_first_use_and_is_no_part_of_the_turn(site, server):
    with opened(site, server) as assistant, ThreadPoolExecutor(3) as pool:
        assert not server.requests
        records = [site.audit(each) for each in pool.map(assistant.ask, [QUESTION] * 3)]
    with opened(site, server) as later:
        assert exam_in(site, later) is True
    assert len(server.exam_requests) == ITEMS
    for record in records:
        assert record["chat_model"]["has_passed_exam"] and record["chat_model"]["calls"][0]["purpose"] == "read"
        assert "exam" not in str(record["spans"]) and "wig" not in str(record["chat_model"])
    assert site.sql("SELECT 1 FROM audit_records WHERE outcome = 'exam_passed'")


def test_another_reasoning_effort_is_another_examinee(site, server):
    for effort in ("low", "high"):
        with opened(site, server, chat_reasoning_effort=effort) as assistant:
            assistant.ask(QUESTION)
    assert len(server.exam_requests) == 2 * ITEMS


def test_a_failure_is_warned_of_once_and_holds_until_doctor_finds_otherwise(site, server, caplog):
    server.in_exam = lambda item: read(["action:dye-wig"])
    with opened(site, server) as assistant:
        assert [exam_in(site, assistant), exam_in(site, assistant)] == [False, False]
        assert sum("failed the exam" in each.message for each in caplog.records) == 1
        failed = proviso("doctor", **environment(site, server))
        assert failed.returncode == 1 and "FAIL  chat model openai:scripted failed the exam" in failed.stdout
        assert "wrong: near miss" in failed.stdout
        server.in_exam = right_reply
        assert "ok    chat model openai:scripted passed" in proviso("doctor", **environment(site, server)).stdout
        assert exam_in(site, assistant) is True


@pytest.mark.parametrize(("pause", "result"), [(3600, None), (0, True)])
def test_an_outage_stores_nothing_and_is_tried_again_after_a_pause(site, server, monkeypatch, pause, result):
    monkeypatch.setattr(examiner, "_FIRST_PAUSE_SECONDS", pause)
    server.in_exam = lambda item: Status(400)
    with opened(site, server) as assistant:
        assert exam_in(site, assistant) is None
        assert all(item_of(each.sent) for each in server.requests) and not site.sql("SELECT 1 FROM exam_results")
        server.in_exam = right_reply
        assert exam_in(site, assistant) is result


def test_an_asker_goes_on_without_a_slow_exam_which_still_ends(site, server):
    answered, first = threading.Event(), load_exam().items[0][0]
    server.in_exam = lambda item: (item == first or answered.wait()) and right_reply(item)
    with opened(site, server, chat_timeout_seconds=5) as assistant:
        assert exam_in(site, assistant) is None
        answered.set()
        assert assistant.examiner.result().has_passed and len(server.exam_requests) == ITEMS


def test_closing_does_not_wait_for_an_exam(site, server):
    is_asked = threading.Event()
    server.in_exam = lambda item: is_asked.set() or Trickle()
    with ThreadPoolExecutor(1) as pool, opened(site, server, chat_timeout_seconds=600) as assistant:
        waiting = pool.submit(assistant.examiner.wait)
        is_asked.wait()
    assert waiting.result() is None


def test_doctor_shows_the_provider_s_error_without_the_key(site, server, monkeypatch):
    monkeypatch.setenv("LANGCHAIN_TRACING", "true")
    refused = proviso("doctor", **environment(site, server) | {"chat_api_key": "old-secret"})
    assert refused.returncode == 1 and "old-secret" not in refused.stdout + refused.stderr
    assert '"Incorrect API key provided: Bearer [key]". Check PROVISO_CHAT_API_KEY.' in refused.stdout
