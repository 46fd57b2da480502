"""A rulebook that is being built holds up only those who need that one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from agent.stores.snapshot import open_snapshot
from agent.understanding.rulebook import Rulebooks

# Only so that a failing test ends.
GIVE_UP = 120


class Abandoned(BaseException):
    """As a deadline raises in the thread of its question."""


class HeldBuild:
    """Asks for the clerk's rulebook, and stops in the middle of building it."""

    def __init__(self, stack, database):
        self.rulebooks, self.may_go_on, self.is_abandoned = Rulebooks(), Event(), False
        askers = ("clerk@example.org", "clerk@example.org", "chief@example.org")
        snapshots = [stack.enter_context(open_snapshot(database, asker)) for asker in askers]
        held, self.same_readers, self.other_readers = snapshots
        self._threads = stack.enter_context(ThreadPoolExecutor(3))
        stack.callback(self.may_go_on.set)
        has_begun, vectors = Event(), held.vectors

        def stop_before_vectors(texts):
            has_begun.set()
            self.may_go_on.wait()
            if self.is_abandoned:
                raise Abandoned
            return vectors(texts)

        held.vectors = stop_before_vectors
        self.first = self.ask(held)
        assert has_begun.wait(GIVE_UP)

    def ask(self, snapshot):
        return self._threads.submit(self.rulebooks.of, snapshot)


@pytest.fixture
def build(shared_library):
    with ExitStack() as stack:
        yield HeldBuild(stack, shared_library.runtime.database)


def test_other_readers_do_not_wait(build):
    assert build.ask(build.other_readers).result(GIVE_UP).vectors
    assert not build.first.done()


def test_the_same_readers_share_one_rulebook(build):
    second = build.ask(build.same_readers)
    build.may_go_on.set()
    assert second.result(GIVE_UP) is build.first.result(GIVE_UP)


def test_the_next_asker_builds_what_an_abandoned_question_left_unfinished(build):
    second, build.is_abandoned = build.ask(build.same_readers), True
    build.may_go_on.set()
    assert isinstance(build.first.exception(GIVE_UP), Abandoned)
    assert second.result(GIVE_UP).vectors
