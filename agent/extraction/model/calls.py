"""Makes a run's calls of the chat model, a few at once. A call that fails costs only itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from agent.domain.candidates import stable_key
from agent.errors import ProvisoError
from agent.faults import Fault, Faults
from agent.models.chat.client import Call, ChatModel, ChatRequest
from agent.models.chat.failures import PAID_FOR, is_about_the_prompt

_CALLS_AT_ONCE = 4
# So many in a row mean that the model is down, and not that a part is at fault.
_FAILURES_IN_A_ROW = 3
# These replies are longer than those for which the timeout is set.
_TIMEOUTS = 3
# A failure that is paid for is not tried more often than this, unless a person asks for it.
_PAID_TRIES = 2
_POLL_SECONDS = 1

Result = TypeVar("Result")


class ExtractionFailed(ProvisoError):
    """What was read until then is kept."""


@dataclass(frozen=True)
class Task(Generic[Result]):
    # Whose proposals wait for it, each with a heading.
    places: Sequence[tuple[str, str]]
    # None where the result is clear without the model.
    request: ChatRequest[Any] | None
    # Takes the reply, and gives what is to be stored.
    take: Callable[[Any], Sequence[Result]]

    @property
    def digest(self) -> str:
        return stable_key(str(self.places), self.request.material if self.request else "")


class Calls:
    def __init__(self, paid_failures: Mapping[str, Sequence[str]] = {}) -> None:
        """`paid_failures` are those of earlier runs, by the digest of the task."""
        self._earlier_failures, self.paid_failures = paid_failures, dict[str, Sequence[str]]()
        self._asked: set[str] = set()
        self._failures = self.due = 0

    def run(
        self,
        model: ChatModel,
        tasks: Callable[[], Iterable[Task[Result]]],
        faults: Faults,
        keep: Callable[[Sequence[Result]], None],
        goes_on: Callable[[], bool],
    ) -> bool:
        """Until `tasks` gives no new one. False if `goes_on` has ended it. A call that fails is added to `faults`.

        Raises ExtractionFailed if the model is down.
        """
        pool = ThreadPoolExecutor(_CALLS_AT_ONCE, "extraction")
        call = partial(model.call, seconds=_TIMEOUTS * model.settings.chat_timeout_seconds)
        try:
            while due := [task for task in tasks() if not self.was_asked(task)]:
                self._asked.update(task.digest for task in due if task.request)
                due = [task for task in due if not self._is_given_up(task, faults)]
                self.due = sum(task.request is not None for task in due)
                running: dict[Future[Call], Task[Result]] = {}
                while ((may_start := goes_on()) and due) or running:
                    while may_start and due and len(running) < _CALLS_AT_ONCE:
                        if (task := due.pop(0)).request:
                            running[pool.submit(call, task.request)] = task
                            self.due -= 1
                        else:
                            keep(task.take(None))
                    for done in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                        keep(self._take(running.pop(done), done.result(), faults))
                if due:
                    return False
            return True
        finally:
            pool.shutdown(wait=False)

    def was_asked(self, task: Task[Any]) -> bool:
        """Then it has failed, and is left to the next run."""
        return task.digest in self._asked

    def _is_given_up(self, task: Task[Any], faults: Faults) -> bool:
        if failures := self._earlier_failures.get(task.digest, ()):
            self.paid_failures[task.digest] = failures
        if is_given_up := len(failures) >= _PAID_TRIES:
            _note(failures[-1], task, faults)
        return is_given_up

    def _take(self, task: Task[Result], call: Call, faults: Faults) -> Sequence[Result]:
        if call.failure is None:
            self._failures = 0
            with faults.at(*task.places[0]):
                return task.take(call.reply)
            return []
        self._failures += not is_about_the_prompt(call.failure)
        if self._failures >= _FAILURES_IN_A_ROW:
            raise ExtractionFailed(f"The chat model does not answer ({call.failure}).")
        if call.failure in PAID_FOR:
            self.paid_failures[task.digest] = [*self.paid_failures.get(task.digest, ()), call.failure]
        _note(call.failure, task, faults)
        return []


def _note(failure: str, task: Task[Any], faults: Faults) -> None:
    failed = (Fault(f"the chat model failed ({failure})", *place) for place in task.places)
    faults.found.extend([each for each in failed if each not in faults.found])
