"""Whether the models work, and fit the stored vectors and the threshold."""

from agent.runtime import Runtime
from agent.stores import embeddings
from agent.stores.calibrations import is_calibrated_with

# With any other setting changed, these are not the models that the shipped threshold was set with.
_SAME_MODELS = {"embedder_revision", "reranker_revision", "model_timeout_seconds", "model_input_characters"}


def check_models(runtime: Runtime) -> str:
    models = runtime.models
    models.load()
    summary = ", ".join(f"{name}@{revision[:8]}" for name, revision in models.versions().items())
    with runtime.database.connection() as connection:
        embeddings.require_space(embeddings.published_space(connection), models)
        embeddings.require_same_vectors(connection, models)
        fits = is_calibrated_with(connection, models.versions())
    if fits is None:
        fits = not models.settings.model_dump(exclude_defaults=True, exclude=_SAME_MODELS)
    if fits:
        return summary
    return f"{summary}. The threshold was not calibrated with these models: run `proviso calibrate`."
