"""What a calibration sets: the threshold below which a question is handed over, and any refitted weights."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from agent.models.search_models import Models
from agent.models.weights import Weights, shipped_weights, weights_digest
from agent.settings import Settings
from agent.stores.audit import chain
from agent.stores.database import Connection, Database
from agent.stores.embeddings import VectorDatabase

SHIPPED_THRESHOLD = 0.7
_SHIPPED_WEIGHTS = "shipped weights"


class Thresholds(NamedTuple):
    usual: float
    # For what the local reader or the best passage gives. A chat model's answers say nothing on how low that may go.
    local: float


class StoredCalibration(BaseModel):
    threshold: float
    created_at: datetime
    grounds: dict[str, Any]

    def weights_for(self, models: Models) -> Weights | None:
        """Refitted weights hold only for the models and the signals that they were fitted to."""
        weights: Weights | None = self.grounds.get("weights")
        return weights if weights and scoring_versions(models).items() <= self.grounds["versions"].items() else None


class ThresholdInForce(BaseModel):
    threshold: float
    local_threshold: float
    origin: Literal["setting", "calibration", "shipped"]
    weights: Literal["refitted", "shipped"]
    # The newest, even if the setting overrides it.
    calibration: StoredCalibration | None
    # What has another version than at that calibration.
    changed: list[str]

    @property
    def summary(self) -> str:
        if self.origin == "calibration" and self.calibration:
            is_higher = self.local_threshold > self.threshold
            local = f", and {self.local_threshold:g} for answers without the chat model" if is_higher else ""
            return f"{self.threshold:g}, calibrated on {self.calibration.created_at:%Y-%m-%d}{local}"
        return f"{self.threshold:g}, {'set by PROVISO_THRESHOLD' if self.origin == 'setting' else 'as shipped'}"

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.calibration and self.origin == "setting":
            found.append(
                f"PROVISO_THRESHOLD={self.threshold:g} overrides the calibrated threshold of "
                f"{self.calibration.threshold:g} for as long as it is set."
            )
        if self.calibration and self.calibration.grounds.get("weights") and self.weights == "shipped":
            found.append(
                "The refitted weights are not used, as they were fitted to other models or to another release's "
                "signals. Run `proviso calibrate FILE --refit` again."
            )
        if self.changed:
            found.append(
                f"The calibration is stale, as these have changed since: {', '.join(self.changed)}. "
                "Run `proviso calibrate FILE` again, or `proviso calibrate --reset`."
            )
        return found


def calibrated(connection: Connection, settings: Settings, models: Models) -> tuple[Thresholds, Weights]:
    """The thresholds and the weights in force."""
    newest = _newest(connection)
    weights = newest.weights_for(models) if newest else None
    if settings.threshold is not None:
        return Thresholds(settings.threshold, settings.threshold), weights or shipped_weights()
    if newest is None:
        return Thresholds(SHIPPED_THRESHOLD, SHIPPED_THRESHOLD), shipped_weights()
    # One that was chosen for a chat model's figures, or under other weights, says nothing on how low these may go.
    grounds = newest.grounds
    has_its_weights = weights or (
        not grounds.get("weights") and grounds["versions"].get(_SHIPPED_WEIGHTS) == weights_digest(shipped_weights())
    )
    floor = 0.0 if has_its_weights and not grounds.get("with_chat_model") else SHIPPED_THRESHOLD
    return Thresholds(newest.threshold, max(newest.threshold, floor)), weights or shipped_weights()


def scoring_versions(models: Models) -> dict[str, str]:
    return models.versions() | {_SHIPPED_WEIGHTS: weights_digest(shipped_weights())}


def in_force(
    database: VectorDatabase, settings: Settings, versions: Callable[[], Mapping[str, str]]
) -> ThresholdInForce:
    """The threshold, where it comes from, and whether it still fits today's `versions`."""
    with database.connection() as connection:
        (thresholds, weights), newest = calibrated(connection, settings, database.models), _newest(connection)
    # To tell its version, a model must be fetched. So it is asked only if there is a calibration to compare with.
    then, now = (newest.grounds["versions"], versions()) if newest else ({}, {})
    return ThresholdInForce(
        threshold=thresholds.usual,
        local_threshold=thresholds.local,
        origin="setting" if settings.threshold is not None else "calibration" if newest else "shipped",
        weights="shipped" if weights is shipped_weights() else "refitted",
        calibration=newest,
        changed=sorted(name for name in {*then, *now} if then.get(name) != now.get(name)),
    )


def store_calibration(database: Database, threshold: float, grounds: Mapping[str, object]) -> str:
    """`grounds` must hold the `versions`, and `with_chat_model` if one had passed. Returns its record's trace id."""
    with database.transaction() as connection:
        trace_id = _record(connection, "threshold_calibrated", {"threshold": threshold, "grounds": grounds})
        connection.execute("INSERT INTO calibrations (threshold, grounds) VALUES (%s, %s)", [threshold, Jsonb(grounds)])
    return trace_id


def reset_calibration(database: Database) -> str | None:
    """Returns the trace id of its audit record, or None if there was no calibration."""
    with database.transaction() as connection:
        if _newest(connection) is None:
            return None
        trace_id = _record(connection, "threshold_reset", {"threshold": SHIPPED_THRESHOLD})
        connection.execute("DELETE FROM calibrations")
    return trace_id


def _record(connection: Connection, outcome: str, content: Mapping[str, object]) -> str:
    # Locked before the read, so that changes are chained in the order in which they take effect.
    chain.lock_chain(connection)
    before = _newest(connection)
    was = before.threshold if before else SHIPPED_THRESHOLD
    change = {"summary": f"from {was:g} to {content['threshold']:g}", **content, "before": was}
    return chain.append_event(connection, outcome, change, actor=chain.operator())


def _newest(connection: Connection) -> StoredCalibration | None:
    row = connection.execute(
        "SELECT threshold, created_at, grounds FROM calibrations ORDER BY id DESC LIMIT 1"
    ).fetchone()
    return StoredCalibration(**row) if row else None


def is_calibrated_with(connection: Connection, versions: Mapping[str, str]) -> bool | None:
    """Whether the newest calibration was made with these models, and after the last reindex. None without one."""
    newest = connection.execute(
        """SELECT coalesce(grounds->'versions', '{}') AS versions,
                  EXISTS (SELECT FROM audit_records WHERE outcome = 'reindex' AND recorded_at > created_at) AS is_older
           FROM calibrations ORDER BY id DESC LIMIT 1"""
    ).fetchone()
    return None if newest is None else versions.items() <= newest["versions"].items() and not newest["is_older"]
