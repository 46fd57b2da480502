"""Alembic's entry point. Proviso hands in a connection whose transaction holds the migration lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
