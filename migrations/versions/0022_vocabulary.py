"""Who holds which role, the names that askers have confirmed, and the questions kept for a catalogue."""

from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.execute("""
        -- The next publication fills it.
        ALTER TABLE published ADD holdings text NOT NULL DEFAULT '{}';

        -- Both hold askers' words, so they go with their replies.
        CREATE TABLE lessons (
            trace_id text PRIMARY KEY REFERENCES replies (trace_id) ON DELETE CASCADE,
            key text NOT NULL,
            phrase text NOT NULL
        );
        CREATE TABLE kept_questions (
            trace_id text PRIMARY KEY REFERENCES replies (trace_id) ON DELETE CASCADE,
            lines text NOT NULL,
            kept_by text NOT NULL,
            kept_at timestamptz NOT NULL DEFAULT now()
        );
    """)
