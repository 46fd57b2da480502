"""The question flow and all that it stands on: knowledge, stores, models, audit."""
