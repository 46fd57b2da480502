"""Whichever step is slow, a question ends in time in an audited hand-over, and leaves its slot to the next."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from unittest import mock

import pytest

from agent.deadline import Deadline, Overdue, off_the_clock
from agent.domain.answers import ASK_A_HUMAN, Question
from agent.errors import Unavailable
from agent.models.search_models import Models
from agent.service.assistant import API_QUESTIONS_AT_ONCE, QUESTIONS_AT_ONCE
from agent.service.slots import Slots
from agent.stores.graph import Graph
from tests.support.folders import MAY_LEND
from tests.support.serving import serving, wait_for

HOURS = "When does the reading room close?"


@contextmanager
def impatient():
    with mock.patch("agent.service.assistant.Deadline", side_effect=[Deadline(1), Deadline(600)]):
        yield


@contextmanager
def looping(site):
    def loop(*_):
        while True:
            pass

    with mock.patch("agent.verdicts.decide.Describer", loop):
        yield


@contextmanager
def blocked(owner, method, site):
    goes_on = threading.Event()
    try:
        with mock.patch.object(owner, method, side_effect=lambda *_: goes_on.wait()):
            yield
    finally:
        goes_on.set()


@contextmanager
def locked(site):
    with site.runtime.database.transaction() as connection:
        connection.execute("LOCK assertions, documents, passages, windows, postings")
        yield
        waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        wait_for(lambda: not site.sql(waiting))


@pytest.mark.parametrize(
    ("slow", "question"),
    [
        (looping, MAY_LEND),
        (locked, MAY_LEND),
        (partial(blocked, Graph, "read"), MAY_LEND),
        (partial(blocked, Models, "rerank"), HOURS),
    ],
    ids=["python", "sql", "cypher", "reranker"],
)
def test_a_slow_question_is_handed_over_once_and_its_work_ends(site, slow, question):
    ask = partial(site.ask, person="clerk", conversation="c")
    with slow(site), impatient():
        answer = ask(question, event_id="e")
    assert (answer.outcome, answer.reason, answer.citations) == ("escalated", "timed_out", [])
    wait_for(lambda: all(thread.name != "question" for thread in threading.enumerate()))
    assert site.audit(answer)["answer"]["reason"] == "timed_out"
    (ticket,) = site.sql("SELECT id, content FROM tickets")
    assert (ticket["id"], ticket["content"]["question"]) == (answer.ticket.id, question)
    assert ask(question, event_id="e") == answer
    assert len(site.sql("SELECT 1 FROM audit_records")) == 1
    assert ask("", choice=ASK_A_HUMAN).ticket == answer.ticket
    assert ask(question).outcome == "answered"


def test_a_slow_reply_is_handed_over_with_the_question_that_it_goes_on_from(site):
    first = site.ask(MAY_LEND, "clerk", conversation="c")
    with blocked(Graph, "read", site):
        with impatient():
            shared = site.assistant.ask(Question("", "clerk@example.org", follows=first.trace_id, for_everyone=True))
        with impatient():
            answer = site.ask("", "clerk", conversation="c", choice="yes")
    assert (shared.reason, shared.ticket) == ("timed_out", None)
    assert (answer.reason, answer.question) == ("timed_out", MAY_LEND)


def test_loading_takes_none_of_the_time():
    def load():
        with off_the_clock():
            threading.Event().wait(2)
        return "loaded"

    deadline = Deadline(1)
    assert deadline.run(load) == "loaded"
    never = threading.Event()
    with pytest.raises(Overdue):
        deadline.run(never.wait)
    never.set()


def test_the_time_cannot_run_out_during_a_pause():
    deadline = Deadline(600)

    def pause():
        with off_the_clock():
            deadline._left = 0
            threading.Event().wait(0.5)
            ended.append("the pause")
        while True:
            pass

    ended = []
    with pytest.raises(Overdue):
        deadline.run(pause)
    assert ended == ["the pause"]


def test_the_server_is_not_ready_while_every_slot_of_its_api_is_stalled(site):
    site.assistant.slots = Slots(QUESTIONS_AT_ONCE, stalled_after_seconds=0)
    with serving(site) as client, ThreadPoolExecutor(QUESTIONS_AT_ONCE) as askers:
        with site.runtime.database.transaction() as connection:
            connection.execute("LOCK postings")
            asked = [askers.submit(site.ask, HOURS, "clerk") for _ in range(API_QUESTIONS_AT_ONCE)]
            wait_for(lambda: client.get("/readyz").json()["checks"] == {"knowledge": True, "questions": False})
        assert {each.result().outcome for each in asked} == {"answered"}
        assert client.get("/readyz").status_code == 200

        with mock.patch("agent.service.recording.chain.append", side_effect=Unavailable("The disk is full.")):
            for _ in range(3):
                with pytest.raises(Unavailable):
                    site.ask("Thanks", "clerk")
        assert not site.assistant.slots.are_moving(QUESTIONS_AT_ONCE)
        site.ask("Thanks", "clerk")
        assert client.get("/readyz").status_code == 200


def test_abandoned_work_that_swallows_its_interrupt_gets_no_pause():
    paused, workers = [], []

    def stubborn():
        workers.append(threading.current_thread())
        with suppress(BaseException):
            deadline._left = 0
            while True:
                pass
        with off_the_clock():
            paused.append(True)

    deadline = Deadline(600)
    with pytest.raises(Overdue):
        deadline.run(stubborn)
    workers[0].join()
    assert paused == []


def test_hand_overs_that_cannot_be_recorded_in_time_count_as_an_outage(site):
    with mock.patch.object(Deadline, "run", side_effect=Overdue):
        for _ in range(3):
            with pytest.raises(Unavailable, match="not even a hand-over"):
                site.ask(HOURS, "clerk")
    assert not site.assistant.slots.are_moving(QUESTIONS_AT_ONCE)
