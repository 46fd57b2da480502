"""Whether the models work, and fit the stored vectors and the threshold."""

from agent.models.settings import EMBEDDER, RERANKER
from agent.runtime import Runtime
from agent.stores import embeddings
from agent.stores.database import Connection


def check_models(runtime: Runtime) -> str:
    models = runtime.models
    models.load()
    summary = ", ".join(f"{name}@{revision[:8]}" for name, revision in models.versions().items())
    with runtime.database.connection() as connection:
        embeddings.require_space(embeddings.published_space(connection), models)
        embeddings.require_same_vectors(connection, models)
        if _threshold_fits(connection, models.versions()):
            return summary
    return f"{summary}. The threshold was not calibrated with these models: run `proviso calibrate`."


def _threshold_fits(connection: Connection, versions: dict[str, str]) -> bool:
    newest = connection.execute(
        """SELECT coalesce(grounds->'versions', '{}') AS versions,
                  EXISTS (SELECT FROM audit_records WHERE outcome = 'reindex' AND recorded_at > created_at) AS is_older
           FROM calibrations ORDER BY id DESC LIMIT 1"""
    ).fetchone()
    if newest is None:
        return versions.keys() == {EMBEDDER, RERANKER}
    return versions.items() <= newest["versions"].items() and not newest["is_older"]
