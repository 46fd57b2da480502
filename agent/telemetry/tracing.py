"""One OpenTelemetry trace for each question. Spans hold no content unless that is asked for; the audit record does."""

import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import cast

from opentelemetry import context, trace
from opentelemetry.metrics import Meter, NoOpMeter
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import SpanKind, StatusCode

from agent.telemetry import collector
from agent.telemetry.metrics import Metrics
from agent.telemetry.redaction import redactor

Attributes = Mapping[str, str | int | float | bool]


@dataclass
class Trace:
    tracer: trace.Tracer
    metrics: Metrics
    captures_content: bool
    spans: list[ReadableSpan] = field(default_factory=list)
    # The database's name, by its system.
    namespaces: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return trace.format_trace_id(self.spans[0].context.trace_id)

    def described(self) -> list[dict[str, object]]:
        """The spans so far. One that is still open, such as the root, has no duration."""
        return [
            {
                "name": span.name,
                "span_id": trace.format_span_id(span.context.span_id),
                "parent_id": trace.format_span_id(span.parent.span_id) if span.parent else None,
                "start_ns": span.start_time,
                "duration_ms": round((span.end_time - (span.start_time or 0)) / 1e6, 2) if span.end_time else None,
                "attributes": dict(span.attributes or {}),
            }
            for span in self.spans
        ]

    def conclude(self, said: str, reply: str, attributes: Attributes) -> None:
        """Call after the record is written: every auditor sees its spans, so they must never hold the content."""
        root = cast(trace.Span, self.spans[0])
        root.set_attributes(attributes)
        if self.captures_content:
            root.set_attribute("gen_ai.input.messages", _message("user", said))
            root.set_attribute("gen_ai.output.messages", _message("assistant", reply, finish_reason="stop"))


_current: ContextVar[Trace | None] = ContextVar("trace", default=None)
# Those of this process that are open and have a collector.
exporting: list["Tracing"] = []


class Tracing:
    """Exports to a collector if the standard variables name one."""

    def __init__(self) -> None:
        resource = collector.own_resource()
        provider = TracerProvider(sampler=ALWAYS_ON, resource=resource, shutdown_on_exit=False)
        # The audit record needs its spans, so OTEL_SDK_DISABLED turns off their export only.
        provider._disabled = False
        self._tracer, self._captures_content = provider.get_tracer("proviso"), collector.captures_content()
        self._shutdowns: dict[collector.Signal, Callable[[], object]] = {}
        self.meter: Meter = NoOpMeter("proviso")
        # Imported late: most commands export nothing.
        if collector.is_exported("TRACES"):
            from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

            provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
            self._shutdowns["TRACES"] = provider.shutdown
        if collector.is_exported("METRICS"):
            from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
            from opentelemetry.sdk.metrics import MeterProvider
            from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

            reader = PeriodicExportingMetricReader(OTLPMetricExporter())
            meters = MeterProvider([reader], resource, shutdown_on_exit=False)
            self.meter, self._shutdowns["METRICS"] = meters.get_meter("proviso"), meters.shutdown
        self.metrics = Metrics(self.meter)
        if self._shutdowns:
            exporting.append(self)

    def question(self) -> AbstractContextManager[Trace]:
        names = {"gen_ai.provider.name": "proviso", "gen_ai.agent.name": "proviso"}
        attributes = {"gen_ai.operation.name": "invoke_agent", **names}
        # A trace id names one audit record, so a caller's trace is not continued.
        return self._trace(context.Context(), "invoke_agent proviso", attributes, SpanKind.INTERNAL)

    def resumed(self, trace_id: str, span_id: str, name: str, attributes: Attributes) -> AbstractContextManager[Trace]:
        sampled = trace.TraceFlags(trace.TraceFlags.SAMPLED)
        parent = trace.NonRecordingSpan(trace.SpanContext(int(trace_id, 16), int(span_id, 16), True, sampled))
        return self._trace(trace.set_span_in_context(parent, context.Context()), name, attributes, SpanKind.CONSUMER)

    def close(self) -> None:
        if self in exporting:
            exporting.remove(self)
            collector.flush(self._shutdowns)

    @contextmanager
    def _trace(self, within: context.Context, name: str, attributes: Attributes, kind: SpanKind) -> Iterator[Trace]:
        current = Trace(self._tracer, self.metrics, self._captures_content)
        token, attached = _current.set(current), context.attach(within)
        try:
            with span(name, attributes, kind):
                yield current
        finally:
            context.detach(attached)
            _current.reset(token)


@contextmanager
def span(name: str, attributes: Attributes | None = None, kind: SpanKind = SpanKind.INTERNAL) -> Iterator[trace.Span]:
    """A span in the current question's trace; outside a question, nothing."""
    if (current := _current.get()) is None:
        yield trace.INVALID_SPAN
        return
    started = current.tracer.start_span(name, kind=kind, attributes=attributes)
    current.spans.append(readable := cast(ReadableSpan, started))
    try:
        with trace.use_span(started, record_exception=False, set_status_on_exception=False):
            yield started
    except Exception as error:
        _note_failure(started, error, current.captures_content)
        raise
    finally:
        started.end()
        current.metrics.time(readable)


def query_span(system: str, summary: str, text: str) -> AbstractContextManager[trace.Span]:
    attributes = {"db.system.name": system, "db.query.summary": summary, "db.query.text": " ".join(text.split())}
    if (current := _current.get()) and system in current.namespaces:
        attributes["db.namespace"] = current.namespaces[system]
    return span(summary, attributes, SpanKind.CLIENT)


def model_span(operation: str, model: str, inputs: int, provider: Attributes) -> AbstractContextManager[trace.Span]:
    called = {"gen_ai.operation.name": operation, "gen_ai.request.model": model}
    return span(f"{operation} {model}", {**called, "proviso.inputs": inputs, **provider}, SpanKind.CLIENT)


def _note_failure(failed: trace.Span, error: Exception, with_text: bool) -> None:
    """An exception's text can quote a question or a document, so it counts as content."""
    failed.set_attribute("error.type", type(error).__name__)
    failed.set_status(StatusCode.ERROR)
    if isinstance(code := getattr(error, "sqlstate", None), str):
        failed.set_attribute("db.response.status_code", code)
    if with_text:
        told = {"exception.message": str(error), "exception.stacktrace": "".join(traceback.format_exception(error))}
        failed.add_event("exception", {"exception.type": type(error).__name__, **redactor().within(told)})


def _message(role: str, text: str, **more: str) -> str:
    parts = [{"type": "text", "content": redactor().text(text)}]
    return json.dumps([{"role": role, "parts": parts, **more}], ensure_ascii=False)
