import json
import threading
from contextlib import closing

import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from agent.domain.answers import Question
from agent.drafting.gates import GateResult
from agent.flow.steps import drafting
from agent.service.assistant import Assistant
from agent.stores.audit.verification import verify
from agent.tickets.delivery import deliver
from connectors.tickets.webhook import TicketWebhook
from tests.support.desks import SECRET
from tests.support.folders import MAY_LEND, library
from tests.support.loopback import Loopback
from tests.support.serving import serving, settle
from tests.support.slack import FakeSlack
from tests.support.slack_people import deliver as deliver_event
from tests.support.slack_people import message

CLERK, TALL = "clerk@example.org", "How tall is giraffe 756.9217.0769.85?"
CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(library())


@pytest.fixture
def process(site, receiver, monkeypatch):
    """Opens an assistant that exports to the receiver, and has flushed once it is closed."""
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", receiver.url)
    monkeypatch.setattr("agent.telemetry.collector._FLUSH_SECONDS", 60)
    return lambda: closing(Assistant(site.runtime))


def sent(receiver, signal):
    return b"".join(body for path, _, body in receiver.requests if path == f"/v1/{signal}")


def spans(receiver):
    request = ExportTraceServiceRequest.FromString(sent(receiver, "traces"))
    return [span for each in request.resource_spans for scope in each.scope_spans for span in scope.spans]


def attributes(holder):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in holder.attributes}


def metric(receiver, name, by):
    """The last points, by one attribute."""
    request = ExportMetricsServiceRequest.FromString(sent(receiver, "metrics"))
    found = [m for each in request.resource_metrics for s in each.scope_metrics for m in s.metrics if m.name == name][
        -1
    ]
    return {attributes(point).get(by): point for point in getattr(found, found.WhichOneof("data")).data_points}


def fail_with_a_quote(*arguments):
    raise ValueError("the deposit of 756.9217.0769.85")


def test_spans_follow_the_conventions_and_hold_no_content(site, process, receiver, monkeypatch):
    with process() as assistant:
        answer = assistant.ask(Question(MAY_LEND, CLERK))
        monkeypatch.setattr(drafting, "_gate_context", fail_with_a_quote)
        with pytest.raises(ValueError):
            assistant.ask(Question(MAY_LEND, CLERK))
    own = [span for span in spans(receiver) if span.trace_id.hex() == answer.trace_id]
    assert {span.span_id.hex() for span in own} == {span["span_id"] for span in site.audit(answer)["spans"]}
    named = {span.name.split()[0]: attributes(span) for span in own}
    assert named["invoke_agent"].keys() >= {"gen_ai.operation.name", "gen_ai.provider.name", "gen_ai.conversation.id"}
    assert named["embeddings"].keys() >= {"gen_ai.operation.name", "gen_ai.provider.name", "gen_ai.request.model"}
    for query in ("SELECT", "MATCH"):
        assert named[query].keys() >= {"db.system.name", "db.namespace", "db.query.summary", "db.query.text"}
    failed = {span.name for span in spans(receiver) if attributes(span).get("error.type") == "ValueError"}
    assert failed == {"verify", "invoke_agent proviso"}
    everything = (sent(receiver, "traces") + sent(receiver, "metrics")).lower()
    assert not any(word in everything for word in (b"rare", b"clerk", b"deposit", b"act.lend"))


def test_content_that_is_opted_in_is_redacted_and_stays_out_of_the_records_spans(site, process, receiver, monkeypatch):
    monkeypatch.setenv(CAPTURE, "SPAN_ONLY")
    with process() as assistant:
        answer = assistant.ask(Question(TALL, CLERK, opens_ticket=False))
        monkeypatch.setattr(drafting, "_gate_context", fail_with_a_quote)
        with pytest.raises(ValueError):
            assistant.ask(Question(MAY_LEND, CLERK))
    answered, failed = (span for span in spans(receiver) if not span.parent_span_id)
    said = {"role": "user", "parts": [{"type": "text", "content": "How tall is giraffe [AHV]?"}]}
    assert json.loads(attributes(answered)["gen_ai.input.messages"]) == [said]
    assert attributes(failed.events[0])["exception.message"] == "the deposit of [AHV]"
    assert b"9217.0769" not in sent(receiver, "traces") and "giraffe" not in str(site.audit(answer)["spans"])


