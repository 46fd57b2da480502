"""The console's sessions and one-time links."""

from alembic import op

revision = "0014"
down_revision = "0011"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE console_sessions (
            digest text PRIMARY KEY,
            -- A link opens no page. It is exchanged for a session, once.
            is_link boolean NOT NULL,
            email text,
            roles text[] NOT NULL,
            began_at timestamptz NOT NULL DEFAULT now(),
            seen_at timestamptz NOT NULL DEFAULT now(),
            ends_at timestamptz NOT NULL
        );
    """)
