"""Keys for the HTTP API."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE api_keys (
            id text PRIMARY KEY,
            digest text NOT NULL UNIQUE,
            name text NOT NULL,
            person text,
            asks_for_others boolean NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            revoked_at timestamptz,
            CHECK (person IS NOT NULL OR asks_for_others)
        );
    """)
