"""One OpenTelemetry trace for each question. Spans hold no content; the audit record does."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import cast

from opentelemetry import context, trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import SpanKind, StatusCode

from agent.errors import Refusal

Attributes = Mapping[str, str | int | float | bool]

_FLUSH_SECONDS = 2


@dataclass
class Trace:
    tracer: trace.Tracer
    spans: list[ReadableSpan] = field(default_factory=list)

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


_current: ContextVar[Trace | None] = ContextVar("trace", default=None)


class Tracing:
    def __init__(self) -> None:
        resource = Resource.create()
        if str(resource.attributes["service.name"]).startswith("unknown_service"):
            resource = resource.merge(Resource({"service.name": "proviso"}))
        self._provider = TracerProvider(sampler=ALWAYS_ON, resource=resource, shutdown_on_exit=False)
        # The audit record needs its spans, so OTEL_SDK_DISABLED turns off their export only.
        disabled, self._provider._disabled = self._provider._disabled, False
        if not disabled and _export_is_configured():
            from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

            self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))

    @contextmanager
    def question(self) -> Iterator[Trace]:
        current = Trace(self._provider.get_tracer("proviso"))
        token = _current.set(current)
        # A trace id names one audit record, so a caller's trace is not continued.
        detached = context.attach(context.Context())
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.provider.name": "proviso",
            "gen_ai.agent.name": "proviso",
        }
        try:
            with span("invoke_agent proviso", attributes):
                yield current
        finally:
            context.detach(detached)
            _current.reset(token)

    def close(self) -> None:
        """Flush, but do not let a dead collector hold up the command."""
        flush = threading.Thread(target=self._provider.shutdown, daemon=True)
        flush.start()
        flush.join(_FLUSH_SECONDS)


def span(
    name: str, attributes: Attributes | None = None, kind: SpanKind = SpanKind.INTERNAL
) -> AbstractContextManager[trace.Span]:
    """A span in the current question's trace; outside a question, nothing."""
    current = _current.get()
    return _span(current, name, attributes, kind) if current else nullcontext(trace.INVALID_SPAN)


def query_span(system: str, summary: str, text: str) -> AbstractContextManager[trace.Span]:
    attributes = {"db.system.name": system, "db.query.summary": summary, "db.query.text": " ".join(text.split())}
    return span(summary, attributes, SpanKind.CLIENT)


def model_span(operation: str, model: str, inputs: int, provider: Attributes) -> AbstractContextManager[trace.Span]:
    attributes: Attributes = {
        "gen_ai.operation.name": operation,
        "gen_ai.request.model": model,
        "proviso.inputs": inputs,
        **provider,
    }
    return span(f"{operation} {model}", attributes, SpanKind.CLIENT)


@contextmanager
def _span(current: Trace, name: str, attributes: Attributes | None, kind: SpanKind) -> Iterator[trace.Span]:
    # An exception's text can quote a document, so only its type is kept.
    with current.tracer.start_as_current_span(
        name, kind=kind, attributes=attributes, record_exception=False, set_status_on_exception=False
    ) as started:
        current.spans.append(cast(ReadableSpan, started))
        try:
            yield started
        except Exception as error:
            started.set_attribute("error.type", type(error).__name__)
            started.set_status(StatusCode.ERROR)
            raise


def _export_is_configured() -> bool:
    def setting(name: str) -> str | None:
        return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}")

    exporter = os.environ.get("OTEL_TRACES_EXPORTER")
    if exporter == "none" or not (setting("ENDPOINT") or exporter == "otlp"):
        return False
    if setting("PROTOCOL") not in (None, "http/protobuf"):
        raise Refusal("Proviso exports spans over HTTP. Set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf.")
    return True
