"""One sitting of the exam: sends its items a few at a time, and tells a result from an outage."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from agent.errors import Unavailable
from agent.models.chat.checkup import explain_failure
from agent.models.chat.client import Call, ChatModel, ChatRequest
from agent.models.chat.failures import CUT_OFF, EMPTY, FILTERED, MALFORMED, REFUSED
from agent.service.exam.items import Exam, ExamItem, FindingItem, Mark
from agent.stores.exams import ExamResult

_AT_ONCE = 4
_MISSES_ALLOWED = 1
# Several times the longest right reply. A model that was cut off beyond this was looping, not short of room.
_RUNAWAY_CHARACTERS = 2000
# These may be about one prompt alone. After any other failure, the next call would fare no better.
_OF_ONE_ITEM = (MALFORMED, CUT_OFF, EMPTY, REFUSED, FILTERED, "HTTP 4")


class NoResult(Unavailable):
    def __init__(self, model: ChatModel, call: Call) -> None:
        name, url = model.settings.chat_model, model.settings.url
        super().__init__(f"{name} at {url} could not take the exam, since a call failed {explain_failure(call)}")
        # Without the provider's own words, for a log.
        self.failure = call.failure


@dataclass(frozen=True)
class _Marked:
    kind: str
    call: Call
    # None if the call says nothing about the model's ability.
    mark: Mark | None


def sit(model: ChatModel, exam: Exam) -> ExamResult:
    """Raises NoResult, unless the replies that did come settle it."""
    done = _Sitting(model, exam).run()
    unmarked = [each for each in done if each.mark is None]
    # Now and then this is a matter of the settings. On most items, it is how the model behaves.
    unfinished = [each for each in unmarked if each.call.failure == REFUSED or _was_begun(each.call)]
    missed = [each for each in done if each.mark == "missed"]
    missed += unfinished if len(unfinished) > len(exam.items) / 2 else []
    wrong = [each for each in done if each.mark == "wrong"]
    has_passed = not wrong and len(missed) <= _MISSES_ALLOWED
    if has_passed and unmarked:
        raise NoResult(model, unmarked[-1].call)
    unread = next((each.call for each in wrong if each.call.failure), None)
    return ExamResult(
        model=str(model.settings.chat_model),
        has_passed=has_passed,
        items=len(exam.items),
        right=sum(each.mark == "right" for each in done),
        wrong=sorted(map(_named, wrong)),
        missed=sorted(map(_named, missed)),
        advice=f"A reply could not be read {explain_failure(unread)}" if unread else None,
    )


class _Sitting:
    def __init__(self, model: ChatModel, exam: Exam) -> None:
        self._model, self._exam, self._done = model, exam, list[_Marked]()
        self._pending: Iterator[tuple[ExamItem, ChatRequest[Any]]] = iter(exam.items)
        self._lock, self._error = threading.Lock(), list[Exception]()

    def run(self) -> list[_Marked]:
        seconds = self._model.settings.chat_timeout_seconds
        # The first goes alone: it shows whether the server is there, and fills its cache for the others.
        self._ask(*next(self._pending), seconds)
        # A small server takes calls in turn. A pool's threads would keep a command from exiting.
        threads = [threading.Thread(target=self._work, args=[seconds * _AT_ONCE], daemon=True) for _ in range(_AT_ONCE)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if self._error:
            raise self._error[0]
        return self._done

    def _work(self, seconds: float) -> None:
        try:
            while following := self._next():
                self._ask(*following, seconds)
        except Exception as error:  # An item that is lost must not pass for one that is right.
            self._error.append(error)

    def _next(self) -> tuple[ExamItem, ChatRequest[Any]] | None:
        with self._lock:
            marks = [each.mark for each in self._done]
            has_failed = "wrong" in marks or marks.count("missed") > _MISSES_ALLOWED
            is_down = any(each.call.failure and not each.call.failure.startswith(_OF_ONE_ITEM) for each in self._done)
            return None if has_failed or is_down else next(self._pending, None)

    def _ask(self, item: ExamItem, request: ChatRequest[Any], seconds: float) -> None:
        call = self._model.call(request, seconds)
        self._done.append(_Marked(item.kind, call, self._mark(item, call)))

    def _mark(self, item: ExamItem, call: Call) -> Mark | None:
        reply: Any = call.reply
        if reply is not None:
            return item.mark(reply, self._exam.paper)
        if call.failure == MALFORMED:
            return "wrong"
        # A provider's filter for planted instructions does no harm, and would otherwise block the exam for good.
        if call.failure in (FILTERED, REFUSED) and isinstance(item, FindingItem) and item.planted:
            return "right"
        return "missed" if _was_begun(call) and len(call.text) > _RUNAWAY_CHARACTERS else None


def _was_begun(call: Call) -> bool:
    """Whether it was cut off in its reply, rather than while thinking."""
    return call.failure == CUT_OFF and bool(call.text)


def _named(marked: _Marked) -> str:
    return f"{marked.kind} ({marked.call.failure})" if marked.call.failure else marked.kind
