"""The way to an OpenTelemetry collector, by the standard variables. Nothing here can hold up a question."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Literal

from opentelemetry.sdk.resources import Resource

from agent.errors import Refusal
from agent.settings import own_version

Signal = Literal["TRACES", "METRICS"]

_FLUSH_SECONDS = 2
_LOGGERS: dict[Signal, str] = {"TRACES": "trace_exporter", "METRICS": "metric_exporter"}

log = logging.getLogger("proviso.telemetry")


def is_exported(signal: Signal) -> bool:
    def setting(name: str) -> str | None:
        return os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}")

    exporter = _variable(f"OTEL_{signal}_EXPORTER")
    is_turned_off = _variable("OTEL_SDK_DISABLED") == "true" or exporter == "none"
    if is_turned_off or not (setting("ENDPOINT") or exporter == "otlp"):
        return False
    if setting("PROTOCOL") not in (None, "http/protobuf"):
        raise Refusal("Proviso exports spans and metrics over HTTP. Set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf.")
    return True


def captures_content() -> bool:
    return _variable("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT") in ("true", "span_only", "span_and_event")


def own_resource() -> Resource:
    given = Resource.create()
    # Each process counts for itself, so each needs a name of its own.
    own = Resource({"service.version": own_version(), "service.instance.id": str(uuid.uuid4())})
    is_named = not str(given.attributes["service.name"]).startswith("unknown_service")
    return own.merge(given if is_named else given.merge(Resource({"service.name": "proviso"})))


def flush(shutdowns: Mapping[Signal, Callable[[], object]]) -> None:
    """Waits for each until it is through or has failed once. An exporter itself would go on trying for ten seconds."""
    deadline = time.monotonic() + _FLUSH_SECONDS
    for each in [_Flush(signal, shutdown) for signal, shutdown in shutdowns.items()]:
        each.wait(deadline)


class _Flush(logging.Handler):
    """An exporter tells of a failed attempt only in its log."""

    def __init__(self, signal: Signal, shutdown: Callable[[], object]) -> None:
        super().__init__(logging.WARNING)
        self._signal, self._shutdown, self._ended = signal, shutdown, threading.Event()
        self._logger = logging.getLogger(f"opentelemetry.exporter.otlp.proto.http.{_LOGGERS[signal]}")
        self._logger.addHandler(self)
        threading.Thread(target=self._run, daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if not self._ended.is_set():
            log.warning("The OpenTelemetry collector did not take the last %s.", self._signal.lower())
        self._ended.set()

    def wait(self, deadline: float) -> None:
        self._ended.wait(max(0, deadline - time.monotonic()))

    def _run(self) -> None:
        try:
            self._shutdown()
        finally:
            self._ended.set()
            self._logger.removeHandler(self)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip().lower()
