from email.utils import formatdate
from unittest import mock

import httpx
import pytest

from agent.errors import DeliveryFailed
from agent.retries import RetryPolicy, retry_after

DOWN, FINAL = DeliveryFailed("down"), DeliveryFailed("refused", is_final=True)
THROTTLED = DeliveryFailed("throttled", retry_after=7)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr("agent.retries.sleep", (taken := []).append)
    return taken


@pytest.mark.parametrize(
    ("header", "seconds"), [("30", 30), (formatdate(1090), 90), (formatdate(0), 0), ("", None), ("soon", None)]
)
def test_retry_after_is_seconds_or_a_time(monkeypatch, header, seconds):
    monkeypatch.setattr("agent.retries.time", lambda: 1000)
    response = httpx.Response(429, headers={"retry-after": header.replace("-0000", "GMT")})
    assert retry_after(response) == seconds


def test_a_wait_that_the_service_names_uses_up_no_pause(pauses):
    attempt = mock.Mock(side_effect=[DOWN, THROTTLED, DOWN, "reply"])
    assert (RetryPolicy(attempts=4, pauses=(1, 2)).run(attempt), pauses) == ("reply", [1, 7, 2])


@pytest.mark.parametrize(
    ("failure", "seconds", "waited"),
    [(DOWN, 60, [1, 2]), (THROTTLED, 60, [7] * 4), (THROTTLED, 5, []), (FINAL, 60, []), (KeyError(), 60, [])],
)
def test_it_gives_up_with_the_failure_itself(pauses, failure, seconds, waited):
    attempt = mock.Mock(side_effect=failure)
    with pytest.raises(type(failure)) as raised:
        RetryPolicy(attempts=5, pauses=(1, 2), seconds=seconds).run(attempt)
    assert (raised.value, pauses, attempt.call_count) == (failure, waited, len(waited) + 1)
