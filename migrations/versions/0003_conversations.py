"""Conversations, chat events with what was posted for them, groups, feedback and rates."""

from alembic import op
from langgraph.checkpoint.postgres import PostgresSaver

revision = "0003"
down_revision = "0002"

_CHECKPOINTER_STEPS = 10


def upgrade() -> None:
    op.execute("""
        CREATE TABLE groups (
            name text PRIMARY KEY,
            definition jsonb NOT NULL
        );
        CREATE INDEX ON people (lower(person->>'slack_id'));
        CREATE INDEX ON people (lower(person->>'teams_id'));

        ALTER TABLE replies ADD UNIQUE (trace_id),
            -- What it was worked out from.
            ADD audiences integer[] NOT NULL DEFAULT '{}', ADD generation integer, ADD roles text[],
            -- Where the checkpointer keeps the conversation as it was after this reply.
            ADD thread text NOT NULL DEFAULT '', ADD checkpoint text,
            -- The answer that the asker wanted a human for.
            ADD about text;
        CREATE INDEX ON replies (about) WHERE about IS NOT NULL;

        CREATE TABLE feedback (
            trace_id text PRIMARY KEY REFERENCES replies (trace_id) ON DELETE CASCADE,
            rating text NOT NULL CHECK (rating IN ('helpful', 'wrong')),
            comment text NOT NULL,
            given_at timestamptz NOT NULL DEFAULT now()
        );

        CREATE TABLE rates (
            sender text PRIMARY KEY,
            since timestamptz NOT NULL DEFAULT now(),
            messages integer NOT NULL DEFAULT 1
        );

        CREATE TABLE chat_events (
            id text PRIMARY KEY,
            sender text NOT NULL,
            received_at timestamptz NOT NULL DEFAULT now(),
            event jsonb NOT NULL,
            status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'done', 'failed')),
            last_error text
        );
        CREATE INDEX ON chat_events (received_at) WHERE status = 'failed';

        -- One row for each post that went out, so that a second attempt does not repeat it.
        CREATE TABLE chat_posts (
            purpose text,
            part integer,
            sender text NOT NULL,
            posted_at timestamptz NOT NULL DEFAULT now(),
            place text NOT NULL,
            thread text NOT NULL,
            message text NOT NULL,
            -- Of a private answer: its trace id, its conversation, and the event whose room it can be shared in.
            trace_id text,
            conversation text,
            origin text,
            PRIMARY KEY (purpose, part)
        );
        CREATE INDEX ON chat_posts (sender, posted_at);
        CREATE INDEX ON chat_posts (trace_id);
    """)
    # The checkpointer's own `setup` cannot run inside a transaction.
    for number, step in enumerate(PostgresSaver.MIGRATIONS[:_CHECKPOINTER_STEPS]):
        op.execute(step.replace(" CONCURRENTLY", ""))
        op.execute(f"INSERT INTO checkpoint_migrations (v) VALUES ({number})")
