"""The threshold below which a question is handed over."""

from agent.settings import Settings
from agent.stores.database import Connection

SHIPPED_THRESHOLD = 0.5


def threshold_in_force(connection: Connection, settings: Settings) -> float:
    if settings.threshold is not None:
        return settings.threshold
    newest = connection.execute("SELECT threshold FROM calibrations ORDER BY id DESC LIMIT 1").fetchone()
    return float(newest["threshold"]) if newest else SHIPPED_THRESHOLD