def test_a_trace_goes_on_where_another_process_delivers_its_ticket(site, process, receiver):
    with process() as assistant:
        answer = assistant.ask(Question(TALL, CLERK))
    with process():
        deliver(site.runtime.database, answer.ticket.id, TicketWebhook(f"{receiver.url}/desk", SECRET))
    named = {span.name: span for span in spans(receiver)}
    root, delivery = named["invoke_agent proviso"], named["process tickets"]
    assert (delivery.trace_id, delivery.parent_span_id) == (root.trace_id, root.span_id)
    (headers,) = (headers for path, headers, _ in receiver.requests if path == "/desk")
    assert headers["traceparent"].startswith(f"00-{answer.trace_id}-{delivery.span_id.hex()}")


def test_a_trace_goes_on_to_the_post_in_the_chat(site, process, receiver, monkeypatch):
    with process() as assistant, FakeSlack() as slack:
        monkeypatch.setattr(site, "assistant", assistant)
        slack.add_user("UCLERK", CLERK)
        with serving(site, **slack.variables()) as client:
            deliver_event(slack, client, message(slack, "UCLERK", MAY_LEND))
            settle(site)
    named = {span.name: span for span in spans(receiver)}
    assert named["process slack"].parent_span_id == named["invoke_agent proviso"].span_id


def test_metrics_reach_the_collector(site, process, receiver, monkeypatch):
    with process() as assistant:
        assistant.ask(Question(MAY_LEND, CLERK))
        monkeypatch.setattr(drafting, "run_gates", lambda *_: [GateResult("tags_resolve", False, ["G9"])])
        assistant.ask(Question(MAY_LEND, CLERK))
        site.sql("UPDATE procrastinate_events SET at = at - interval '1 hour'")
        site.sql("UPDATE sources SET synced_at = now() - interval '2 hours'")
        site.sql("UPDATE sources SET sync_every = '1 hour', refresh_every = '5 minutes'")
        site.sql("UPDATE tickets SET opened_at = now() - interval '3 hours'")
        site.sql("INSERT INTO extracted (document, stamp, failure) VALUES ('docs/rules.md', '', 'timeout')")
    site.sql("UPDATE sources SET sync_every = NULL, refresh_every = NULL; DELETE FROM extracted")
    outcomes = metric(receiver, "proviso.questions", "proviso.outcome")
    assert {name: point.as_int for name, point in outcomes.items()} == {"answered": 1, "escalated": 1}
    assert metric(receiver, "proviso.gate.rejections", "proviso.gate")["tags_resolve"].as_int == 2
    steps = metric(receiver, "proviso.step.duration", "proviso.step")
    assert (steps["understand"].count, steps["verify"].count) == (2, 3) and steps["traverse"].sum > 0
    assert metric(receiver, "db.client.operation.duration", "db.system.name").keys() == {"postgresql", "neo4j"}
    assert "embeddings" in metric(receiver, "gen_ai.client.operation.duration", "gen_ai.operation.name")
    ages = metric(receiver, "proviso.queue.age", "proviso.queue")
    assert ages["tickets"].as_double >= 3600 and ages["teams"].as_double == 0
    assert metric(receiver, "proviso.sync.age", "proviso.source")["docs"].as_double >= 7200
    assert metric(receiver, "proviso.permissions.interval", "proviso.source")["docs"].as_double == 300
    assert metric(receiver, "proviso.tickets.age", None)[None].as_double >= 10800
    assert metric(receiver, "proviso.extraction.failed", None)[None].as_double == 1
    assert metric(receiver, "proviso.graph.lag", None)[None].as_double == 0

    with process():
        site.sql("UPDATE published SET stamp = stamp || '!'")
    site.sql("UPDATE published SET stamp = rtrim(stamp, '!')")
    assert metric(receiver, "proviso.graph.lag", None)[None].as_double > 0


def test_a_collector_that_hangs_holds_up_no_question_and_loses_no_record(site, monkeypatch):
    is_called, may_answer = threading.Event(), threading.Event()

    class Hanging(Loopback):
        def finish_request(self, request, address):
            is_called.set()
            may_answer.wait()

    with Hanging() as collector:
        for name, value in {"EXPORTER_OTLP_ENDPOINT": collector.url, "EXPORTER_OTLP_TIMEOUT": "3600"}.items():
            monkeypatch.setenv(f"OTEL_{name}", value)
        for name in ("MAX_QUEUE_SIZE", "MAX_EXPORT_BATCH_SIZE"):
            monkeypatch.setenv(f"OTEL_BSP_{name}", "4")
        monkeypatch.setattr("agent.telemetry.collector._FLUSH_SECONDS", 0.1)
        try:
            with closing(Assistant(site.runtime)) as assistant:
                answers = [assistant.ask(Question(MAY_LEND, CLERK)) for _ in range(3)]
                assert is_called.wait(60)
        finally:
            may_answer.set()
    assert all(len(site.audit(each)["spans"]) > 4 for each in answers)
    assert verify(site.runtime.database, "tester").fault is None
