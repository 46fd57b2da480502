"""Whether the models work, and fit the stored vectors and the threshold."""

from agent.models.search_models import Models
from agent.runtime import Runtime
from agent.stores import embeddings
from agent.stores.database import Connection

# With any other setting changed, these are not the models that the shipped threshold was set with.
_SAME_MODELS = {"embedder_revision", "reranker_revision", "model_timeout_seconds", "model_input_characters"}


def check_models(runtime: Runtime) -> str:
    models = runtime.models
    models.load()
    summary = ", ".join(f"{name}@{revision[:8]}" for name, revision in models.versions().items())
    with runtime.database.connection() as connection:
        embeddings.require_space(embeddings.published_space(connection), models)
        embeddings.require_same_vectors(connection, models)
        if _threshold_fits(connection, models):
            return summary
    return f"{summary}. The threshold was not calibrated with these models: run `proviso calibrate`."


def _threshold_fits(connection: Connection, models: Models) -> bool:
    newest = connection.execute(
        """SELECT coalesce(grounds->'versions', '{}') AS versions,
                  EXISTS (SELECT FROM audit_records WHERE outcome = 'reindex' AND recorded_at > created_at) AS is_older
           FROM calibrations ORDER BY id DESC LIMIT 1"""
    ).fetchone()
    if newest is None:
        return not models.settings.model_dump(exclude_defaults=True, exclude=_SAME_MODELS)
    return models.versions().items() <= newest["versions"].items() and not newest["is_older"]
