"""One `proviso serve` on Postgres and Neo4j, with the clinic and 50 people who ask through Slack at the same moment.

It times the acknowledgements, also during an ingest, and follows the server's memory over `--questions` questions.
"""

import argparse
import asyncio
import csv
import json
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import numpy as np
import psutil

from tests.benchmarks.ingest import generated
from tests.benchmarks.targets import Targets
from tests.support.cluster import Cluster
from tests.support.folders import CLINIC
from tests.support.serving import wait_for
from tests.support.site import forget_own_settings
from tests.support.slack import STAFF, TEAM
from tests.support.slack_people import message, signed

_PEOPLE, _ROUNDS = 50, 4
_TEXT_SHARE = 0.1


class Crowd:
    """The clinic's staff, copied until there are enough, asking random questions from its catalogue."""

    def __init__(self, cluster, folder):
        self._cluster, self._rng, self.asked = cluster, random.Random(1), []
        catalogue = [json.loads(line) for line in (CLINIC / "questions.jsonl").read_text("utf-8").splitlines()]
        self._rules = [each["question"] for each in catalogue if each.get("verdict")]
        self._others = [each["question"] for each in catalogue if not each.get("verdict")]
        staff = list(STAFF.values())
        people = [
            staff[n % len(staff)] | {"email": f"person{n}@example.org", "slack_id": f"ULOAD{n}", "teams_id": ""}
            for n in range(_PEOPLE)
        ]
        with (folder / "people.csv").open("a", encoding="utf-8", newline="") as file:
            csv.DictWriter(file, list(staff[0]), lineterminator="\n").writerows(people)
        for person in people:
            cluster.slack.add_user(person["slack_id"], person["email"])
        self._accounts = [person["slack_id"] for person in people]

    def ask(self):
        """Everyone at once, each on a new connection. Returns the seconds until each acknowledgement."""
        payloads = [message(self._cluster.slack, account, self._question()) for account in self._accounts]
        self.asked += [f"slack:{TEAM}:{each['event']['channel']}:{each['event']['ts']}" for each in payloads]
        return asyncio.run(self._send([json.dumps(each).encode() for each in payloads]))

    def wait(self):
        wait_for(lambda: time.sleep(0.5) or not self._cluster.waiting(), 600)

    def answered(self):
        posted = "SELECT purpose, message FROM chat_posts JOIN audit_records USING (trace_id) WHERE purpose = ANY(%s)"
        arrived = {post.ts for post in self._cluster.slack.posts}
        return len({row["purpose"] for row in self._cluster.sql(posted, self.asked) if row["message"] in arrived})

    def _question(self):
        return self._rng.choice(self._others if self._rng.random() < _TEXT_SHARE else self._rules)

    async def _send(self, bodies):
        async def timed(body):
            headers = signed(body) | {"content-type": "application/json"}
            async with session.post("/slack/events", data=body, headers=headers) as response:
                assert response.status == 200, response.status
            return time.monotonic() - started

        async with aiohttp.ClientSession(self._cluster.replicas[0].url) as session:
            started = time.monotonic()
            return await asyncio.gather(*map(timed, bodies))


def time_acknowledgements(targets, crowd, when, goes_on):
    rounds = []
    while len(rounds) < _ROUNDS and goes_on():
        rounds.append(crowd.ask())
        crowd.wait()
    median, tail = np.percentile(rounds, [50, 99])
    slowest = ", ".join(f"{max(each):.2f}" for each in rounds)
    print(f"Acknowledgement {when}: p50 {median:.3f} s; slowest of each round {slowest}; load {os.getloadavg()[0]:.1f}")
    targets.check(f"acknowledgement {when}, p99 against Slack's 3 s", tail / 3, "at most", 0.1)


def follow_memory(targets, crowd, server, questions):
    sizes, started, before = {}, time.monotonic(), len(crowd.asked)
    while len(crowd.asked) < questions or not sizes:
        crowd.ask()
        crowd.wait()
        sizes[len(crowd.asked)] = server.memory_info().rss / 1e6
        if len(crowd.asked) % 250 == 0 or len(crowd.asked) >= questions:
            print(f"Resident memory after {len(crowd.asked)} questions: {sizes[len(crowd.asked)]:.0f} MB")
    rate = (len(crowd.asked) - before) / (time.monotonic() - started)
    counts = list(sizes)
    halfway = sizes[next(count for count in counts if count >= counts[-1] / 2)]
    print(f"{rate:.1f} questions a second; load {os.getloadavg()[0]:.1f}")
    targets.check("peak memory in MB", max(sizes.values()), "under", 1500)
    targets.check("memory at the end against halfway", sizes[counts[-1]] / halfway, "at most", 1.03)


def measure(targets, cluster, questions):
    folder = Path(shutil.copytree(CLINIC, cluster.home / "clinic"))
    crowd = Crowd(cluster, folder)
    cluster.run("ingest", folder)
    cluster.start_replicas(1)
    time_acknowledgements(targets, crowd, "at rest", lambda: True)
    if questions:
        follow_memory(targets, crowd, psutil.Process(cluster.replicas[0].process.pid), questions)

    shutil.copytree(generated(cluster.home / "filler") / "docs", folder / "docs/filler")
    known, ingest = cluster.count("embeddings"), cluster.begin("ingest", folder)
    wait_for(lambda: time.sleep(0.5) or cluster.count("embeddings") > known, 300)
    time_acknowledgements(targets, crowd, "during an ingest", lambda: ingest.poll() is None)
    assert not ingest.poll(), ingest.stdout.read()

    targets.check("questions with an answer in Slack and a record", crowd.answered(), "at least", len(crowd.asked))


def main(targets):
    sys.stdout.reconfigure(line_buffering=True)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=2000, help="0 leaves the memory out")
    questions = parser.parse_args().questions
    forget_own_settings()
    with tempfile.TemporaryDirectory() as home, Cluster(Path(home)) as cluster:
        measure(targets, cluster, questions)


if __name__ == "__main__":
    with Targets() as stated:
        main(stated)
