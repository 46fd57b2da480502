"""What is counted and timed. No attribute names a person, a document or an entity."""

from collections.abc import Iterable

from opentelemetry.metrics import Histogram, Meter
from opentelemetry.sdk.trace import ReadableSpan

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
# As the conventions advise.
_MODEL_SECONDS = tuple(0.01 * 2**n for n in range(14))
_DATABASE_SECONDS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10)
_TOKENS = tuple(4**n for n in range(14))

_OF_A_MODEL = ("gen_ai.operation.name", "gen_ai.provider.name", "gen_ai.request.model", "error.type")
_OF_A_QUERY = ("db.system.name", "db.namespace", "db.query.summary", "db.response.status_code", "error.type")


class Metrics:
    def __init__(self, meter: Meter) -> None:
        def histogram(name: str, unit: str, bounds: tuple[float, ...]) -> Histogram:
            return meter.create_histogram(name, unit, explicit_bucket_boundaries_advisory=bounds)

        self._questions = meter.create_counter("proviso.questions", "{question}")
        self._rejections = meter.create_counter("proviso.gate.rejections", "{draft}")
        self._whole = histogram("proviso.question.duration", "s", _SECONDS)
        self._steps = histogram("proviso.step.duration", "s", _SECONDS)
        self._deliveries = histogram("proviso.delivery.duration", "s", _SECONDS)
        self._models = histogram("gen_ai.client.operation.duration", "s", _MODEL_SECONDS)
        self._tokens = histogram("gen_ai.client.token.usage", "{token}", _TOKENS)
        self._queries = histogram("db.client.operation.duration", "s", _DATABASE_SECONDS)

    def count(self, outcome: str, reason: str | None, is_aside: bool, failed_gates: Iterable[str]) -> None:
        """Call once the reply is committed."""
        why = {"proviso.reason": reason} if reason else {}
        self._questions.add(1, {"proviso.outcome": outcome, "proviso.aside": is_aside, **why})
        for gate in failed_gates:
            self._rejections.add(1, {"proviso.gate": gate})

    def time(self, span: ReadableSpan) -> None:
        attributes, seconds = span.attributes or {}, ((span.end_time or 0) - (span.start_time or 0)) / 1e9

        def only(*names: str) -> dict[str, str]:
            return {name: str(attributes[name]) for name in names if name in attributes}

        if span.parent is None:
            self._whole.record(seconds, only("proviso.outcome", "error.type"))
        elif "db.system.name" in attributes:
            self._queries.record(seconds, only(*_OF_A_QUERY))
        elif "gen_ai.operation.name" in attributes:
            self._models.record(seconds, only(*_OF_A_MODEL))
            for kind in ("input", "output"):
                if isinstance(tokens := attributes.get(f"gen_ai.usage.{kind}_tokens"), int):
                    self._tokens.record(tokens, only(*_OF_A_MODEL) | {"gen_ai.token.type": kind})
        elif "messaging.destination.name" in attributes:
            self._deliveries.record(seconds, only("messaging.destination.name", "error.type"))
        else:
            self._steps.record(seconds, {"proviso.step": span.name, **only("error.type")})
