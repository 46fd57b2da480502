"""Which failures of an HTTP service are transient, how long it asks to wait, and the loop that tries again."""

import math
from collections.abc import Callable, Container
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from time import sleep, time
from typing import TypeVar

import httpx
import tenacity

from agent.errors import DeliveryFailed

# The statuses after which the same request may succeed. A service that differs says why where it is called.
TRANSIENT = frozenset({408, 429, *range(500, 600)})

_Result = TypeVar("_Result")


def retry_after(response: httpx.Response) -> float | None:
    """The seconds to wait, if the service has named them or a time."""
    header = response.headers.get("retry-after", "")
    try:
        return float(header) if header.isdecimal() else max(0, parsedate_to_datetime(header).timestamp() - time())
    except ValueError:
        return None


def failure_of(response: httpx.Response, reason: str, transient: Container[int] = TRANSIENT) -> DeliveryFailed:
    return DeliveryFailed(reason, retry_after(response), is_final=response.status_code not in transient)


@dataclass(frozen=True)
class RetryPolicy:
    """For a caller that waits for the result. What comes from the queue gets one attempt, and goes back there."""

    attempts: int
    # The seconds to wait after each failure that names no wait of its own. One more such failure is the last.
    pauses: tuple[float, ...]
    # No attempt begins later than this.
    seconds: float = math.inf

    def run(self, attempt: Callable[[], _Result]) -> _Result:
        """Tries again after a DeliveryFailed that is not final, and in the end raises the last one."""
        pauses = iter(self.pauses)

        def wait(state: tenacity.RetryCallState) -> float:
            failure = state.outcome and state.outcome.exception()
            asked = failure.retry_after if isinstance(failure, DeliveryFailed) else None
            return next(pauses, math.inf) if asked is None else asked

        is_transient = tenacity.retry_if_exception(lambda e: isinstance(e, DeliveryFailed) and not e.is_final)
        stop = tenacity.stop_after_attempt(self.attempts) | tenacity.stop_before_delay(self.seconds)
        return tenacity.Retrying(sleep, stop, wait, is_transient, reraise=True)(attempt)
