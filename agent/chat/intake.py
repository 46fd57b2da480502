"""Takes events in before they are acknowledged. Those that arrive together share one transaction."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from cachetools import TTLCache

from agent.chat.messages import notice_language
from agent.chat.platform import ChatMessage, Platform
from agent.domain.chat_events import Event
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, Unavailable
from agent.stores.chat import admit
from agent.stores.database import Database

# Slack waits three seconds for an acknowledgement.
_WAIT_SECONDS, _LEAST_WAIT_SECONDS = 2.5, 0.01
_MOST_ARRIVING = 500
_LULL_SECONDS, _LONGEST_PAUSE_SECONDS = 0.02, 0.3

log = logging.getLogger("proviso.chat")


@dataclass(frozen=True)
class _Arrival:
    event: Event
    # From its arrival: if each waited anew at its turn, an outage would pile them up without end.
    deadline: float = field(default_factory=lambda: time.monotonic() + _WAIT_SECONDS)
    stored: Future[None] = field(default_factory=Future)


class Inbox:
    def __init__(self, database: Database, platforms: Mapping[str, Platform], messages_per_minute: int) -> None:
        self._database, self._platforms, self._limit = database, platforms, messages_per_minute
        self._notified: TTLCache[str, bool] = TTLCache(10_000, ttl=600)
        self._pending: deque[_Arrival] = deque()
        self._arriving, self._last_done = 0, 0.0
        # Threads of its own, so that events which wait for Postgres or for a notice take none from the probes.
        self._storer, self._notifiers = ThreadPoolExecutor(1, "inbox"), ThreadPoolExecutor(4, "notices")

    async def accept(self, event: Event) -> None:
        """Acknowledge once it returns; if it raises Unavailable, do not. A repeated event is dropped."""
        if self._arriving >= _MOST_ARRIVING:
            raise Unavailable("Messages arrive faster than they can be stored.")
        self._arriving += 1
        try:
            self._pending.append(arrival := _Arrival(event))
            self._storer.submit(self._store_pending)
            await asyncio.wrap_future(arrival.stored)
        except Unavailable:
            if event.setting == "private" and event.key not in self._notified:
                self._notified[event.key] = True
                await asyncio.wrap_future(self._notifiers.submit(self._say_unavailable, event))
            raise
        finally:
            self._arriving, self._last_done = self._arriving - 1, time.monotonic()

    def give_way(self) -> None:
        """Blocks while a burst is being taken in. An answer can wait a moment, and an acknowledgement cannot."""
        latest = time.monotonic() + _LONGEST_PAUSE_SECONDS
        while (now := time.monotonic()) < latest and (self._arriving or now < self._last_done + _LULL_SECONDS):
            time.sleep(_LULL_SECONDS)

    def _store_pending(self) -> None:
        taken = [self._pending.popleft() for _ in range(len(self._pending))]
        if wanted := [each for each in taken if each.stored.set_running_or_notify_cancel()]:
            self._store(wanted)

    def _store(self, arrivals: Sequence[_Arrival]) -> None:
        wait = max(arrivals[0].deadline - time.monotonic(), _LEAST_WAIT_SECONDS)
        try:
            with self._database.transaction(wait) as connection:
                admit(connection, [each.event for each in arrivals], self._limit)
        except Exception as error:
            if len(arrivals) == 1:
                arrivals[0].stored.set_exception(error)
                return
            # One that cannot be stored must not take the others with it.
            for each in arrivals:
                self._store([each])
        else:
            for each in arrivals:
                each.stored.set_result(None)

    def _say_unavailable(self, event: Event) -> None:
        platform = self._platforms[event.platform]
        try:
            for rendered in platform.render(ChatMessage(Wording(notice_language(event)).say("unavailable"))):
                platform.post(event, event.address, rendered)
        except DeliveryFailed as failure:
            log.warning("%s was not told that Proviso is unavailable: %s", event.sender, failure)
