"""A library's staff, who ask without pause, and Slack's way of delivering what they write."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx
import psycopg

from tests.support.folders import BOARD, MAY_LEND, library
from tests.support.slack import TEAM
from tests.support.slack_people import mention, message, post_signed

ROOM = "CSTAFF"
BUDGET, HOURS, FAULT = (
    "What is the budget for new maps?",
    "When does the reading room close?",
    "What does LIB-101 mean?",
)
UNANSWERABLE = "Who owns the moon?"
# By account, whether the person may read the board's minutes. All are clerks.
STAFF = {f"USOAK{number}": number % 3 == 0 for number in range(24)}
SECRETS = ("7400", "a nod will do", "exc.nod", BOARD, "Minutes")

_QUESTIONS = (MAY_LEND, MAY_LEND, MAY_LEND, BUDGET, HOURS, FAULT, UNANSWERABLE)
_PAUSE_SECONDS, _MOST_WAITING = 0.5, 8
# Slack waits three seconds and tries again three times, though over minutes.
_PATIENCE_SECONDS, _RETRY_SECONDS = 3, (0, 0, 2, 6)


def email(account):
    return f"{account.lower()}@example.org"


def knowledge(closing="18:30"):
    """Those on the board have an exception that the others must not learn of."""
    folder = library()
    folder.rule("exc.nod", "permit", BOARD, "For the board, a nod will do.", OVERRIDES="rule.ban")
    folder.files["docs/hours.md"] = folder.files["docs/hours.md"].replace("18:30", closing)
    for account, is_on_board in STAFF.items():
        folder.files["people.csv"] += f"{email(account)},role.clerk,{'board' if is_on_board else ''},en\n"
    return folder


def enrol(slack):
    for account in STAFF:
        slack.add_user(account, email(account))
    slack.add_channel(ROOM, *STAFF)


@dataclass
class Asked:
    account: str
    text: str
    payload: dict
    is_acknowledged: bool = False

    @property
    def key(self):
        event = self.payload["event"]
        return f"slack:{TEAM}:{event['channel']}:{event['ts']}"


class Traffic:
    """The replicas take turns, as behind a load balancer that has not noticed a failure."""

    def __init__(self, cluster):
        self._cluster, self._rng, self._ended = cluster, random.Random(1), threading.Event()
        self._senders, self._sendings = ThreadPoolExecutor(64), []
        self._clients = [httpx.Client(base_url=each.url, timeout=_PATIENCE_SECONDS) for each in cluster.replicas]
        self._steady = threading.Thread(target=self._keep_asking)
        self.asked = []

    def __enter__(self):
        self._steady.start()
        return self

    def __exit__(self, *error):
        self._ended.set()
        self._steady.join()
        for sending in self._sendings:
            sending.result()
        self._senders.shutdown()
        for client in self._clients:
            client.close()

    def burst(self, count, text=None):
        return [self._ask(text) for _ in range(count)]

    def _keep_asking(self):
        while not self._ended.wait(_PAUSE_SECONDS):
            if not self._is_behind():
                self._ask()

    def _is_behind(self):
        """So that a slow machine gets fewer questions, and not a run without end."""
        try:
            return self._cluster.waiting() > _MOST_WAITING
        except psycopg.OperationalError:
            return False

    def _ask(self, text=None):
        rng, slack = self._rng, self._cluster.slack
        account, text = rng.choice(list(STAFF)), text or rng.choice(_QUESTIONS)
        payload = mention(slack, account, ROOM, text) if rng.random() < 0.15 else message(slack, account, text)
        self.asked.append(asked := Asked(account, text, payload))
        self._sendings.append(self._senders.submit(self._deliver, asked, len(self.asked), rng.random() < 0.1))
        return asked

    def _deliver(self, asked, first, is_repeated):
        for turn, pause in enumerate(_RETRY_SECONDS, first):
            time.sleep(pause)
            try:
                response = post_signed(self._clients[turn % len(self._clients)], asked.payload)
            except httpx.TransportError:
                continue
            assert response.status_code in (200, 503), response.status_code
            if response.is_success:
                asked.is_acknowledged = True
                # As when the acknowledgement is lost on its way.
                if not is_repeated:
                    return
                is_repeated = False
