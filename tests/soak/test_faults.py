"""Signed Slack events against two replicas, through every fault in turn. The tests then look at what is left."""

import json
import time
from collections import Counter

import pytest

from tests.soak.faults import CLOSING_TIMES, FAULTS
from tests.soak.traffic import BUDGET, FAULT, HOURS, ROOM, SECRETS, STAFF, UNANSWERABLE, Traffic, email
from tests.support.folders import MAY_LEND
from tests.support.serving import wait_for
from tests.support.slack import direct

ASK_AGAIN, UNAVAILABLE = "Please ask again", "Proviso is unavailable"


@pytest.fixture(scope="module")
def traffic(cluster):
    with Traffic(cluster) as traffic:
        for fault in FAULTS:
            started = time.monotonic()
            fault(cluster, traffic)
            print(f"{fault.__name__}: {time.monotonic() - started:.0f} s, {len(traffic.asked)} messages so far")
        traffic.at_the_end = traffic.burst(8, MAY_LEND) + traffic.burst(4, HOURS)
    wait_for(lambda: not cluster.waiting(), 300)
    # A ticket's third attempt is five minutes away. Nothing else is hurried.
    cluster.sql("UPDATE procrastinate_jobs SET scheduled_at = now() WHERE status = 'todo' AND queue_name = 'tickets'")
    wait_for(lambda: not cluster.count("tickets WHERE status = 'queued'"))
    return traffic


@pytest.fixture(scope="module")
def answers(cluster, traffic):
    """By event, those that have an audit record."""
    rows = cluster.sql("SELECT event_id, answer FROM replies JOIN audit_records USING (trace_id)")
    return {row["event_id"]: row["answer"] for row in rows}


def test_every_acknowledged_question_has_its_reply_and_one_audit_record(cluster, traffic, answers):
    acknowledged = [each for each in traffic.asked if each.is_acknowledged]
    arrived, recorded = {post.ts: post for post in cluster.slack.posts}, cluster.sql("SELECT * FROM chat_posts")
    replies = {row["purpose"]: arrived[row["message"]] for row in recorded if row["part"] == 0}
    assert [each for each in acknowledged if each.key not in answers] == []
    for each in acknowledged:
        # An answer that an ingest has overtaken before it was posted gives way to a notice.
        reply = replies.get(each.key) or replies[f"{each.key} expired"]
        assert reply.channel == direct(each.account)
        assert ASK_AGAIN in reply.shown or answers[each.key]["text"].split(".")[0].strip("*") in reply.shown
    assert cluster.count("chat_events WHERE status <> 'done'") == 0
    outcomes = "audit_records WHERE outcome IN ('answered', 'clarify', 'escalated')"
    assert cluster.count(outcomes) == len(answers) and answers.keys() <= {each.key for each in traffic.asked}

    unrecorded = arrived.keys() - {row["message"] for row in recorded}
    repeats = [ts for ts in unrecorded if UNAVAILABLE not in arrived[ts].shown]
    # At most what was in hand at the two crashes: four messages in the killed replica, and eight in both.
    assert len(repeats) <= 12
    overtaken = sum(each.key not in replies for each in acknowledged)
    print(f"\n{len(traffic.asked)} messages, {len(acknowledged)} acknowledged and replied to.")
    print(f"{len(repeats)} posts were repeated; {overtaken} replies were a request to ask again.")


def test_an_answer_is_right_or_a_hand_over_for_want_of_the_graph(traffic, answers):
    for each in (each for each in traffic.asked if each.key in answers):
        answer, is_on_board = answers[each.key], STAFF[each.account]
        if answer["reason"] == "graph_down":
            assert (answer["outcome"], answer["verdict"]) == ("escalated", None)
        elif each.text == MAY_LEND:
            assert answer["verdict"] == ("yes" if is_on_board else "conditional")
        elif each.text == UNANSWERABLE or (each.text == BUDGET and not is_on_board):
            assert answer["outcome"] == "escalated"
        else:
            expected = {BUDGET: ["7400"], FAULT: ["Vault locked"], HOURS: ["18:30", *CLOSING_TIMES]}[each.text]
            assert any(words in answer["text"] for words in expected), answer


def test_rule_questions_are_handed_over_while_the_graph_is_down_and_no_longer(traffic, answers):
    assert {answers[each.key]["reason"] for each in traffic.while_graph_down} == {"graph_down"}
    for each in traffic.at_the_end:
        assert answers[each.key]["verdict"] or CLOSING_TIMES[-1] in answers[each.key]["text"]


def test_no_ticket_is_lost_or_doubled(cluster, answers):
    handed_over = [each for each in answers.values() if each["outcome"] == "escalated"]
    promised = sorted((each["trace_id"], each["ticket"]["id"]) for each in handed_over)
    stored = cluster.sql("SELECT trace_id, id, status FROM tickets")
    assert sorted((row["trace_id"], row["id"]) for row in stored) == promised
    assert {row["status"] for row in stored} == {"delivered"}
    # The desk drops a repeat by its webhook-id.
    at_the_desk = {sent: (ticket["trace_id"], ticket["id"]) for sent, ticket in cluster.desk.received}
    assert sorted(at_the_desk.values()) == promised
    repeated = sum(count > 1 for count in Counter(sent for sent, _ in cluster.desk.received).values())
    print(f"\n{len(promised)} tickets; {repeated} were sent more than once, under the same webhook-id.")


def test_the_chain_verifies(cluster, traffic):
    print(cluster.run("audit", "verify"))


def test_nothing_restricted_has_leaked(cluster, traffic, answers):
    def secrets_in(found):
        return {secret for secret in SECRETS if secret in json.dumps(found)}

    board = [account for account, is_on_board in STAFF.items() if is_on_board]
    posts = {is_theirs: [] for is_theirs in (True, False)}
    for post in cluster.slack.posts:
        posts[post.channel in map(direct, board)].append(post.arguments)
    assert {"7400", "a nod will do"} <= secrets_in(posts[True])
    assert secrets_in(posts[False]) == set()
    assert len({post.shown for post in cluster.slack.posts_in(ROOM)}) == 1
    others = cluster.sql("SELECT answer FROM replies WHERE asker <> ALL(%s)", list(map(email, board)))
    # A trace id or a duration can hold any four digits.
    assert secrets_in([row["answer"]["text"] for row in others]) == set()
    assert secrets_in(others) <= {"7400"}
    assert secrets_in([ticket | {"trace_id": ""} for _, ticket in cluster.desk.received]) == set()


def test_the_log_has_no_question_and_no_password(cluster, traffic):
    passwords = (store.endpoint.password for store in (cluster.postgres, cluster.neo4j))
    log = cluster.log.read_text(encoding="utf-8")
    assert "stays queued" in log
    private = (MAY_LEND, BUDGET, UNANSWERABLE, "a nod will do", "xoxb-", *passwords)
    assert [each for each in private if each in log] == []


def test_no_job_lock_or_transaction_is_left(cluster, traffic):
    left = (
        "procrastinate_jobs",
        "pg_locks WHERE locktype = 'advisory'",
        "pg_stat_activity WHERE state = 'idle in transaction'",
    )
    wait_for(lambda: not any(map(cluster.count, left)), 30)
